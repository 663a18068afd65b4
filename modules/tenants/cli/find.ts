import type { Tenant } from '../../../generated/models.ts';
import { bodyOf, type HubClient } from '../../../platform/adapters/hub/client.ts';
import { UsageError } from '../../../platform/cli/arguments.ts';
import { clustersOf } from '../../../platform/cli/connection.ts';
import { unique } from '../../../platform/domain/collections.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { listSome } from '../../../platform/domain/text.ts';

export function pathOf({ cluster, metadata: { name } }: Tenant): { cluster: string; name: string } {
  return { cluster, name };
}

export async function findTenant(hub: HubClient, name: string, cluster: string | undefined): Promise<Tenant> {
  const { items } = await bodyOf(hub.GET('/v1/tenants', { params: { query: { cluster: cluster ? [cluster] : [] } } }));
  const named = items.filter(({ metadata }) => metadata.name === name);
  const clusters = unique(named.map((tenant) => tenant.cluster));
  if (clusters.length > 1) throw new UsageError(`There is a tenant ${name} in ${listSome(clusters)}. Add --cluster.`);
  if (named[0]) return named[0];
  const others = unique(items.map(({ metadata }) => metadata.name));
  const hint = others.length > 0 ? `Choose from ${listSome(others, 20)}.` : 'Make one with "allot tenant create".';
  throw new SetupError(`There is no tenant ${name}${cluster ? ` in ${cluster}` : ''} that you may see. ${hint}`);
}

/** The only cluster whose agent runs tenants, or while none does, the only one there is. */
export async function defaultCluster(hub: HubClient): Promise<string> {
  const hosts = (await bodyOf(hub.GET('/v1/tenant-clusters'))).items.map(({ name }) => name);
  const [first, ...others] = hosts.length > 0 ? hosts : await clustersOf(hub);
  if (first === undefined)
    throw new SetupError("No cluster's agent runs tenants yet. Ask an admin, or name one with --cluster.");
  if (others.length > 0) throw new UsageError(`Add --cluster. Choose from ${listSome([first, ...others], 20)}.`);
  return first;
}
