import type { Knex } from 'knex';

const STATEMENTS = [
  `create table users (
    username text collate "C" primary key,
    display_name text not null,
    role text not null,
    scope text not null,
    team_roles jsonb not null,
    disabled boolean not null default false,
    password_hash text,
    must_change_password boolean not null default false,
    -- Of the last ALLOT_ADMIN_PASSWORD that was applied, to tell when the variable changes.
    configured_password_hash text,
    failed_logins integer not null default 0,
    locked_until timestamptz,
    last_login_at timestamptz,
    issuer text,
    subject text,
    email text,
    version integer not null default 1,
    created_at timestamptz not null default now(),
    created_by text,
    updated_at timestamptz not null default now(),
    updated_by jsonb not null,
    deleted_at timestamptz,
    unique (issuer, subject)
  )`,

  `create table sessions (
    sha256 text primary key,
    username text collate "C" not null references users,
    expires_at timestamptz not null,
    sealed_refresh_token text,
    refresh_at timestamptz
  )`,
  'create index on sessions (username)',

  `create table sign_in_attempts (
    key text primary key,
    count integer not null,
    expires_at timestamptz not null
  )`,

  `create table oidc_sign_ins (
    sha256 text primary key,
    sealed text not null,
    expires_at timestamptz not null
  )`,
];

export async function up(db: Knex): Promise<void> {
  for (const statement of STATEMENTS) await db.raw(statement);
}
