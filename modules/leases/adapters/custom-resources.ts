// Where a lab's objects are served, and how their Secrets are read.
import type { LabKind } from '../../../generated/models.ts';
import { sha256Of } from '../../../platform/adapters/digest.ts';
import { custom, SECRETS, type Resource } from '../../../platform/adapters/kubernetes/resources.ts';
import type { KubeObject, Secret } from '../../../platform/domain/kubernetes/objects.ts';
import { END_OF_9999, formatTime } from '../../../platform/domain/time.ts';
import { SECRET_SUFFIXES, type ClusterObject, type TokenSecret } from '../domain/cluster/objects.ts';

export const LAB_RESOURCES: Record<LabKind, Resource<ClusterObject>> = {
  policies: custom('reconcileExporterAccessPolicy'),
  clients: custom('reconcileClient'),
  exporters: custom('reconcileExporter'),
  leases: custom('reconcileLease'),
};

/** Typed also for what `withoutData` makes of them. */
export const TOKEN_SECRETS: Resource<Secret & TokenSecret> = SECRETS;

/** Keeps only the hash and the expiry of a token, and nothing of any other data. */
export function withoutData({ metadata, data }: Secret): TokenSecret {
  const { name, namespace, uid, resourceVersion, ownerReferences } = metadata;
  const secret: KubeObject = { metadata: { name, namespace, uid, resourceVersion, ownerReferences } };
  const token = Buffer.from(data?.token ?? '', 'base64')
    .toString()
    .trim();
  if (!token || !Object.values(SECRET_SUFFIXES).some((suffix) => name.endsWith(suffix))) return secret;
  return { ...secret, token: { sha256: sha256Of(token), expiresAt: expiryOf(token) } };
}

/** The signature needs no check: the token is trusted for being in the Secret. */
function expiryOf(token: string): string | undefined {
  try {
    const { exp } = JSON.parse(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString()) as { exp?: unknown };
    return typeof exp === 'number' ? formatTime(Math.min(Math.max(Math.floor(exp), 0), END_OF_9999)) : undefined;
  } catch {
    return undefined;
  }
}
