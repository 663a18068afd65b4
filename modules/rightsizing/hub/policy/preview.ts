import { setImmediate as yieldToOtherWork } from 'node:timers/promises';
import type { Db } from '../../../../db/database.ts';
import { listPolicyReports } from '../../../../db/fleet/agents.ts';
import { listClusters } from '../../../../db/fleet/clusters.ts';
import { listPolicies } from '../../../../db/rightsizing/policy/policies.ts';
import { listSubjects, type StoredSubject, type Subject } from '../../../../db/rightsizing/policy/subjects.ts';
import type { ImpactItem, ImpactPreview, PreviewRequest, ResourceName, Savings } from '../../../../generated/models.ts';
import type { Scope } from '../../../../platform/domain/caller.ts';
import { compareText, inBatches } from '../../../../platform/domain/collections.ts';
import { countOf } from '../../../../platform/domain/text.ts';
import { countedSavings } from '../../domain/policy/exclusion.ts';
import { addSavings, savingsOf } from '../../domain/sizing/savings.ts';
import { splitSavings } from '../../domain/sizing/split.ts';
import { applyDrafts } from './drafts.ts';
import { isMeantFor, resolverFor, type Resolver } from './resolver.ts';

const DEFAULT_LIMIT = 200;
const WORKLOADS_PER_TURN = 200;

/** Not in one snapshot: that would hold the embedded database's only connection while a whole fleet is resolved. */
export async function previewChanges(
  db: Db,
  scope: Scope,
  { changes, limit = DEFAULT_LIMIT }: PreviewRequest,
  signal: AbortSignal,
): Promise<ImpactPreview> {
  const clusters = await listClusters(db, scope);
  const stored = await listPolicies(db, scope, {});
  const context = { db, scope, clusters: clusters.map(({ name }) => name) };
  const { policies: drafted, warnings } = await applyDrafts(context, stored, changes);
  const touched = inOnlyOne(stored, drafted);

  const items: ImpactItem[] = [];
  let workloadsEvaluated = 0;
  for (const cluster of clusters) {
    const subjects = await listSubjects(db, scope, { cluster: cluster.name });
    workloadsEvaluated += subjects.length;
    if (!touched.some((policy) => isMeantFor(cluster, policy))) continue;

    const [report] = await listPolicyReports(db, scope, [cluster.name]);
    const resolvers = { before: resolverFor(cluster, report, stored), after: resolverFor(cluster, report, drafted) };
    warnings.push(...resolvers.after.warnings, ...unreportedIn(cluster.name, subjects));
    for (const batch of inBatches(subjects, WORKLOADS_PER_TURN)) {
      items.push(...batch.flatMap((subject) => impactOn(cluster.name, subject, resolvers) ?? []));
      await yieldToOtherWork(undefined, { signal });
    }
  }

  const [into, outOf] = [automatedOnly(items, 'after', 'before'), automatedOnly(items, 'before', 'after')];
  return {
    workloadsEvaluated,
    workloadsChanged: items.length,
    savingsIntoAutoPatchUSD: addSavings(into),
    savingsOutOfAutoPatchUSD: addSavings(outOf),
    splitIntoAutoPatchUSD: splitSavings(into),
    splitOutOfAutoPatchUSD: splitSavings(outOf),
    items: items.sort(bySavings).slice(0, limit),
    truncated: items.length > limit,
    warnings,
  };
}

type Side = 'before' | 'after';

function impactOn(cluster: string, subject: StoredSubject, resolvers: Record<Side, Resolver>): ImpactItem | undefined {
  const [before, after] = [resolvers.before.resolve(subject), resolvers.after.resolve(subject)];
  if (before.modes.cpu === after.modes.cpu && before.modes.memory === after.modes.memory) return undefined;
  return {
    workloadId: subject.id,
    cluster,
    namespace: subject.namespace,
    kind: subject.kind,
    name: subject.name,
    before: before.modes,
    after: after.modes,
    policyBefore: before.policy,
    policyAfter: after.policy,
    monthlySavingsUSD: subject.savings && countedSavings(subject.savings, before.modes),
  };
}

function automatedOnly(items: ImpactItem[], side: Side, otherSide: Side): Savings[] {
  const counted = (item: ImpactItem, resource: ResourceName): number =>
    item[side][resource] === 'auto-patch' && item[otherSide][resource] !== 'auto-patch'
      ? (item.monthlySavingsUSD?.[resource] ?? 0)
      : 0;
  return items.map((item) => savingsOf(counted(item, 'cpu'), counted(item, 'memory')));
}

function bySavings(a: ImpactItem, b: ImpactItem): number {
  const totalOf = ({ monthlySavingsUSD }: ImpactItem): number => monthlySavingsUSD?.total ?? -Number.MAX_VALUE;
  return totalOf(b) - totalOf(a) || compareText(a.workloadId, b.workloadId);
}

function unreportedIn(cluster: string, subjects: Subject[]): string[] {
  const count = subjects.filter(({ labels }) => labels === undefined).length;
  if (count === 0) return [];
  return [`No agent has reported the labels of ${countOf(count, 'workload')} in ${cluster}, so none are assumed.`];
}

function inOnlyOne<T>(a: readonly T[], b: readonly T[]): T[] {
  const [inA, inB] = [new Set(a), new Set(b)];
  return [...a.filter((item) => !inB.has(item)), ...b.filter((item) => !inA.has(item))];
}
