// Reads the Secrets in which Helm keeps a release, which spares running Helm to learn that nothing is to be done.
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { parseAllDocuments } from 'yaml';
import type { KubeClient } from '../../../../platform/adapters/kubernetes/client.ts';
import { SECRETS } from '../../../../platform/adapters/kubernetes/resources.ts';
import type { KubeObject, ObjectName } from '../../../../platform/domain/kubernetes/objects.ts';
import type { ReleaseRecord } from '../../domain/release.ts';
import type { ReleaseName } from './helm.ts';

/** Helm puts these on every object that it makes. */
export const MADE_BY_HELM = 'app.kubernetes.io/managed-by=Helm';

export interface RenderedObject extends ObjectName {
  kind: string;
  replicas?: number;
}

export function releaseOf({ metadata: { annotations = {} } }: KubeObject): Partial<ReleaseName> {
  return { namespace: annotations['meta.helm.sh/release-namespace'], name: annotations['meta.helm.sh/release-name'] };
}

export function listRecords(client: KubeClient, { namespace, name }: ReleaseName): Promise<ReleaseRecord[]> {
  return client.list(SECRETS, { namespace, labelSelector: `owner=helm,name=${name}`, metadataOnly: true });
}

/** The objects of that revision. Undefined if the record has gone. */
export async function readRendered(client: KubeClient, record: ReleaseRecord): Promise<RenderedObject[] | undefined> {
  const stored = (await client.get(SECRETS, record.metadata))?.data?.release;
  if (!stored) return undefined;
  // Helm encodes it once, and the Secret again.
  const compressed = Buffer.from(Buffer.from(stored, 'base64').toString(), 'base64');
  const { manifest = '' } = JSON.parse((await promisify(gunzip)(compressed)).toString()) as { manifest?: string };
  return parseAllDocuments(manifest, { uniqueKeys: false }).flatMap((document) => {
    const { kind, metadata, spec } = (document.toJS() ?? {}) as Partial<KubeObject> & { spec?: { replicas?: number } };
    return kind && metadata
      ? [{ kind, namespace: metadata.namespace, name: metadata.name, replicas: spec?.replicas }]
      : [];
  });
}
