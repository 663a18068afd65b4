// Users belong to no cluster or team, and only admins read them, so these queries take no scope.
import type { Actor, TeamRole, User, UserRole, UserScope } from '../../generated/models.ts';
import type { Account } from '../../modules/identity/domain/users.ts';
import type { Roles } from '../../platform/domain/roles.ts';
import type { Db, Transaction } from '../database.ts';
import { fromNow, optionalTime, type Query } from '../sql.ts';
import { deleteVersioned, updateVersioned, type Edit, type VersionedRow } from '../versioned.ts';

export interface UserRow extends VersionedRow {
  username: string;
  display_name: string;
  role: UserRole;
  scope: UserScope;
  team_roles: TeamRole[];
  disabled: boolean;
  password_hash: string | null;
  must_change_password: boolean;
  configured_password_hash: string | null;
  locked_until: Date | null;
  suspended_at: Date | null;
  last_login_at: Date | null;
  issuer: string | null;
  subject: string | null;
  email: string | null;
  created_by: string | null;
  is_locked: boolean | null;
}

/** What is left out stays as it is. */
export interface UserFields extends Partial<Roles>, Omit<Account, 'user'> {
  displayName?: string;
  disabled?: boolean;
  mustChangePassword?: boolean;
  email?: string;
}

export function users(db: Db): Query {
  return db('users').select('users.*', db.raw('locked_until > now() as is_locked'));
}

export async function listUsers(db: Db, { includeDeleted }: { includeDeleted: boolean }): Promise<User[]> {
  const query = includeDeleted ? users(db) : users(db).whereNull('deleted_at');
  return (await read(query)).map(({ user }) => user);
}

export async function hasUsers(db: Db): Promise<boolean> {
  return (await db('users').limit(1).pluck<string[]>('username')).length > 0;
}

/** Deleted ones too, here and below. */
export async function findAccount(db: Db, username: string): Promise<Account | undefined> {
  return (await read(users(db).where({ username })))[0];
}

export async function lockAccount(
  tx: Transaction,
  key: { username: string } | { issuer: string; subject: string },
): Promise<Account | undefined> {
  return (await read(users(tx).where(key).forNoKeyUpdate()))[0];
}

/** In one statement and in order, so that of two changes that each remove an admin, the second sees the first. */
export function lockWithAdmins(tx: Transaction, username: string): Promise<Account[]> {
  return read(users(tx).where({ username }).orWhere({ role: 'admin', deleted_at: null }).forNoKeyUpdate());
}

export function lockMembersOf(tx: Transaction, team: string): Promise<Account[]> {
  const members = users(tx).whereRaw('team_roles @> ?', [JSON.stringify([{ team }])]);
  return read(members.whereNull('deleted_at').forNoKeyUpdate());
}

/** Undefined when the name is taken, even by a deleted user. */
export async function insertUser(
  tx: Transaction,
  actor: Actor,
  fields: UserFields & Roles & Pick<User, 'username' | 'displayName' | 'createdBy'>,
): Promise<Account | undefined> {
  const { username, createdBy } = fields;
  const inserted = await tx('users')
    .insert({ ...columnsOf(fields), username, created_by: createdBy, updated_by: JSON.stringify(actor) })
    .onConflict()
    .ignore()
    .returning<UserRow[]>('*');
  return inserted.map(toAccount)[0];
}

/** For a user that the transaction has locked. A new password lifts a lockout and a suspension. */
export async function updateUser(tx: Transaction, username: string, edit: Edit, fields: UserFields): Promise<Account> {
  const unlocked = fields.passwordHash === undefined ? {} : { locked_until: null, suspended_at: null };
  await updateVersioned(tx('users').where({ username }), edit, { ...columnsOf(fields), ...unlocked });
  return reread(tx, username);
}

export async function deleteUser(tx: Transaction, username: string, edit: Edit): Promise<Account> {
  await deleteVersioned(tx('users').where({ username }), edit);
  await tx('users').where({ username }).update({ password_hash: null });
  return reread(tx, username);
}

export async function undeleteUser(tx: Transaction, username: string): Promise<void> {
  await tx('users').where({ username }).update({ deleted_at: null });
}

export async function recordLogin(tx: Transaction, username: string): Promise<Account> {
  await tx('users').where({ username }).update({ last_login_at: tx.fn.now() });
  return reread(tx, username);
}

/** For admins to see. What refuses a guess is the count of attempts. */
export async function noteLockout(db: Db, username: string, duration: number): Promise<void> {
  await db('users')
    .where({ username, issuer: null })
    .update({ locked_until: fromNow(db, duration) });
}

async function read(query: Query): Promise<Account[]> {
  return ((await query.orderBy('username')) as UserRow[]).map(toAccount);
}

async function reread(tx: Transaction, username: string): Promise<Account> {
  const [account] = (await read(users(tx).where({ username }))) as [Account];
  return account;
}

function columnsOf(fields: UserFields): Record<string, unknown> {
  return {
    display_name: fields.displayName,
    role: fields.role,
    scope: fields.scope,
    team_roles: fields.teamRoles && JSON.stringify(fields.teamRoles),
    disabled: fields.disabled,
    password_hash: fields.passwordHash,
    must_change_password: fields.mustChangePassword,
    configured_password_hash: fields.configuredPasswordHash,
    issuer: fields.issuer,
    subject: fields.subject,
    email: fields.email,
  };
}

export function toAccount(row: UserRow): Account {
  return {
    user: {
      username: row.username,
      displayName: row.display_name,
      role: row.role,
      scope: row.scope,
      teamRoles: row.team_roles,
      source: row.issuer === null ? 'local' : 'oidc',
      email: row.email ?? undefined,
      disabled: row.disabled,
      mustChangePassword: row.must_change_password,
      lockedUntil: row.is_locked ? optionalTime(row.locked_until) : undefined,
      suspendedAt: optionalTime(row.suspended_at),
      lastLoginAt: optionalTime(row.last_login_at),
      createdAt: row.created_at.toISOString(),
      createdBy: row.created_by ?? undefined,
      updatedAt: row.updated_at.toISOString(),
      deletedAt: optionalTime(row.deleted_at),
      version: row.version,
    },
    passwordHash: row.password_hash ?? undefined,
    configuredPasswordHash: row.configured_password_hash ?? undefined,
    issuer: row.issuer ?? undefined,
    subject: row.subject ?? undefined,
  };
}

/** Those of `ids` that exist. They cannot be deleted until the transaction ends. Call it before locking a user. */
export function holdTeams(tx: Transaction, ids: readonly string[]): Promise<string[]> {
  return tx('teams').whereIn('id', ids).whereNull('deleted_at').orderBy('id').forShare().pluck<string[]>('id');
}
