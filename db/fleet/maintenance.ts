import type { AgentComponent } from '../../generated/models.ts';
import type { Release } from '../../modules/fleet/domain/maintenance/releases.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import { MINUTE } from '../../platform/domain/time.ts';
import type { Db } from '../database.ts';
import { fromNow, written, type Query } from '../sql.ts';
import { liveClusters } from './clusters.ts';

/** Seconds. */
export const CHECK_IN_EVERY = 30;
const LISTED_FOR = { hub: 2 * MINUTE, pricing: 15 * MINUTE };
/** A leader that has missed two check-ins gives way, though it is listed a little longer. */
const LEADS_FOR = 2.5 * CHECK_IN_EVERY;

export interface CheckIn {
  component: keyof typeof LISTED_FOR;
  id: string;
  instance: string;
  version: string;
}

export interface CheckInRow extends CheckIn {
  started_at: Date;
  last_seen_at: Date;
}

export interface AgentVersions {
  cluster: string;
  version: string | null;
  components: AgentComponent[] | null;
  last_report_at: Date | null;
}

/** Writes at most every half period, however often it is called. */
export async function recordCheckIn(db: Db, checkIn: CheckIn): Promise<void> {
  await db('component_check_ins')
    .insert(checkIn)
    .onConflict(['component', 'id'])
    .merge({ version: checkIn.version, last_seen_at: db.fn.now() })
    .whereRaw('component_check_ins.last_seen_at < ? or component_check_ins.version <> excluded.version', [
      fromNow(db, -CHECK_IN_EVERY / 2),
    ]);
}

/** One replica, or all of them: for the embedded database, any other is a process that has ended. */
export async function forgetReplicas(db: Db, only: { id?: string } = {}): Promise<void> {
  await db('component_check_ins')
    .where({ component: 'hub', ...only })
    .delete();
}

function seenWithin(db: Db, component: CheckIn['component'], seconds: number): Query {
  return db('component_check_ins')
    .where({ component })
    .where('last_seen_at', '>', fromNow(db, -seconds))
    .orderBy(['started_at', 'id']);
}

/** The longest running first. */
export async function listCheckIns(db: Db, component: CheckIn['component']): Promise<CheckInRow[]> {
  return (await seenWithin(db, component, LISTED_FOR[component])) as CheckInRow[];
}

export async function findLeader(db: Db): Promise<string | undefined> {
  return (await seenWithin(db, 'hub', LEADS_FOR).first<CheckInRow | undefined>())?.id;
}

export function listAgentVersions(db: Db, scope: Scope): Promise<AgentVersions[]> {
  return liveClusters(db, scope)
    .join('agents', 'agents.cluster', 'clusters.name')
    .select('cluster', 'agents.version', 'components', 'last_report_at');
}

/** Seconds. */
const LEAST_GAP = 30;
/** For a check whose replica dies. */
const UNFINISHED_RETRY = MINUTE;

export interface UpdateCheckRow {
  checked_at: Date | null;
  last_success_at: Date | null;
  error: string | null;
  etag: string | null;
  releases: Release[];
}

/** What a list of releases held when it was last read. `source` stands for its URL. */
export function findUpdateCheck(db: Db, source: string): Promise<UpdateCheckRow | undefined> {
  return db('update_checks').where({ source }).first<UpdateCheckRow | undefined>();
}

/** Undefined when it is not this caller's turn: another check has just begun, or a scheduled one is not due. */
export function claimUpdateCheck(db: Db, source: string, isManual: boolean): Promise<UpdateCheckRow | undefined> {
  const started = { started_at: db.fn.now(), next_check_at: fromNow(db, UNFINISHED_RETRY) };
  const claim = db('update_checks')
    .insert({ source, ...started })
    .onConflict('source')
    .merge(started)
    .where('update_checks.started_at', '<=', fromNow(db, -LEAST_GAP));
  return written(isManual ? claim : claim.whereRaw('update_checks.next_check_at <= now()'));
}

/** What the result leaves out stays as it is. */
export async function recordUpdateCheck(
  db: Db,
  source: string,
  { error, etag, releases }: { error?: string; etag?: string; releases?: Release[] },
  nextIn: number,
): Promise<void> {
  await db('update_checks')
    .where({ source })
    .update({
      checked_at: db.fn.now(),
      next_check_at: fromNow(db, nextIn),
      error: error ?? null,
      last_success_at: error === undefined ? db.fn.now() : undefined,
      etag: releases && (etag ?? null),
      releases: releases && JSON.stringify(releases),
    });
}
