import { bodyOf } from '../../../platform/adapters/hub/client.ts';
import { UsageError } from '../../../platform/cli/arguments.ts';
import { withHub } from '../../../platform/cli/connection.ts';
import type { ReadFlags, WriteFlags } from '../../../platform/cli/options.ts';
import { remark, shortTime, show, tableOr } from '../../../platform/cli/output.ts';
import { countOf } from '../../../platform/domain/text.ts';

export interface ReinstateFlags extends WriteFlags {
  all?: boolean;
}

const COLUMNS = ['Id', 'Role', 'Suspended', 'Description'].map((title) => ({ title }));

export function list(flags: ReadFlags): Promise<void> {
  return withHub(flags, async (hub) => {
    const suspended = await bodyOf(hub.GET('/v1/admin/suspended-credentials'));
    const rows = suspended.items.map(({ id, role = '-', suspendedAt, description = '-' }) => [
      id,
      role,
      shortTime(suspendedAt),
      description,
    ]);
    await show(flags, suspended, () => tableOr('Nothing is suspended.', COLUMNS, rows));
    if (rows.length > 0) remark('Revoke or replace what must not come back, then run "allot suspended reinstate".');
  });
}

export function reinstate(ids: string[], flags: ReinstateFlags): Promise<void> {
  const { all = false, reason } = flags;
  if (all === ids.length > 0) throw new UsageError('Give either ids or --all.');
  // Someone may paste a token itself, which the hub's refusal would repeat.
  if (!ids.every((id) => /^[a-z]+:/.test(id))) {
    throw new UsageError('Give ids as "allot suspended" lists them, such as token:7.');
  }
  return withHub(flags, async (hub) => {
    const body = { ids: all ? undefined : ids, all, reason };
    const reinstated = await bodyOf(hub.POST('/v1/admin/suspended-credentials/reinstate', { body }));
    await show(flags, reinstated, () => [`Reinstated ${countOf(reinstated.items.length, 'credential')}.`]);
  });
}
