import type { Db } from '../../../../db/database.ts';
import { deleteExpired } from '../../../../db/retention.ts';
import { DAY } from '../../../../platform/domain/time.ts';

export async function pruneMaintenance(db: Db, stopping: AbortSignal): Promise<void> {
  await deleteExpired(db, { table: 'component_check_ins', column: 'last_seen_at', keepFor: DAY }, stopping);
  // Long overdue, so no replica has that URL any more.
  await deleteExpired(db, { table: 'update_checks', column: 'next_check_at', keepFor: 30 * DAY }, stopping);
}
