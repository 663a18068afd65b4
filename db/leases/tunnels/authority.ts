import type { Db } from '../../database.ts';

export interface StoredAuthority {
  /** Stands for the secrets key that sealed it. */
  keyId: string;
  certificate: string;
  sealedKey: string;
}

const COLUMNS = ['key_id as keyId', 'certificate', 'sealed_key as sealedKey'];

export function listAuthorities(db: Db): Promise<StoredAuthority[]> {
  return db('grpc_authorities').select<StoredAuthority[]>(COLUMNS);
}

/** Returns the one that is stored afterwards: of replicas that start together, the first wins. */
export async function addAuthority(db: Db, authority: StoredAuthority): Promise<StoredAuthority> {
  const [stored] = (await db('grpc_authorities')
    .insert({ key_id: authority.keyId, certificate: authority.certificate, sealed_key: authority.sealedKey })
    .onConflict('key_id')
    .merge(['key_id'])
    .returning(COLUMNS)) as [StoredAuthority];
  return stored;
}

/** The authority in use displaces one that a start with the new key may once have made. */
export async function moveAuthority(db: Db, fromKeyId: string, toKeyId: string): Promise<void> {
  const inUse = db('grpc_authorities').where({ key_id: fromKeyId });
  await db('grpc_authorities').where({ key_id: toKeyId }).whereExists(inUse.clone()).delete();
  await inUse.update({ key_id: toKeyId });
}
