// Makes, repairs and removes the objects that `modules/tenants/domain/owned.ts` describes.
import { hasStatus, type KubeClient, type Selection } from '../../../platform/adapters/kubernetes/client.ts';
import { keyOf } from '../../../platform/adapters/kubernetes/informer.ts';
import { SECRETS, type Resource } from '../../../platform/adapters/kubernetes/resources.ts';
import type { KubeObject } from '../../../platform/domain/kubernetes/objects.ts';
import { OWNED } from '../adapters/custom-resources.ts';
import { labelsOf, TENANT_LABEL } from '../domain/names.ts';
import type { OwnedObject } from '../domain/objects.ts';
import { isMadeFor, repaired, wantedObject, type OwnedKind } from '../domain/owned.ts';
import { Refusal, type Pass } from './pass.ts';

/** Returns the object if the tenant needs one. */
export async function keepOwned(pass: Pass, kind: OwnedKind): Promise<OwnedObject | undefined> {
  const { term, tenant, release } = pass;
  const wanted = wantedObject(kind, tenant, term.settings);
  const made = term.view.owned(kind, release.name).filter((object) => isMadeFor(release.name, kind, object));
  const isWanted = ({ metadata }: OwnedObject): boolean =>
    wanted !== undefined && keyOf(metadata) === keyOf(wanted.metadata);

  for (const object of made.filter((one) => !isWanted(one))) await remove(pass, kind, object);
  const cached = made.find(isWanted);
  if (!wanted || (cached && !repaired(kind, wanted, cached))) return cached;
  return write(pass, kind, wanted);
}

/** Asks the API server, as no later pass would catch what a cache had missed. */
export async function removeOwned(pass: Pass, kind: OwnedKind): Promise<void> {
  const { name } = pass.release;
  for (const resource of OWNED[kind]) {
    const labelled = await listIfServed(pass.term.client, resource, { labelSelector: `${TENANT_LABEL}=${name}` });
    for (const object of (labelled ?? []).filter((one) => isMadeFor(name, kind, one))) await remove(pass, kind, object);
  }
}

/** Undefined if the cluster lacks the CRD, or that version of it. */
export function listIfServed<T extends KubeObject>(
  client: KubeClient,
  resource: Resource<T>,
  selection?: Selection<T>,
): Promise<T[] | undefined> {
  return client.list(resource, selection).catch((error: unknown) => {
    if (!hasStatus(error, 404)) throw error;
    return undefined;
  });
}

async function write({ term: { client }, release }: Pass, kind: OwnedKind, wanted: OwnedObject): Promise<OwnedObject> {
  const resource = await servedVersion(client, kind, release.namespace);
  const found = await client.get(resource, wanted.metadata);
  if (!found) return client.create(resource, wanted);
  if (wanted.metadata.namespace !== release.namespace && !isMadeFor(release.name, kind, found))
    throw new Refusal(`The ${kind} ${keyOf(found.metadata)} exists, and Allot did not make it. Rename or delete it.`);
  const better = repaired(kind, wanted, found);
  return better ? client.replace(resource, better) : found;
}

async function servedVersion(client: KubeClient, kind: OwnedKind, namespace: string): Promise<Resource<OwnedObject>> {
  for (const resource of OWNED[kind]) {
    if (await listIfServed(client, resource, { namespace, metadataOnly: true })) return resource;
  }
  const source = kind === 'Certificate' ? 'cert-manager' : "the Gateway API's CRDs";
  throw new Refusal(`The cluster does not serve the kind ${kind}. Install ${source}, or turn this exposure off.`);
}

async function remove(
  { term: { client }, release }: Pass,
  kind: OwnedKind,
  { apiVersion, metadata }: OwnedObject,
): Promise<void> {
  // The Certificate is all that leads to its Secret. Labelled, the Secret is still found after a crash.
  if (kind === 'Certificate' && (await client.get(SECRETS, metadata)))
    await client.patch(SECRETS, metadata, { type: 'merge', body: { metadata: { labels: labelsOf(release.name) } } });
  const resource = OWNED[kind].find((version) => version.apiVersion === apiVersion);
  if (resource) await client.delete(resource, metadata, { uid: metadata.uid });
}
