// No rewritten text is trusted until it has been parsed again, and means just what was asked for.
import { isDeepStrictEqual } from 'node:util';
import { rewrite } from '../../../../platform/adapters/yaml/rewrite.ts';
import { isMapping, withAssignments, type Assignment } from '../../../../platform/domain/json-data.ts';
import type { ManifestFile } from '../../domain/patching/manifests.ts';
import { parseManifests } from './parse.ts';

/** `text` may be used only when there are no obstacles. */
export function checkedRewrite<A extends Assignment>(
  { path, documents }: ManifestFile,
  original: string,
  assignments: readonly A[],
): { text: string; obstacles: Map<A, string> } {
  const { text, shared } = rewrite(original, assignments);
  const expected = withAssignments(documents, assignments) as unknown[];
  const actual = parseManifests(path, text).documents;
  const wrong = new Set(expected.flatMap((one, index) => (meanTheSame(one, actual[index]) ? [] : [index])));
  if (wrong.size === 0 && actual.length === expected.length) return { text, obstacles: new Map() };

  const suspects = assignments.filter((one) => wrong.has(Number(one.path[0])));
  const throughAnchors = suspects.filter((one) => shared.has(one));
  const [refused, reason] =
    throughAnchors.length > 0
      ? [throughAnchors, `${path} shares these values through a YAML anchor. Write them out for each container`]
      : [suspects.length > 0 ? suspects : assignments, `the layout of ${path} would not survive, so edit it by hand`];
  return { text, obstacles: new Map(refused.map((one) => [one, reason])) };
}

function meanTheSame(expected: unknown, actual: unknown): boolean {
  // Whole cores are written as `cpu: 2` where the file has no quotes.
  if (typeof expected === 'string' && typeof actual === 'number') return expected === String(actual);
  if (Array.isArray(expected) && Array.isArray(actual)) {
    return expected.length === actual.length && expected.every((item, index) => meanTheSame(item, actual[index]));
  }
  if (!isMapping(expected) || !isMapping(actual)) return isDeepStrictEqual(expected, actual);
  return Object.keys({ ...expected, ...actual }).every((key) => meanTheSame(expected[key], actual[key]));
}
