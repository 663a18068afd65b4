import parseVersion from 'semver/functions/parse.js';
import type { Release } from '../../domain/maintenance/releases.ts';
import type { VersionCompat } from '../../../../generated/models.ts';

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
