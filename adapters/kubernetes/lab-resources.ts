// Where a lab's objects are served, and how their Secrets are read.
import { createHash } from 'node:crypto';
import type { KubeObject } from '../../domain/kubernetes/objects.ts';
import { SECRET_SUFFIXES, type ClusterObject, type TokenSecret } from '../../domain/leases/cluster/objects.ts';
import { formatTime } from '../../domain/time.ts';
import type { LabKind } from '../../generated/models.ts';
import { custom } from './custom-resources.ts';
import { resource, type Resource } from './resources.ts';

/** The last second that RFC 3339 can write. */
const END_OF_TIME = 253_402_300_799;

export const LAB_RESOURCES: Record<LabKind, Resource<ClusterObject>> = {
  policies: custom('reconcileExporterAccessPolicy'),
  clients: custom('reconcileClient'),
  exporters: custom('reconcileExporter'),
  leases: custom('reconcileLease'),
};

export interface RawSecret extends TokenSecret {
  type?: string;
  data?: Partial<Record<string, string>>;
}

export const TOKEN_SECRETS = resource<RawSecret>('v1', 'Secret', 'secrets');

/** Keeps only the hash and the expiry of a token, and nothing of any other data. */
export function withoutData({ metadata, data }: RawSecret): TokenSecret {
  const { name, namespace, uid, resourceVersion, ownerReferences } = metadata;
  const secret: KubeObject = { metadata: { name, namespace, uid, resourceVersion, ownerReferences } };
  const token = Buffer.from(data?.token ?? '', 'base64')
    .toString()
    .trim();
  if (!token || !Object.values(SECRET_SUFFIXES).some((suffix) => name.endsWith(suffix))) return secret;
  return { ...secret, token: { sha256: sha256Of(token), expiresAt: expiryOf(token) } };
}

export function sha256Of(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}

/** The signature needs no check: the token is trusted for being in the Secret. */
function expiryOf(token: string): string | undefined {
  try {
    const { exp } = JSON.parse(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString()) as { exp?: unknown };
    return typeof exp === 'number' ? formatTime(Math.min(Math.max(Math.floor(exp), 0), END_OF_TIME)) : undefined;
  } catch {
    return undefined;
  }
}
