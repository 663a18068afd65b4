import type { Knex } from 'knex';

const SEALED: [table: string, column: string][] = [
  ['datasources', 'sealed_secrets'],
  ['notification_channels', 'sealed_url'],
  ['notification_channels', 'sealed_secret'],
  ['tenants', 'kubeconfig'],
  ['lease_clients', 'token_sealed'],
  ['lease_exporters', 'token_sealed'],
  ['grpc_authorities', 'sealed_key'],
  ['sessions', 'sealed_refresh_token'],
  ['oidc_sign_ins', 'sealed'],
  ['oidc_grants', 'sealed_refresh_token'],
];

const STATEMENTS = [
  'alter table api_tokens add suspended_at timestamptz',
  'alter table users add suspended_at timestamptz, drop failed_logins',
  // The suspension is that of one token, so a new token ends it.
  'alter table lease_clients add suspended_at timestamptz, add suspended_token_hash text',
  'alter table lease_exporters add suspended_at timestamptz, add suspended_token_hash text',
  // It differs from `id` after a restore by other means than `allot restore`.
  'alter table epoch add settled_id uuid',
  'update epoch set settled_id = id',

  // The networks and browsers from which each user has signed in.
  `create table sign_in_sources (
    username text collate "C" not null references users,
    source text not null,
    expires_at timestamptz not null,
    primary key (username, source)
  )`,
  `create table oidc_grants (
    issuer text not null,
    subject text not null,
    sealed_refresh_token text not null,
    expires_at timestamptz not null,
    primary key (issuer, subject)
  )`,

  `alter table secrets_key add generation integer not null default 0, add retired_ids text[] not null default '{}'`,
  // A sealed value starts with "v1." or "v1-<generation>.". This stops a replica that still has an earlier key.
  `create function require_current_key() returns trigger language plpgsql as $$
   begin
     if coalesce(substring(to_jsonb(new) ->> tg_argv[0] from '^v1-([0-9]+)'), '0')::integer
        <> (select generation from secrets_key) then
       raise 'The secrets key was replaced' using errcode = 'AL001';
     end if;
     return null;
   end $$`,
  ...SEALED.flatMap(([table, column]) => [
    `create trigger ${column}_inserted after insert on ${table} for each row
     when (new.${column} is not null) execute function require_current_key('${column}')`,
    `create trigger ${column}_updated after update on ${table} for each row
     when (new.${column} is not null and new.${column} is distinct from old.${column})
     execute function require_current_key('${column}')`,
  ]),
];

export async function up(db: Knex): Promise<void> {
  for (const statement of STATEMENTS) await db.raw(statement);
}
