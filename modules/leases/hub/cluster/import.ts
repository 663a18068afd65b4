import type { LabImport, LabImportResult, ReportOutcome } from '../../../../generated/models.ts';
import type { Caller } from '../../../../platform/domain/caller.ts';
import { recordChange } from '../../../identity/hub/audited.ts';
import { stopsImport } from '../../domain/cluster/reports.ts';
import type { LeasesHub } from '../context.ts';
import { takeReport } from './intake.ts';

/** Thrown to roll the transaction back. */
class Undone extends Error {}

/** A dry run does the same work as an import, so the two cannot disagree. */
export async function importNamespace(
  hub: LeasesHub,
  { actor }: Caller,
  namespace: string,
  { objects, dryRun = false, reason = 'Imported the namespace from a cluster.' }: LabImport,
): Promise<LabImportResult> {
  const result: LabImportResult = { imported: false, outcomes: [], endpoint: hub.grpc?.endpoint };
  try {
    await hub.labs.change({ namespace, actor, creates: true }, async (change) => {
      const { cluster, team } = change.draft.namespace;
      result.cluster = cluster;
      result.outcomes = await takeReport(change, objects, 'import');
      if (dryRun || stopsImport(result.outcomes)) throw new Undone();
      const after = countChanges(result.outcomes);
      if (Object.keys(after).length === 0) return;
      const target = { type: 'lease-namespace', id: namespace, cluster } as const;
      await recordChange(hub.identity, change.tx, {
        actor,
        action: 'LeaseNamespaceImported',
        target,
        team,
        reason,
        after,
      });
    });
    return { ...result, imported: true };
  } catch (error) {
    if (error instanceof Undone) return result;
    throw error;
  }
}

function countChanges(outcomes: ReportOutcome[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const { kind, result } of outcomes) {
    if (result !== 'unchanged' && result !== 'refused') counts[kind] = (counts[kind] ?? 0) + 1;
  }
  return counts;
}
