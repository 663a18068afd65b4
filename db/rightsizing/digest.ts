import type { Digest } from '../../modules/notifications/domain/message.ts';
import type { Scope } from '../../platform/domain/caller.ts';
import type { TimeRange } from '../../platform/domain/time-range.ts';
import type { Db } from '../database.ts';
import { liveWorkloads } from '../fleet/workloads.ts';
import { scoped, whereDuring } from '../sql.ts';

export function countChanges(db: Db, scope: Scope, range: TimeRange): Promise<Digest['changes']> {
  return whereDuring(scoped(db, 'events', scope, { cluster: 'cluster', team: 'team' }), 'time', range).first(
    db.raw(`count(*) filter (where type = 'applied')::int as applied,
      count(*) filter (where type = 'rolled_back')::int as "rolledBack",
      count(*) filter (where type = 'failed')::int as failed`),
  );
}

export function listTopOpportunities(db: Db, scope: Scope, limit: number): Promise<Digest['topOpportunities']> {
  return liveWorkloads(db, scope)
    .where('savings_total', '>', 0)
    .orderByRaw('savings_total desc, id')
    .limit(limit)
    .select('cluster', 'namespace', 'kind', 'name', db.raw('savings_total::float8 as "monthlySavingsUSD"'));
}
