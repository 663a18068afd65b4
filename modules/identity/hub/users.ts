import type { Db, Transaction } from '../../../db/database.ts';
import { endSessionsOf } from '../../../db/identity/sessions.ts';
import { holdTeams } from '../../../db/identity/users.ts';
import * as stored from '../../../db/identity/users.ts';
import { ANY_VERSION } from '../../../db/versioned.ts';
import type {
  PasswordReset,
  PasswordResetResult,
  TeamRole,
  User,
  UserCreate,
  UserUpdate,
} from '../../../generated/models.ts';
import type { Caller } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { editRoles, haveSameRoles, normalizeRoles } from '../../../platform/domain/roles.ts';
import { requireVersion } from '../../../platform/domain/versions.ts';
import { redactedChanges } from '../domain/audit.ts';
import {
  BREAK_GLASS_USER,
  idpManaged,
  mayHavePassword,
  requireAcceptablePassword,
  requireAdminLeft,
  requireLocalName,
  type Account,
} from '../domain/users.ts';
import { audited } from './audited.ts';
import type { Change, IdentityHub } from './context.ts';
import { generatePassword, hashPassword } from './passwords.ts';

export interface UserAtVersion {
  username: string;
  ifMatch: string;
}

export async function getUser(db: Db, username: string): Promise<User> {
  return existing(await stored.findAccount(db, username), username).user;
}

export async function createUser(hub: IdentityHub, caller: Caller, input: UserCreate): Promise<User> {
  const { username, displayName, password, mustChangePassword = true, reason } = input;
  requireLocalName(username);
  requireAcceptablePassword(password);
  requirePasswordSignIn(hub, username);
  const roles = editRoles({ role: input.role, scope: 'fleet', teamRoles: [] }, input);
  const passwordHash = await hashPassword(hub, password);

  return audited(hub, { caller, reason }, async (tx) => {
    await requireTeams(tx, roles.teamRoles);
    const created = await stored.insertUser(tx, caller.actor, {
      ...roles,
      username,
      displayName: displayName || username,
      passwordHash,
      mustChangePassword,
      createdBy: caller.actor.name,
    });
    if (!created) {
      const message = `The name ${username} is taken, by a user or by a deleted one. Choose another.`;
      throw new Problem(409, 'already_exists', message);
    }
    return { result: created.user, changes: [userChange('UserCreated', undefined, created)] };
  });
}

export function updateUser(hub: IdentityHub, caller: Caller, target: UserAtVersion, input: UserUpdate): Promise<User> {
  const { username, ifMatch } = target;
  const { disabled, reason } = input;
  return audited(hub, { caller, reason }, async (tx) => {
    await requireTeams(tx, input.teamRoles ?? []);
    const { before, admins } = await lockForChange(tx, target);
    if (before.user.source === 'oidc' && !haveSameRoles(before.user, { ...before.user, ...input })) {
      throw idpManaged(username, 'its groups');
    }
    const roles = editRoles(before.user, input);
    const fields = { ...roles, disabled, displayName: input.displayName === '' ? username : input.displayName };
    const after = await stored.updateUser(tx, username, { actor: caller.actor, ifMatch }, fields);
    requireAdminLeft(admins, after, hub.options);
    if (disabled || !haveSameRoles(before.user, roles)) await endSessionsOf(tx, username);
    return { result: after.user, changes: [userChange('UserUpdated', before, after)] };
  });
}

export function deleteUser(hub: IdentityHub, caller: Caller, target: UserAtVersion, reason: string): Promise<void> {
  const { username, ifMatch } = target;
  return audited(hub, { caller, reason }, async (tx) => {
    const { before, admins } = await lockForChange(tx, target);
    const after = await stored.deleteUser(tx, username, { actor: caller.actor, ifMatch });
    requireAdminLeft(admins, after, hub.options);
    await endSessionsOf(tx, username);
    return { result: undefined, changes: [{ ...userChange('UserDeleted', before, after), after: undefined }] };
  });
}

export async function resetPassword(
  hub: IdentityHub,
  caller: Caller,
  username: string,
  { password: given, reason }: PasswordReset,
): Promise<PasswordResetResult> {
  const password = given ?? generatePassword();
  requireAcceptablePassword(password);
  if ((await getUser(hub.db, username)).source === 'oidc') throw idpManaged(username, 'the password');
  requirePasswordSignIn(hub, username);
  const fields = { passwordHash: await hashPassword(hub, password), mustChangePassword: true };

  return audited(hub, { caller, reason }, async (tx) => {
    const before = existing(await stored.lockAccount(tx, { username }), username);
    const after = await stored.updateUser(tx, username, { actor: caller.actor, ifMatch: ANY_VERSION }, fields);
    await endSessionsOf(tx, username);
    return {
      result: { temporaryPassword: given === undefined ? password : undefined, mustChangePassword: true },
      changes: [userChange('PasswordReset', before, after)],
    };
  });
}

/** Call it after deleting the team. The users' sessions lose their roles there at once. */
export async function dropTeamRoles(tx: Transaction, { actor }: Caller, team: string): Promise<Change[]> {
  const changes: Change[] = [];
  for (const before of await stored.lockMembersOf(tx, team)) {
    const { username, role, scope, teamRoles } = before.user;
    const kept = normalizeRoles({ role, scope, teamRoles: teamRoles.filter((binding) => binding.team !== team) });
    const after = await stored.updateUser(tx, username, { actor, ifMatch: ANY_VERSION }, kept);
    changes.push(userChange('UserUpdated', before, after));
  }
  return changes;
}

export function userChange(action: Change['action'], before: Account | undefined, after: Account): Change {
  const { user } = after;
  const hiddenOf = ({ passwordHash, issuer, subject }: Account): object => ({
    password: passwordHash,
    issuer,
    subject,
  });
  const redacted = before && redactedChanges(hiddenOf(before), hiddenOf(after));
  const target = { type: 'user', id: user.username, name: user.displayName } as const;
  return { action, target, version: user.version, before: before?.user, after: { ...user, ...redacted } };
}

async function lockForChange(
  tx: Transaction,
  { username, ifMatch }: UserAtVersion,
): Promise<{ before: Account; admins: Account[] }> {
  const locked = await stored.lockWithAdmins(tx, username);
  const before = existing(
    locked.find(({ user }) => user.username === username),
    username,
  );
  requireVersion(ifMatch, before.user.version);
  return { before, admins: locked.filter(({ user }) => user.role === 'admin') };
}

function existing(account: Account | undefined, username: string): Account {
  if (account && !account.user.deletedAt) return account;
  throw new Problem(404, 'not_found', `There is no user ${username}. GET /v1/admin/users lists them.`);
}

async function requireTeams(tx: Transaction, teamRoles: readonly TeamRole[]): Promise<void> {
  const wanted = teamRoles.map(({ team }) => team);
  const found = await holdTeams(tx, wanted);
  const unknown = wanted.find((team) => !found.includes(team));
  if (unknown) throw new Problem(400, 'unknown_team', `There is no team ${unknown}. Create it first.`);
}

function requirePasswordSignIn({ options }: IdentityHub, username: string): void {
  if (mayHavePassword(username, options)) return;
  const message = `The hub runs with --disable-local-sign-in, so only ${BREAK_GLASS_USER} has a password.`;
  throw new Problem(409, 'local_sign_in_disabled', message);
}
