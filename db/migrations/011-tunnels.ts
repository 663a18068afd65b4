import type { Knex } from 'knex';

const STATEMENTS: string[] = [
  // One for each secrets key, so that a start with the wrong key destroys nothing.
  `create table grpc_authorities (
    key_id text primary key,
    certificate text not null,
    sealed_key text not null
  )`,
  // A row lives for the moment between a client's Dial and its delivery to the exporter's Listen.
  `create table tunnel_offers (
    tunnel uuid primary key,
    lease_uid text not null,
    replica uuid not null,
    address text not null,
    expires_at timestamptz not null
  )`,
];

export async function up(db: Knex): Promise<void> {
  for (const statement of STATEMENTS) await db.raw(statement);
}
