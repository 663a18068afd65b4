import { v5 as uuidFromName } from 'uuid';
import type { KubeObject } from '../../../platform/domain/kubernetes/objects.ts';

/** Whoever records the nth event of an object gives it the same id, so the hub can tell a repeat. */
export function eventIdsOf({ metadata }: KubeObject): (count: number) => string {
  return (count) => uuidFromName(`allot:${metadata.uid ?? ''}/${count}`, uuidFromName.URL);
}
