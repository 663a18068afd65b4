import type { Db } from '../../../../db/database.ts';
import { listPolicyReports } from '../../../../db/fleet/agents.ts';
import { listSubjects } from '../../../../db/rightsizing/policy/subjects.ts';
import { getWorkload } from '../../../../db/rightsizing/workloads.ts';
import type { EffectivePolicy } from '../../../../generated/models.ts';
import type { Scope } from '../../../../platform/domain/caller.ts';
import { unlessEmpty } from '../../../../platform/domain/collections.ts';
import { readResolver } from './resolver.ts';

export async function explainPolicy(db: Db, scope: Scope, workloadId: string): Promise<EffectivePolicy> {
  const { id, cluster, namespace, kind, name, status } = await getWorkload(db, scope, workloadId);
  const [subject = { id, namespace, kind, name }] = await listSubjects(db, scope, { cluster, id });
  const [report] = await listPolicyReports(db, scope, [cluster]);
  const resolver = await readResolver(db, scope, cluster);
  const { layers, fields, modes, warnings } = resolver.resolve(subject);

  const refused = (report?.inventory.items ?? [])
    .filter(({ valid, hubPolicyId }) => !valid && layers.some(({ policyId }) => policyId && policyId === hubPolicyId))
    .map(({ name: policy, message = 'no reason given' }) => `The agent last refused ${policy}: ${message}`);
  const isKnown = {
    labels: subject.labels,
    annotations: subject.annotations,
    'cluster-policies': resolver.knowsClusterPolicies,
  };
  const criteria = ['labels', 'annotations', 'cluster-policies'] as const;
  return {
    workloadId,
    layers,
    fields,
    modes,
    agentModes: status?.modes,
    agentPolicy: status?.policy || undefined,
    unknownCriteria: unlessEmpty(criteria.filter((criterion) => !isKnown[criterion])),
    warnings: [...warnings, ...resolver.warnings, ...refused],
  };
}
