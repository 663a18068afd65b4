// What has to be known of a Prometheus before its raw samples can stand in for its answers.
import { escapeRegex, type Matcher } from '../../../domain/matchers.ts';
import type { PrometheusClient } from '../client.ts';
import { parseJson, type Labels } from '../replies.ts';
import { Doubt } from './doubt.ts';
import type { Semantics } from './functions.ts';

export class Server {
  readonly semantics: Semantics;
  /** Remote read adds these to every series that lacks them, and the query API does not. */
  readonly #external: [name: string, value: string][];
  /** Those of them that some series carry themselves, which cannot be told from added ones. */
  readonly #ambiguous: string[];

  private constructor(semantics: Semantics, external: [string, string][], ambiguous: string[]) {
    this.semantics = semantics;
    this.#external = external;
    this.#ambiguous = ambiguous;
  }

  static async examine(client: PrometheusClient, signal: AbortSignal): Promise<Server> {
    const get = async <T>(endpoint: string): Promise<T | undefined> => {
      const response = await client.call({ endpoint }, signal);
      if ('cause' in response) throw new Doubt(response.cause);
      const reply = parseJson(response.body);
      if (reply?.status !== 'success') throw new Doubt(`${endpoint} is answered with HTTP ${response.status}`);
      return (reply.data ?? undefined) as T | undefined;
    };
    const semantics = semanticsOf(String((await get<{ version?: string }>('status/buildinfo'))?.version));
    const external = await externalLabelsIn(String((await get<{ yaml?: string }>('status/config'))?.yaml));
    const ambiguous: string[] = [];
    for (const [name, value] of external) {
      if (!/^\w+$/.test(name)) throw new Doubt('an external label has an unusual name');
      if ((await get<string[]>(`label/${name}/values`))?.includes(value)) ambiguous.push(name);
    }
    return new Server(semantics, external, ambiguous);
  }

  /** Prometheus takes an equality with an external label to mean that the label is absent. It leaves patterns alone. */
  matchersFor(matchers: readonly Matcher[]): Matcher[] {
    return matchers.map((matcher) =>
      matcher.operator === '=' && this.#external.some(([name]) => name === matcher.label)
        ? { ...matcher, operator: '=~', value: escapeRegex(matcher.value) }
        : matcher,
    );
  }

  /** Gives the series that these matchers select the labels that they are stored with. */
  relabelling(matchers: readonly Matcher[]): (labels: Labels) => Labels {
    const added = new Map(this.#external);
    for (const name of this.#ambiguous) {
      const pinned = matchers.find(({ label, operator }) => label === name && operator === '=');
      if (!pinned) throw new Doubt(`some series carry the external label ${name} themselves`);
      if (pinned.value !== '') added.delete(name);
    }
    if (added.size === 0) return (labels) => labels;
    return (labels) => Object.fromEntries(Object.entries(labels).filter(([name, value]) => added.get(name) !== value));
  }
}

export function semanticsOf(version: string): Semantics {
  const [major = NaN, minor = NaN] = version.split('.').map(Number);
  if (major === 3) return { includesStart: false, prefersZero: false };
  // `rate` changed while 2.51 was being released.
  if (major === 2 && minor >= 42 && minor !== 51) return { includesStart: true, prefersZero: minor < 51 };
  throw new Doubt('the store is not a known version of Prometheus');
}

/** Prometheus prints its configuration anew, with each section at the start of a line. */
async function externalLabelsIn(config: string): Promise<[string, string][]> {
  const global = /^global:\n(?:(?: .*)?\n)*/m.exec(config)?.[0];
  if (global === undefined) throw new Doubt('the store is not Prometheus itself');
  // Where the other store fails, a query warns of it, but remote read just leaves its samples out.
  if (/^remote_read:/m.test(config)) throw new Doubt('the store reads from another one');
  if (!global.includes('external_labels:')) return [];
  const { parse } = await import('yaml');
  const parsed = parse(global, { schema: 'failsafe' }) as { global: { external_labels?: Record<string, string> } };
  return Object.entries(parsed.global.external_labels ?? {});
}
