import type { Db } from '../../../db/database.ts';
import { findTokenOwner, type TokenOwner } from '../../../db/leases/objects.ts';
import { NOTHING, type Caller } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { suspended } from '../../identity/domain/users.ts';
import type { Credential, Lab, LabObject } from '../domain/lab.ts';

/** A Client or an Exporter that has shown its token. */
export interface DeviceIdentity extends Omit<TokenOwner, 'hasExpired' | 'isSuspended'> {
  tokenHash: string;
}

export async function findDeviceIdentity(db: Db, tokenHash: string): Promise<DeviceIdentity | undefined> {
  const owner = await findTokenOwner(db, tokenHash);
  if (!owner) return undefined;
  const { hasExpired, isSuspended, ...identity } = owner;
  if (hasExpired) throw new Problem(401, 'invalid_token', 'The token has run out. Ask an admin for a new one.');
  if (isSuspended) throw suspended('token');
  return { ...identity, tokenHash };
}

export async function findClientCaller(db: Db, sha256: string): Promise<Caller | undefined> {
  const identity = await findDeviceIdentity(db, sha256);
  return identity?.kind === 'clients' ? callerOf(identity) : undefined;
}

/** An exporter's caller has no grant: it names the exporter in the audit log. */
export function callerOf({ kind, namespace, name, uid }: DeviceIdentity): Caller {
  const isClient = kind === 'clients';
  const role = isClient ? 'client' : 'exporter';
  return {
    actor: { type: 'token', name: `${role}:${namespace}/${name}`, role },
    grants: isClient ? ['client'] : [],
    scope: NOTHING,
    client: isClient ? { namespace, name, uid } : undefined,
    namespace,
  };
}

/** False once the token has been rotated or its owner deleted. A stream checks this on every change. */
export function isCurrent(lab: Lab, { kind, name, uid, tokenHash }: DeviceIdentity): boolean {
  const owner: (LabObject & Credential) | undefined = lab[kind].get(name);
  return owner?.uid === uid && owner.tokenHash === tokenHash;
}

export function tokenRevoked(): Problem {
  return new Problem(401, 'invalid_token', 'The token is unknown or was replaced. Ask an admin for a new config file.');
}
