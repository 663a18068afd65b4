import type { Knex } from 'knex';

/** `revision` is the namespace's at the row's last change, so that a replica reads only what is new to it. */
const OBJECT = `
    uid uuid primary key,
    namespace text collate "C" not null,
    name text collate "C" not null,
    revision integer not null,
    labels jsonb not null,
    created_at timestamptz not null,
    version integer not null,
    origin text not null check (origin in ('hub', 'cluster')),
    cluster_uid text,
    cluster_generation integer`;

const CREDENTIAL = `
    token_hash text unique,
    token_sealed text,
    token_expires_at timestamptz`;

const IN_NAMESPACE = `
    unique (namespace, name),
    foreign key (namespace) references lease_namespaces`;

const STATEMENTS = [
  // Every change in a namespace locks its row here first.
  `create table lease_namespaces (
    name text collate "C" primary key,
    uid uuid not null default gen_random_uuid(),
    version integer not null default 0,
    updated_at timestamptz not null default now(),
    team text collate "C",
    cluster text collate "C",
    max_wait double precision,
    idle_timeout double precision,
    revision integer not null default 0,
    last_deletion integer not null default 0,
    due_at timestamptz
  )`,

  `create table lease_clients (${OBJECT}, ${CREDENTIAL},
    username text,
    team text collate "C",
    ${IN_NAMESPACE}
  )`,
  `create index on lease_clients (username) where username is not null`,

  `create table lease_exporters (${OBJECT}, ${CREDENTIAL},
    username text,
    enabled boolean not null,
    devices json,
    state text not null,
    message text,
    stream text,
    last_seen timestamptz,
    presence_at timestamptz not null,
    state_at timestamptz not null,
    last_lease uuid,
    serving boolean not null,
    unheard_since timestamptz,
    failures integer not null,
    failed_lease uuid,
    set_aside_until timestamptz,
    ${IN_NAMESPACE}
  )`,

  `create table lease_policies (${OBJECT},
    spec json not null,
    ${IN_NAMESPACE}
  )`,

  `create sequence lease_arrivals`,
  // A `removed` lease is gone for its users, and its name is free. The ledger still counts it.
  `create table device_leases (${OBJECT},
    removed boolean not null default false check (not removed or ended_at is not null),
    arrival bigint not null,
    client text collate "C" not null,
    selector json not null,
    pinned text collate "C",
    allow_disabled boolean not null,
    duration double precision not null,
    begin_time timestamptz,
    end_time timestamptz,
    max_wait double precision,
    tags jsonb not null,
    context json not null,
    shared_with json not null,
    reserved text collate "C",
    exporter text collate "C",
    granted_at timestamptz check ((granted_at is null) = (exporter is null)),
    priority integer,
    spot boolean,
    team text collate "C",
    active_at timestamptz,
    preempt_at timestamptz,
    ended_at timestamptz,
    end_reason text,
    end_message text
  )`,
  `create unique index one_holder_per_exporter on device_leases (namespace, exporter) where ended_at is null`,
  `create unique index on device_leases (namespace, name) where not removed`,
  `create index on device_leases (namespace, revision)`,
  `create index on device_leases (namespace, arrival)`,
  `create index on device_leases (ended_at)`,

  // One row. Replicas beat it, so a gap in the beats is the hub's own downtime.
  `create table lease_clock (beat_at timestamptz not null, up_since timestamptz not null)`,
  `insert into lease_clock values (to_timestamp(0), to_timestamp(0))`,
];

export async function up(db: Knex): Promise<void> {
  for (const statement of STATEMENTS) await db.raw(statement);
}
