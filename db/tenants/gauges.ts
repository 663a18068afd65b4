// What /metrics shows of tenants.
import type { Scope } from '../../platform/domain/caller.ts';
import type { Db } from '../database.ts';
import { scoped } from '../sql.ts';
import { EXISTS } from './tenants.ts';

export interface PhaseCount {
  cluster: string;
  phase: string;
  count: number;
}

export function countTenantsByPhase(db: Db, scope: Scope): Promise<PhaseCount[]> {
  const phase = db.raw(`coalesce(observed -> 'status' ->> 'phase', 'Pending') as phase`);
  return scoped(db, 'tenants', scope, { cluster: 'cluster', team: 'team' })
    .whereRaw(EXISTS)
    .groupBy('cluster', 'phase')
    .orderBy(['cluster', 'phase'])
    .select<PhaseCount[]>('cluster', phase, db.raw('count(*)::int as count'));
}
