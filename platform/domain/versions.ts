import { Problem } from './problem.ts';

export function etagOf(version: number | string): string {
  return `"${version}"`;
}

/** Call it while the row is locked, so that of several racing changes exactly one passes. */
export function requireVersion(ifMatch: string | undefined, current: number): void {
  if (ifMatch === undefined) throw versionRequired();
  if (opaqueTag(ifMatch) !== String(current)) {
    const message = `The current version is ${etagOf(current)}. Read it again, then send that ETag in If-Match.`;
    throw new Problem(412, 'version_conflict', message);
  }
}

export function versionRequired(): Problem {
  return new Problem(428, 'precondition_required', 'Send the ETag of the version that you are changing in If-Match.');
}

export function isNotModified(ifNoneMatch: string | undefined, version: string): boolean {
  return (ifNoneMatch?.split(',') ?? []).some((tag) => [version, '*'].includes(opaqueTag(tag)));
}

/** `"3"`, `W/"3"` and `3` are the same. Proxies that compress replies make ETags weak. */
function opaqueTag(tag: string): string {
  return tag.trim().replace(/^(?:W\/)?"(.*)"$/, '$1');
}
