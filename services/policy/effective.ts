import { getCluster } from '../../db/clusters/clusters.ts';
import type { Db } from '../../db/database.ts';
import { listPolicies } from '../../db/policy/policies.ts';
import { getWorkload } from '../../db/rightsizing/workloads.ts';
import { listPolicyReports } from '../../db/sync/agents.ts';
import type { Scope } from '../../domain/access/caller.ts';
import type { EffectivePolicy } from '../../generated/models.ts';
import { resolverFor } from './resolver.ts';

export async function explainPolicy(db: Db, scope: Scope, workloadId: string): Promise<EffectivePolicy> {
  const { status, ...workload } = await getWorkload(db, scope, workloadId);
  const cluster = await getCluster(db, scope, workload.cluster);
  const [report] = await listPolicyReports(db, scope, [cluster.name]);
  const resolver = resolverFor(cluster, report, await listPolicies(db, scope, { clusters: [cluster.name] }));
  const subject = { ...workload, labels: status?.labels, annotations: status?.annotations };
  const { layers, fields, modes, warnings } = resolver.resolve(subject);

  const refused = (report?.inventory.items ?? [])
    .filter(({ valid, hubPolicyId }) => !valid && layers.some(({ policyId }) => policyId && policyId === hubPolicyId))
    .map(({ name, message = 'no reason given' }) => `The agent last refused ${name}: ${message}`);
  return {
    workloadId,
    layers,
    fields,
    modes,
    agentModes: status?.modes,
    agentPolicy: status?.policy || undefined,
    warnings: [...warnings, ...resolver.warnings, ...refused],
  };
}
