import { ResourceName, type AdminPolicy } from '../../../../generated/models.ts';

type Policy = Pick<AdminPolicy, 'spec' | 'clusters' | 'deletedAt'>;

/** The clusters in which a write sets a resource to `auto-patch` that the policy did not set there before. */
export function newlyAutoPatched(before: Policy | undefined, after: Policy, registered: readonly string[]): string[] {
  return registered.filter((cluster) =>
    ResourceName.some(
      (resource) => autoPatches(after, cluster, resource) && !(before && autoPatches(before, cluster, resource)),
    ),
  );
}

function autoPatches({ spec, clusters, deletedAt }: Policy, cluster: string, resource: ResourceName): boolean {
  const isTarget = clusters.length === 0 || clusters.includes(cluster);
  return deletedAt === undefined && isTarget && spec[resource]?.mode === 'auto-patch';
}
