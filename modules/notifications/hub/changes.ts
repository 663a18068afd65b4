import type { ConfigAction } from '../../../generated/models.ts';
import type { Change } from '../../identity/hub/context.ts';

/** The audit entry for a channel, a rule or the digest. */
export function changeOf(
  action: ConfigAction,
  { id, name, version }: { id: string; name: string; version: number },
  sides: Pick<Change, 'before' | 'after'>,
): Change {
  return { action, target: { type: 'notification', id, name }, version, ...sides };
}
