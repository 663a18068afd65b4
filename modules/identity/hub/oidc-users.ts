// Keeps the users of the identity provider in line with what it says about them.
import type { Transaction } from '../../../db/database.ts';
import { endSessionsOf } from '../../../db/identity/sessions.ts';
import { holdTeams, insertUser, lockAccount, updateUser, type UserFields } from '../../../db/identity/users.ts';
import { ANY_VERSION } from '../../../db/versioned.ts';
import type { Actor } from '../../../generated/models.ts';
import { haveSameRoles, type Roles } from '../../../platform/domain/roles.ts';
import { rolesOf, SignInFailure, type Identity, type RoleRules } from '../domain/identity.ts';
import type { Account } from '../domain/users.ts';
import { recordChange } from './audited.ts';
import type { IdentityHub } from './context.ts';
import { userChange } from './users.ts';

const actor: Actor = { type: 'system', name: 'oidc' };

type Person = Identity & { issuer: string; subject: string };

/** A team that a mapping names and that does not exist gives no role. */
export async function holdRoles(tx: Transaction, groups: string[], rules: RoleRules): Promise<Roles | undefined> {
  const named = rules.mappings.flatMap(({ group, teams = [] }) => (groups.includes(group) ? teams : []));
  return rolesOf(groups, rules, await holdTeams(tx, named));
}

/** Returns the person's username, with the user locked. The subject says who someone is: addresses change hands. */
export async function provisionUser(hub: IdentityHub, tx: Transaction, person: Person, roles: Roles): Promise<string> {
  const { issuer, subject, email, displayName } = person;
  const fields = { ...roles, issuer, subject, email };
  const created = await insertUser(tx, actor, { ...fields, username: email, displayName, createdBy: actor.name });
  if (created) {
    await recordChange(hub, tx, { ...userChange('UserCreated', undefined, created), actor, reason: 'First sign-in' });
    return email;
  }
  const account = (await lockAccount(tx, { issuer, subject })) ?? (await lockAtFormerProvider(tx, person));
  const { username, disabled, deletedAt, suspendedAt } = account.user;
  if (disabled || deletedAt) throw new SignInFailure('oidc_denied', `The user ${username} is disabled or deleted.`);
  if (suspendedAt) throw new SignInFailure('oidc_suspended', `The user ${username} awaits review after a restore.`);
  await followProvider(hub, tx, account, fields);
  return username;
}

/** For a user that the transaction has locked. Writes nothing when nothing differs. */
export async function followProvider(
  hub: IdentityHub,
  tx: Transaction,
  before: Account,
  fields: Roles & UserFields,
): Promise<void> {
  const { user } = before;
  const { email = user.email, issuer = before.issuer } = fields;
  if (haveSameRoles(user, fields) && email === user.email && issuer === before.issuer) return;
  const after = await updateUser(tx, user.username, { actor, ifMatch: ANY_VERSION }, fields);
  const reason = 'Changed at the identity provider';
  await recordChange(hub, tx, { ...userChange('UserUpdated', before, after), actor, reason });
}

/** After a move to another provider, subjects are new and only the address tells who is who. */
async function lockAtFormerProvider(tx: Transaction, { email, issuer }: Person): Promise<Account> {
  const account = await lockAccount(tx, { username: email });
  if (account?.issuer === undefined || account.issuer === issuer) {
    throw new SignInFailure('oidc_conflict', `The name ${email} belongs to a local user or to another subject.`);
  }
  await endSessionsOf(tx, email);
  return account;
}
