import type { AdminPolicy, HubPolicyType } from '../../../../generated/models.ts';
import { BUILT_IN, valueAt, type FieldPath } from '../../../../modules/rightsizing/domain/policy/fields.ts';
import { unique } from '../../../../platform/domain/collections.ts';
import { useApi, type Read } from '../../../kit/index.ts';
import { useClusterNames } from '../../shared/cluster-names.ts';
import { describeValue } from './catalog.ts';

/** What a field comes to when it is left empty, as text. Undefined where that is not known. */
export type Inherited = (path: FieldPath) => string | undefined;

export function useDefaults(): Read<{ items: AdminPolicy[] }> {
  return useApi('listPolicies', { query: { type: ['global-default', 'cluster-default'] } });
}

/** From the hub's layers below one of this type. The defaults that an agent was started with are not among them. */
export function useInherited(type: HubPolicyType, clusters: readonly string[]): Inherited {
  const defaults = useDefaults().data?.items;
  const registered = useClusterNames();
  // What is below an override depends on the policy that wins for its workload.
  if (!defaults || type === 'workload-override') return () => undefined;

  const global = type === 'global-default' ? undefined : defaults.find((one) => one.type === 'global-default');
  const reached = type === 'policy' ? (clusters.length > 0 ? clusters : registered) : [];
  const ofClusters = reached.map((cluster) => defaults.find((one) => one.clusters.includes(cluster)));
  return (path) => {
    const fleetWide = valueAt(global?.spec ?? {}, path) ?? valueAt(BUILT_IN, path);
    const values = ofClusters.map((own) => valueAt(own?.spec ?? {}, path) ?? fleetWide);
    const [first = fleetWide] = values;
    if (unique(values.map(describeValue)).length > 1) return 'varies by cluster';
    if (first !== undefined) return describeValue(first);
    return path === 'cpu.limitRatio' ? undefined : 'unset';
  };
}
