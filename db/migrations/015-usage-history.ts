import type { Knex } from 'knex';

const STATEMENTS = [
  // `source` is a hash of where the cluster's metrics are read from. Deleting a row discards the history at once.
  `create table usage_histories (
    id uuid primary key,
    cluster text collate "C" not null references clusters,
    source text not null,
    unique (cluster, source)
  )`,
  // No foreign key: the blocks of a discarded history may be gigabytes, and are deleted in the background.
  `create table usage_blocks (
    history_id uuid not null,
    query text collate "C" not null,
    day timestamptz not null,
    shelf text collate "C" not null,
    from_pod text collate "C" not null,
    before_pod text collate "C",
    steps smallint not null,
    expires_at timestamptz,
    data bytea not null,
    primary key (history_id, query, day, shelf, from_pod)
  )`,
  // It is compressed already.
  `alter table usage_blocks alter data set storage external`,
];

export async function up(db: Knex): Promise<void> {
  for (const statement of STATEMENTS) await db.raw(statement);
}
