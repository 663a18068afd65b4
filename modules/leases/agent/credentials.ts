// The Secret that holds the token of a client or an exporter.
import type { LabEntry, LeaseObjectRef } from '../../../generated/models.ts';
import { sha256Of } from '../../../platform/adapters/digest.ts';
import { TOKEN_SECRETS } from '../adapters/custom-resources.ts';
import {
  isLeftOver,
  isMirror,
  ownsSecret,
  secretNameOf,
  type Identity,
  type IdentityKind,
  type TokenSecret,
} from '../domain/cluster/objects.ts';
import { warn, type Pass } from './objects.ts';

/** Returns the Secret for the status, or undefined if the object has none of its own. */
export async function keepCredential(
  pass: Pass,
  kind: IdentityKind,
  entry: LabEntry,
): Promise<LeaseObjectRef | undefined> {
  const { lab, secret } = pass;
  const object: Identity = pass.object;
  const name = secretNameOf(kind, object.metadata.name);
  const isOwn = secret !== undefined && ownsSecret(object, secret);
  if (secret && !isOwn && !isLeftOver(object, secret)) {
    await warn(
      pass,
      'SecretTaken',
      `The Secret ${name} is not this object's, so no token is written. Delete or rename it.`,
    );
    return undefined;
  }
  if (isOwn && (!lab.isTrusted || holds(secret, entry.tokenSha256))) return { name };

  if (await isCacheBehind(pass, name)) return object.status?.credential;
  // Deleting the Secret is how `jmp admin rotate` asks for a new token.
  const rotate = !secret && object.status?.credential !== undefined && !isMirror(object);
  const token = await lab.hub.tokenFor(
    { kind, name: object.metadata.name, uid: entry.object.metadata.uid, rotate },
    lab.signal,
  );
  // The next pass writes it. A Secret that cannot be written then does not cause one rotation after another.
  if (rotate) return undefined;
  await writeSecret(pass, name, token, secret);
  return { name };
}

/** A cache that is behind must not cost anybody their token. Its catching up brings another pass. */
async function isCacheBehind({ lab, secret }: Pass, name: string): Promise<boolean> {
  const live = await lab.client.get(TOKEN_SECRETS, { namespace: lab.view.namespace, name });
  return live?.metadata.resourceVersion !== secret?.metadata.resourceVersion;
}

function holds({ token }: TokenSecret, sha256: string | undefined): boolean {
  return token !== undefined && token.sha256 === sha256;
}

async function writeSecret({ lab, object }: Pass, name: string, token: string, existing?: TokenSecret): Promise<void> {
  const { apiVersion = '', kind = '', metadata: owner } = object;
  const ownerReferences = [{ apiVersion, kind, name: owner.name, uid: owner.uid ?? '', controller: true }];
  const data = { token: Buffer.from(token).toString('base64') };
  if (existing && ownsSecret(object, existing) && holds(existing, sha256Of(token))) return;
  const metadata = { namespace: owner.namespace, name, ownerReferences };
  const body = { metadata: { ownerReferences, resourceVersion: existing?.metadata.resourceVersion }, data };
  lab.view.secrets.assume(
    await (existing
      ? lab.client.patch(TOKEN_SECRETS, metadata, { type: 'merge', body })
      : lab.client.create(TOKEN_SECRETS, { metadata, type: 'Opaque', data })),
  );
}
