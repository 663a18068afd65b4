// Reads a list of releases in the format of GitHub's REST API, which Gitea and Forgejo share.
import parseVersion from 'semver/functions/parse.js';
import type { Destinations } from '../../../platform/adapters/outbound/destinations.ts';
import { get, OutboundError } from '../../../platform/adapters/outbound/http.ts';
import { MIB } from '../../../platform/domain/quantity.ts';
import { shorten } from '../../../platform/domain/text.ts';
import type { Release } from '../domain/maintenance/releases.ts';
import { hubUserAgent } from '../domain/maintenance/user-agents.ts';

const TIMEOUT = 15;
const MAX_BYTES = 8 * MIB;
/** It ends up in a link, so it must be a plain web address. */
const LINK = /^https?:\/\/[\w.-]+(?::\d+)?\/(?:[\w./~+@-]|%[\da-f]{2})*$/i;

/** Empty when the list has not changed. */
export interface Fetched {
  releases?: Release[];
  etag?: string;
  error?: string;
}

export async function fetchReleases(
  destinations: Destinations,
  { url, etag, version, signal }: { url: URL; etag?: string; version: string; signal?: AbortSignal },
): Promise<Fetched> {
  const headers: Record<string, string> = { accept: 'application/json', 'user-agent': hubUserAgent(version) };
  if (etag) headers['if-none-match'] = etag;
  try {
    const reply = await get(destinations, { url, headers, timeout: TIMEOUT, maxBytes: MAX_BYTES, signal });
    if (reply.status === 304 && etag) return {};
    if (reply.status !== 200) return { error: `${url.host} answered ${reply.status}. Check --update-url.` };
    const releases = parseReleases(reply.body);
    if (releases) return { releases, etag: reply.headers.etag };
    return { error: `${url.host} did not answer with a JSON list of releases. Check --update-url.` };
  } catch (error) {
    if (error instanceof OutboundError)
      return { error: `Could not read the releases at ${url.host}: ${error.message}.` };
    throw error;
  }
}

/** Drafts, and tags that are no semantic version, are left out. */
export function parseReleases(text: string): Release[] | undefined {
  let list: unknown;
  try {
    list = JSON.parse(text);
  } catch {
    return undefined;
  }
  return Array.isArray(list)
    ? list.flatMap((entry) => releaseOf((entry ?? {}) as Record<string, unknown>) ?? [])
    : undefined;
}

function releaseOf(fields: Partial<Record<string, unknown>>): Release | undefined {
  const textOf = (name: string): string => (typeof fields[name] === 'string' ? fields[name] : '');
  const version = parseVersion(textOf('tag_name'));
  if (!version || fields.draft === true) return undefined;
  const [link, published] = [textOf('html_url'), textOf('published_at')];
  return {
    version: version.version,
    isPrerelease: fields.prerelease === true || version.prerelease.length > 0,
    name: shorten(textOf('name'), 200) || undefined,
    url: LINK.test(link) ? link : undefined,
    publishedAt: /^\d{4}-/.test(published) && Date.parse(published) ? new Date(published).toISOString() : undefined,
  };
}
