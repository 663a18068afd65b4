import parseVersion from 'semver/functions/parse.js';
import {
  claimUpdateCheck,
  findUpdateCheck,
  recordUpdateCheck,
  type UpdateCheckRow,
} from '../../../../db/fleet/maintenance.ts';
import { optionalTime } from '../../../../db/sql.ts';
import type { UpdateState, UpdateStatus, VersionCompat } from '../../../../generated/models.ts';
import { sha256Of } from '../../../../platform/adapters/digest.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import { formatDuration } from '../../../../platform/domain/time.ts';
import { fetchReleases } from '../../adapters/releases.ts';
import { CHECK_EVERY, nextCheckIn, type Release } from '../../domain/maintenance/releases.ts';
import type { FleetHub } from '../context.ts';

const NEVER_CHECKED: UpdateCheckRow = {
  checked_at: null,
  last_success_at: null,
  error: null,
  etag: null,
  releases: [],
};

const sourceOf = (url: URL): string => sha256Of(url.href);
const intervalOf = (hub: FleetHub): number => hub.options.updateInterval ?? CHECK_EVERY;

/** The whole list is stored, so that replicas of different versions each get their own answer. */
export async function readUpdate(hub: FleetHub): Promise<{ status: UpdateStatus; newer?: Release }> {
  const url = hub.options.updateUrl;
  const settings = { currentVersion: hub.version, interval: formatDuration(intervalOf(hub)) };
  if (!url) return { status: { enabled: false, state: 'disabled', source: '', ...settings } };

  const check = (await findUpdateCheck(hub.db, sourceOf(url))) ?? NEVER_CHECKED;
  const latest = latestRelease(check.releases, hub.version);
  const newer = latest && compareVersion(latest.version, hub.version) === 'newer' ? latest : undefined;
  const status: UpdateStatus = {
    enabled: true,
    state: stateOf(check, hub.version, newer),
    ...settings,
    source: url.origin + url.pathname,
    latestVersion: latest?.version,
    releaseName: latest?.name,
    releaseURL: latest?.url,
    publishedAt: latest?.publishedAt,
    checkedAt: optionalTime(check.checked_at),
    lastSuccessAt: optionalTime(check.last_success_at),
    error: check.error ?? undefined,
  };
  return { status, newer };
}

function stateOf({ checked_at, error }: UpdateCheckRow, version: string, newer: Release | undefined): UpdateState {
  if (!isSemantic(version)) return 'dev_build';
  if (!checked_at) return 'pending';
  if (error !== null) return 'failed';
  return newer ? 'update_available' : 'up_to_date';
}

export async function checkNow(hub: FleetHub): Promise<UpdateStatus> {
  const url = hub.options.updateUrl;
  if (!url) {
    throw new Problem(409, 'update_check_disabled', 'The update check is off. Start the hub with --update-url.');
  }
  await check(hub, url, { isManual: true });
  return (await readUpdate(hub)).status;
}

export async function checkIfDue(hub: FleetHub, signal: AbortSignal): Promise<void> {
  const url = hub.options.updateUrl;
  if (url) await check(hub, url, { isManual: false, signal });
}

async function check(
  hub: FleetHub,
  url: URL,
  { isManual, signal }: { isManual: boolean; signal?: AbortSignal },
): Promise<void> {
  const source = sourceOf(url);
  const last = await claimUpdateCheck(hub.db, source, isManual);
  if (!last) return;
  const etag = last.etag ?? undefined;
  const fetched = await fetchReleases(hub.destinations, { url, etag, version: hub.version, signal });
  const hasFailed = fetched.error !== undefined;
  await recordUpdateCheck(hub.db, source, fetched, nextCheckIn(intervalOf(hub), hasFailed, Math.random()));
  if (hasFailed) hub.log.warn({ error: fetched.error }, 'the update check failed');
}

export function isSemantic(version: string): boolean {
  return parseVersion(version) !== null;
}

export function compareVersion(version: string, reference: string): VersionCompat {
  const [one, other] = [parseVersion(version), parseVersion(reference)];
  if (!one || !other) return 'unknown';
  const order = one.compare(other);
  return order === 0 ? 'same' : order < 0 ? 'older' : 'newer';
}

/** The highest stable release. Whoever runs a pre-release is offered those of the same minor version too. */
export function latestRelease(releases: readonly Release[], current: string): Release | undefined {
  const running = parseVersion(current);
  const minor = running?.prerelease.length ? `${running.major}.${running.minor}.` : undefined;
  let latest: Release | undefined;
  for (const release of releases) {
    const isOffered = !release.isPrerelease || (minor !== undefined && release.version.startsWith(minor));
    if (isOffered && (!latest || compareVersion(release.version, latest.version) === 'newer')) latest = release;
  }
  return latest;
}
