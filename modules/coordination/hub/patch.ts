import jsonPatch, { type Operation } from 'fast-json-patch';
import type { CoordinationLease } from '../../../generated/models.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { LIMITS, parseWithoutNulls } from '../domain/lease.ts';
import { mergePatch, strategicMergePatch } from '../domain/merge-patch.ts';
import { requireSize } from '../domain/rules.ts';
import { badRequest } from '../domain/status.ts';
import { conformPatched } from './contract.ts';

export interface Patch {
  contentType: string;
  body: unknown;
  /** An unknown field is refused, and not dropped. */
  isStrict: boolean;
}

const PATCHERS = new Map<string, (lease: unknown, patch: unknown) => unknown>([
  ['application/merge-patch+json', mergePatch],
  ['application/strategic-merge-patch+json', strategicMergePatch],
  ['application/json-patch+json', applyOperations],
]);

/** Returns the function that applies the patch, which may be needed again for a newer version of the Lease. */
export function patcherOf({ contentType, body, isStrict }: Patch): (lease: CoordinationLease) => CoordinationLease {
  const apply = PATCHERS.get(contentType);
  if (!apply) {
    const message = `Send a patch with the Content-Type ${[...PATCHERS.keys()].join(' or ')}.`;
    throw new Problem(415, 'unsupported_media_type', message);
  }
  const plain = (value: unknown): unknown => parseWithoutNulls(JSON.stringify(value ?? null));
  return (lease) => conformPatched(plain(apply(plain(lease), structuredClone(body))), isStrict);
}

function applyOperations(lease: unknown, operations: unknown): unknown {
  if (!Array.isArray(operations) || operations.length > LIMITS.patchOperations) {
    throw badRequest(`A JSON patch is a list of at most ${LIMITS.patchOperations} operations.`);
  }
  return (operations as Operation[]).reduce((before, operation, index) => {
    const after = applyOperation(before, operation, index);
    // Each `copy` can double it.
    requireSize(after, LIMITS.bodyKiB);
    return after;
  }, lease);
}

function applyOperation(lease: unknown, operation: Operation, index: number): unknown {
  try {
    return jsonPatch.applyOperation(lease, operation, true).newDocument;
  } catch (error) {
    // The lines after the first repeat the whole document.
    const cause = error instanceof jsonPatch.JsonPatchError ? error.message.replace(/\n.*/s, '') : 'It is malformed';
    throw new Problem(422, 'invalid_patch', `Operation ${index + 1} of the patch failed: ${cause}.`);
  }
}
