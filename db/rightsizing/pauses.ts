import type { Actor, Automation } from '../../generated/models.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import { toDate } from '../../platform/domain/time.ts';
import type { Db, Transaction } from '../database.ts';
import { optionalTime, whereSet } from '../sql.ts';
import { updateVersioned, type Edit, type Revision } from '../versioned.ts';

/** In place of a cluster's name. */
export const FLEET = '*';

const NEVER_PAUSED: Automation = { paused: false, version: 0 };

export interface Pauses {
  fleet: Automation;
  of(cluster: string): Automation;
}

interface Row {
  target: string;
  paused: boolean;
  reason: string | null;
  resume_at: Date | null;
  version: number;
  updated_at: Date | null;
  updated_by: Actor | null;
}

/** The fleet's pause concerns every caller. */
export async function readPauses(db: Db, { clusters }: Scope): Promise<Pauses> {
  const target = clusters === 'all' ? undefined : [FLEET, ...clusters];
  const rows = (await whereSet(db('pauses'), { target })) as Row[];
  const byTarget = new Map(rows.map((row) => [row.target, toAutomation(row)]));
  return { fleet: byTarget.get(FLEET) ?? NEVER_PAUSED, of: (cluster) => byTarget.get(cluster) ?? NEVER_PAUSED };
}

export async function updatePause(
  tx: Transaction,
  edit: Edit & { target: string },
  { paused, reason, resumeAt }: { paused: boolean; reason: string; resumeAt?: number },
): Promise<Revision<Automation>> {
  const { target } = edit;
  // Racing first changes need a row to take turns on.
  await tx('pauses').insert({ target }).onConflict('target').ignore();
  const changes = { paused, reason, resume_at: resumeAt === undefined ? null : toDate(resumeAt) };
  const revision = await updateVersioned<Row>(tx('pauses').where({ target }), edit, changes);
  if (!revision) throw new Error(`The pause of ${target} has no row.`);
  return { before: toAutomation(revision.before), after: toAutomation(revision.after) };
}

/** Locks the pauses whose time is up, and skips those that another replica is ending. */
export function claimEndedPauses(tx: Transaction): Promise<string[]> {
  return tx('pauses').where('resume_at', '<=', tx.fn.now()).forUpdate().skipLocked().pluck<string[]>('target');
}

function toAutomation(row: Row): Automation {
  return {
    paused: row.paused,
    reason: row.reason ?? undefined,
    by: row.updated_by ?? undefined,
    since: optionalTime(row.updated_at),
    resumeAt: optionalTime(row.resume_at),
    version: row.version,
  };
}
