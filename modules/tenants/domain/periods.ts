import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';
import { amountsOf, type Amounts } from './budget.ts';
import { teamOf } from './rights.ts';
import type { Observation } from './stored.ts';

/** What stays the same during one period of a tenant's history. */
export interface Holding {
  tenant: string;
  uid: string;
  namespace: string;
  team: string;
  quota: Amounts;
  asleep: boolean;
}

/** A tenant holds its quota from when it has a namespace until it is gone. */
export function periodChanges(
  open: readonly Holding[],
  observed: readonly Observation[],
): { ended: Holding[]; begun: Holding[] } {
  const current = observed.flatMap(({ name, uid, spec, status: { namespace, phase } }): Holding[] =>
    namespace
      ? [
          {
            tenant: name,
            uid,
            namespace,
            team: teamOf(spec),
            quota: amountsOf(spec.resources),
            asleep: phase === 'Sleeping',
          },
        ]
      : [],
  );
  return { ended: missingFrom(current, open), begun: missingFrom(open, current) };
}

function missingFrom(known: readonly Holding[], candidates: readonly Holding[]): Holding[] {
  const byName = new Map(known.map((holding) => [holding.tenant, holding]));
  return candidates.filter((holding) => !isSameJson(holding, byName.get(holding.tenant)));
}
