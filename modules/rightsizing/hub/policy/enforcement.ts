// Keeps each workload's stored modes and settings in line with the policies, whether or not its cluster has an agent.
import type { Db, Transaction } from '../../../../db/database.ts';
import { listClusterNames } from '../../../../db/fleet/clusters.ts';
import { lockAllClusters } from '../../../../db/fleet/workloads.ts';
import { storeOutcome, type ModeChange } from '../../../../db/rightsizing/policy/outcomes.ts';
import { listSubjects, type SubjectFilter } from '../../../../db/rightsizing/policy/subjects.ts';
import { recordRunTotals } from '../../../../db/rightsizing/run-totals.ts';
import { noteModesRevised, rerunIfInputsChanged } from '../../../../db/rightsizing/schedule.ts';
import { ResourceName, type Profile, type RightsizingPolicySpec } from '../../../../generated/models.ts';
import { EVERYTHING } from '../../../../platform/domain/caller.ts';
import { groupBy, unique } from '../../../../platform/domain/collections.ts';
import { workloadId } from '../../../../platform/domain/workload.ts';
import { verdictOf } from '../../domain/policy/selector.ts';
import type { InputsOf } from '../../domain/sizing/sizing-inputs.ts';
import { lapseOnModeChanges } from '../automation/lapses.ts';
import type { RightsizingHub } from '../context.ts';
import { readResolver } from './resolver.ts';

/**
 * Modes and savings follow at once, and values with a run. Says whether it queued one. The caller has locked the
 * cluster. `selectedBy` spares the workloads that none of the changed policies can select.
 */
export async function enforcePolicies(
  hub: RightsizingHub,
  tx: Transaction,
  which: SubjectFilter & { selectedBy?: readonly RightsizingPolicySpec[] },
): Promise<boolean> {
  const { cluster, selectedBy } = which;
  const subjects = (await listSubjects(tx, EVERYTHING, which)).filter(
    (subject) => selectedBy?.some(({ selector }) => verdictOf(selector, subject) !== 'not-selected') ?? true,
  );
  if (subjects.length > 0) {
    const resolver = await readResolver(tx, EVERYTHING, cluster);
    const changes: ModeChange[] = [];
    for (const [outcome, alike] of groupBy(subjects, (subject) => resolver.resolve(subject))) {
      const ids = alike.map(({ id }) => id);
      changes.push(...(await storeOutcome(tx, ids, outcome)));
    }
    await lapseOnModeChanges(hub, tx, changes);
    if (changes.some(turnsOffOrOn)) {
      await noteModesRevised(tx, cluster);
      await recordRunTotals(tx, cluster);
    }
  }
  return rerunIfInputsChanged(tx, cluster);
}

/** At the start, for workloads that were stored without a resolved policy, as before an upgrade. */
export function resolveStoredWorkloads(hub: RightsizingHub): Promise<void> {
  return hub.db.transaction(async (tx) => {
    await lockAllClusters(tx);
    for (const cluster of await listClusterNames(tx, EVERYTHING))
      await enforcePolicies(hub, tx, { cluster, unresolved: true });
  });
}

/** What a run sizes with, also for workloads that it is the first to find, and the profiles that may come up. */
export async function readSizingInputs(db: Db, cluster: string): Promise<{ inputsOf: InputsOf; inUse: Profile[] }> {
  const resolver = await readResolver(db, EVERYTHING, cluster);
  const subjects = await listSubjects(db, EVERYTHING, { cluster });
  const stored = new Map(
    subjects.map((one) => [one.id, { settings: resolver.resolve(one).settings, facts: one.facts }]),
  );
  return {
    inputsOf: ({ namespace, kind, name }) => {
      const id = workloadId(cluster, { namespace, kind, name });
      return stored.get(id) ?? { settings: resolver.resolve({ id, namespace, kind, name }).settings };
    },
    inUse: unique([...resolver.profiles, ...[...stored.values()].map(({ settings }) => settings.profile)]),
  };
}

function turnsOffOrOn({ before, after }: ModeChange): boolean {
  return ResourceName.some((resource) => (before[resource] === 'off') !== (after[resource] === 'off'));
}
