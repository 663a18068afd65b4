import { createHmac } from 'node:crypto';
import { databaseTime } from '../../../../db/database.ts';
import { addAuthority, listAuthorities, type StoredAuthority } from '../../../../db/leases/tunnels.ts';
import type { KeyPair } from '../../../../platform/adapters/certificates/inspect.ts';
import { createAuthority } from '../../../../platform/adapters/certificates/issue.ts';
import { DAY } from '../../../../platform/domain/time.ts';
import type { LeasesHub } from '../context.ts';

/** Every config file holds a copy, so a new authority would mean a visit to each bench. */
const LIFETIME = 30 * 365 * DAY;
export const AUTHORITY_CONTEXT = 'grpc authority';

/** The certificate authority that all replicas share. The first start creates it. */
export async function ensureAuthority(hub: LeasesHub): Promise<KeyPair> {
  const keyId = authorityKeyId(hub.pageKey);
  const stored = await listAuthorities(hub.db);
  const own = stored.find((authority) => authority.keyId === keyId);
  if (!own && stored.length > 0) {
    hub.log.error(
      'The gRPC certificate authority was encrypted with another --secrets-key-file, so a new one is made. ' +
        'Go back to that key, or give every client and exporter a new config.',
    );
  }
  const { certificate, sealedKey } = own ?? (await create(hub, keyId));
  return { cert: certificate, key: hub.secrets.open(sealedKey, AUTHORITY_CONTEXT) };
}

export function authorityKeyId(pageKey: Buffer): string {
  return createHmac('sha256', pageKey).update(AUTHORITY_CONTEXT).digest('hex');
}

async function create({ db, secrets }: LeasesHub, keyId: string): Promise<StoredAuthority> {
  const now = Math.floor(await databaseTime(db));
  const { cert, key } = await createAuthority({ from: now - DAY, until: now + LIFETIME });
  return addAuthority(db, { keyId, certificate: cert, sealedKey: secrets.seal(key, AUTHORITY_CONTEXT) });
}
