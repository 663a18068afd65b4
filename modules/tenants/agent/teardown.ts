// The steps that remove a tenant, in order. Each finds what there is by itself, so any can be repeated.
import { NAMESPACES } from '../../../platform/adapters/kubernetes/resources.ts';
import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';
import { isLabelValue } from '../../../platform/domain/kubernetes/labels.ts';
import { CLUSTER_RBAC } from '../adapters/custom-resources.ts';
import { listRecords, releaseOf } from '../adapters/helm/records.ts';
import { terminatingState } from '../domain/namespace.ts';
import { strayRecord } from '../domain/release.ts';
import { deleting } from '../domain/status.ts';
import { hideApps } from './apps.ts';
import { findNamespace, labelNamespace } from './namespace.ts';
import { removeOwned } from './owned.ts';
import { Halt, type Pass } from './pass.ts';

/** Halts until nothing of the tenant is left. */
export async function tearDown(pass: Pass): Promise<void> {
  const { client } = pass.term;
  // An earlier CRD took such names. Nothing can have been made for one, and no selector can hold it.
  if (!isLabelValue(pass.release.name)) return;
  const found = await findNamespace(pass);
  const namespace = pass.hasNamespace ? found : undefined;
  if (pass.tenant.status?.phase !== 'Deleting') await pass.report(deleting('Removing the virtual cluster.'));

  // The release's records are in the namespace, and only they list what it made elsewhere.
  if (namespace && !namespace.metadata.deletionTimestamp) await uninstall(pass);
  await removeOwned(pass, 'TLSRoute');
  await hideApps(pass);

  if (namespace) {
    // Its label may still say that the tenant is protected.
    const { metadata } = await labelNamespace(pass, namespace);
    if (!metadata.deletionTimestamp) await client.delete(NAMESPACES, metadata, metadata);
    // While the Tenant stays, none of the same name can come upon its volumes.
    throw new Halt(terminatingState(namespace));
  }
  if (pass.hasNamespace) await sweepClusterRbac(pass);
}

async function uninstall({ term, release, memory }: Pass): Promise<void> {
  const records = await listRecords(term.client, release);
  if (records.length === 0 || strayRecord(release.name, records)) return;
  await memory.attempt('uninstall', () => term.helm.uninstall(release, term.leading));
}

/** For when the namespace went before the release, and took Helm's records with it. */
async function sweepClusterRbac({ term: { client }, release }: Pass): Promise<void> {
  for (const resource of CLUSTER_RBAC) {
    const found = await client.get(resource, { name: `vc-${release.name}-v-${release.namespace}` });
    if (found && isSameJson(releaseOf(found), release)) await client.delete(resource, found.metadata, found.metadata);
  }
}
