// Reads a store's reply: the series, or what went wrong and what could be done about it.
import type { OutboundResponse } from '../outbound/http.ts';
import { through } from '../outbound/proxy.ts';
import type { SettingNames } from './connection.ts';
import { inOwnCase } from './letter-case.ts';
import { extractPoints, type Points } from './points.ts';
import { parseValue } from './points.ts';

export type Labels = Readonly<Partial<Record<string, string>>>;

export interface RawSeries extends Points {
  labels: Labels;
}

export interface Failure {
  /** Whether to ask again, to ask for a shorter time or for fewer series, or to give up. */
  remedy: 'retry' | 'less-time' | 'fewer-series' | 'none';
  cause: string;
  status?: number;
  /** Seconds, from the store's `Retry-After`. */
  retryAfter?: number;
  /** The store's own words. They may hold anything. */
  said?: string;
  fix?: string;
  /** The setting that may be at fault. Where it is set depends on the store. */
  setting?: keyof SettingNames;
}

interface Reply {
  status?: unknown;
  error?: unknown;
  warnings?: unknown;
  isPartial?: unknown;
  data?: { result?: unknown } | null;
}

const TOO_MANY_SERIES =
  /maxUniqueTimeseries|maxSeries|max-series|number of (?:matching |unique )?(?:time ?)?series|series limit|too many (?:time ?)?series|too long query/i;
const TOO_MUCH =
  /too many|too (?:large|big|long)|exceed|more than|\blimit\b|not enough memory|timed out|timeout|maximum resolution/i;
/** A compaction took a chunk from under the query. Prometheus answers 422, as if the query were at fault. */
const LOST_CHUNK = /cannot populate chunk \d+/;
/** Remarks on the expression, which Prometheus adds since 2.48. They do not mean that data is missing. */
const HARMLESS_WARNING = /^PromQL (?:info|warning):/;
const CHECK_THE_URL = 'Check that the URL is the one in front of /api/v1/query, with any path prefix.';

export function readReply(response: OutboundResponse): RawSeries[] | Failure {
  const { rest, points } = extractPoints(response.body) ?? { rest: response.body, points: [] };
  const reply = parseJson(rest);
  if (response.status !== 200 || reply?.status === 'error') return refusal(response, reply);
  if (reply?.status !== 'success') {
    return response.body.trimStart().startsWith('{') && !reply
      ? { remedy: 'retry', cause: 'the answer was cut short' }
      : { remedy: 'none', cause: 'the answer is not from a Prometheus API', fix: CHECK_THE_URL };
  }

  const warnings = [reply.warnings ?? []]
    .flat()
    .map((warning) => (typeof warning === 'string' ? warning : JSON.stringify(warning)))
    .filter((warning) => !HARMLESS_WARNING.test(warning));
  if (warnings.length > 0 || reply.isPartial === true) {
    const fix =
      'Missing samples would read as low usage, so nothing was sized. Try again when all of the store answers.';
    return { remedy: 'retry', cause: 'the answer is only partial', said: warnings.join('; '), fix };
  }
  return readSeries(reply.data?.result, points) ?? { remedy: 'none', cause: 'the answer holds malformed series' };
}

function refusal({ status, headers, body, proxy }: OutboundResponse, reply: Reply | undefined): Failure {
  const cause = `HTTP ${status}${through(proxy)}`;
  const said = typeof reply?.error === 'string' ? reply.error : /^\s*</.test(body) ? undefined : body.slice(0, 100_000);
  if (status >= 300 && status < 400) {
    const fix = 'Redirects are not followed. Give the final URL or, if that is a sign-in page, credentials.';
    return {
      remedy: 'none',
      cause: `${cause}, a redirect`,
      said: headers.location?.replace(/\/\/[^/]*@|[?#].*/g, ''),
      fix,
    };
  }
  if (status === 401 || status === 403) return { remedy: 'none', cause, said, setting: 'credentials' };
  if (status === 404) return { remedy: 'none', cause, fix: CHECK_THE_URL };
  return { remedy: remedyFor(status, said ?? ''), cause, status, said, retryAfter: secondsIn(headers['retry-after']) };
}

/** The header holds seconds or a date. */
function secondsIn(retryAfter = ''): number | undefined {
  const seconds = /^\d+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000;
  return seconds > 0 ? seconds : undefined;
}

function remedyFor(status: number, said: string): Failure['remedy'] {
  if (status === 429 || LOST_CHUNK.test(said)) return 'retry';
  if ([414, 431].includes(status) || TOO_MANY_SERIES.test(said)) return 'fewer-series';
  if ([413, 504].includes(status) || TOO_MUCH.test(said)) return 'less-time';
  return status >= 500 && status !== 501 ? 'retry' : 'none';
}

export function parseJson(body: string): Reply | undefined {
  try {
    return (JSON.parse(body) as Reply | null) ?? undefined;
  } catch {
    return undefined;
  }
}

function readSeries(result: unknown, lifted: Points[]): RawSeries[] | undefined {
  // Some stores write an empty result as null.
  if (result === null) return [];
  if (!Array.isArray(result)) return undefined;
  const series: RawSeries[] = [];
  for (const entry of result as ({ metric?: unknown; value?: unknown; values?: unknown } | null)[]) {
    const pairs = entry?.values ?? [entry?.value];
    const points = typeof pairs === 'number' ? lifted[pairs] : toPoints(pairs);
    if (!isLabels(entry?.metric) || !points) return undefined;
    series.push({ labels: inOwnCase(entry.metric), ...points });
  }
  return series;
}

function toPoints(pairs: unknown): Points | undefined {
  if (!Array.isArray(pairs) || !pairs.every(isPoint)) return undefined;
  return {
    times: new Float64Array(pairs.map(([time]) => time)),
    values: new Float64Array(pairs.map(([, value]) => parseValue(value))),
  };
}

function isLabels(value: unknown): value is Record<string, string> {
  return typeof value === 'object' && value !== null && Object.values(value).every((text) => typeof text === 'string');
}

function isPoint(value: unknown): value is [number, string] {
  return Array.isArray(value) && typeof value[0] === 'number' && typeof value[1] === 'string' && value[1] !== '';
}
