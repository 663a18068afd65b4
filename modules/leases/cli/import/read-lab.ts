// Reads what an import takes from a cluster.
import { hasStatus, KubeError, type KubeClient } from '../../../../platform/adapters/kubernetes/client.ts';
import { unique } from '../../../../platform/domain/collections.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { LAB_RESOURCES, TOKEN_SECRETS, withoutData } from '../../adapters/custom-resources.ts';
import { isMirror, secretNameOf, type ClusterLease, type Identity } from '../../domain/cluster/objects.ts';
import { compareItems, describe, isOver, removalOf, type Item } from '../../domain/cluster/reports.ts';
import { ENDED_LABEL } from '../../domain/names.ts';

export interface FoundLab {
  items: Item[];
  /** Where its config files point. */
  endpoints: string[];
}

/** `imported` names the leases that are active in the hub after an earlier import, and may have ended since. */
export async function readLab(client: KubeClient, namespace: string, imported: string[]): Promise<FoundLab> {
  try {
    const { items, endpoints } = await readDefinitions(client, namespace);
    return { items: [...items, ...(await readLeases(client, namespace, imported))].sort(compareItems), endpoints };
  } catch (error) {
    if (hasStatus(error, 404)) throw new SetupError(`${client.server} has no Jumpstarter CRDs. Check --context.`);
    if (!(error instanceof KubeError)) throw error;
    const fix = error.status === 403 ? "It takes the right to read the lab's objects and Secrets." : 'Check --context.';
    throw new SetupError(`Cannot read the namespace ${namespace} at ${client.server}: ${error.message}. ${fix}`);
  }
}

async function readDefinitions(client: KubeClient, namespace: string): Promise<FoundLab> {
  const found = await client.list(TOKEN_SECRETS, { namespace, trim: withoutData });
  const secrets = new Map(found.map((secret) => [secret.metadata.name, secret]));
  const items: Item[] = [];
  const endpoints: string[] = [];
  for (const kind of ['policies', 'clients', 'exporters'] as const) {
    for (const object of await client.list(LAB_RESOURCES[kind], { namespace })) {
      if (isMirror(object) || object.metadata.deletionTimestamp) continue;
      const secret = kind === 'policies' ? undefined : secrets.get(secretNameOf(kind, object.metadata.name));
      items.push(describe({ kind, object, secret }));
      endpoints.push((object as Identity).status?.endpoint ?? '');
    }
  }
  return { items, endpoints: unique(endpoints).filter(Boolean) };
}

/** Ended leases are never deleted there, so they are not listed. */
async function readLeases(client: KubeClient, namespace: string, imported: string[]): Promise<Item[]> {
  const leases = await client.list(LAB_RESOURCES.leases, { namespace, labelSelector: `!${ENDED_LABEL}` });
  const listed = new Set(leases.map(({ metadata }) => metadata.name));
  for (const name of imported.filter((one) => !listed.has(one))) {
    const lease = await client.get(LAB_RESOURCES.leases, { namespace, name });
    if (lease) leases.push(lease);
  }
  return leases.flatMap((object) => {
    if (isMirror(object)) return [];
    const { name, deletionTimestamp } = object.metadata;
    if (listed.has(name) && !deletionTimestamp && !isOver(object as ClusterLease))
      return [describe({ kind: 'leases', object })];
    return imported.includes(name) ? [removalOf('leases', object)] : [];
  });
}
