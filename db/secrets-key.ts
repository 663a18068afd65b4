import type { Db, Transaction } from './database.ts';

/** What another key would lose. For a lab that is also the gRPC authority, which each of its config files holds. */
const SEALED = {
  datasources: 'sealed_secrets',
  notification_channels: 'sealed_url',
  tenants: 'kubeconfig',
  lease_clients: 'token_sealed',
  lease_exporters: 'token_sealed',
};

export async function holdsSecrets(db: Db): Promise<boolean> {
  for (const [table, column] of Object.entries(SEALED)) {
    if (await db(table).whereNotNull(column).first<unknown>(db.raw('1'))) return true;
  }
  return false;
}

/** Replicas that start together take turns. */
export async function lockKeyId(tx: Transaction): Promise<string | undefined> {
  return (await tx('secrets_key').forUpdate().first<{ id: string | null }>('id')).id ?? undefined;
}

export async function setKeyId(tx: Transaction, id: string): Promise<void> {
  await tx('secrets_key').update({ id });
}
