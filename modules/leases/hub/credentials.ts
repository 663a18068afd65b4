import { randomBytes } from 'node:crypto';
import type { DeviceCredential } from '../../../generated/models.ts';
import { requireAdmin, type Caller } from '../../../platform/domain/caller.ts';
import { hashToken } from '../../identity/hub/tokens.ts';
import { requireActingAs, requireVisible } from '../domain/access.ts';
import type { Credential, Draft, LabObject } from '../domain/lab.ts';
import { find, NOUNS, objectsOf } from '../domain/objects.ts';
import type { LeasesHub } from './context.ts';

export interface TokenHolder {
  kind: 'clients' | 'exporters';
  name: string;
}

export async function issueCredential(
  hub: LeasesHub,
  caller: Caller,
  holder: TokenHolder & { namespace: string },
): Promise<DeviceCredential> {
  const { namespace, kind, name } = holder;
  const { result: token } = await hub.labs.change({ namespace, actor: caller.actor }, ({ draft, now }) => {
    requireVisible(caller, draft);
    if (kind === 'clients') requireActingAs(caller, draft, name);
    else requireAdmin(caller, "issue an exporter's token");
    return giveNewToken(hub, draft, holder, now);
  });
  return { token, ...hub.grpc };
}

/**
 * Replaces the holder's token, and returns the new one. `jmp` reads a token as a JWT without checking it, so it has that
 * shape. Its last part is simply random: the hub knows a token by its hash.
 */
export function giveNewToken({ secrets }: LeasesHub, draft: Draft, { kind, name }: TokenHolder, now: number): string {
  const holder = find(draft, kind, name);
  const claims = {
    iss: 'allot',
    aud: 'jumpstarter',
    sub: `${NOUNS[kind]}:${draft.namespace.name}:${name}:${holder.uid}`,
    iat: Math.floor(now),
  };
  const parts = [{ alg: 'HS256', typ: 'JWT' }, claims].map((part) => Buffer.from(JSON.stringify(part)));
  const token = [...parts, randomBytes(32)].map((part) => part.toString('base64url')).join('.');
  const tokenHash = hashToken(token);
  const tokenSealed = secrets.seal(token, deviceTokenContext(holder));
  objectsOf(draft, kind).set(name, { ...holder, tokenHash, tokenSealed, tokenExpiresAt: undefined });
  return token;
}

/** Undefined for a token that was imported. */
export function openToken({ secrets }: LeasesHub, holder: LabObject & Credential): string | undefined {
  return holder.tokenSealed === undefined ? undefined : secrets.open(holder.tokenSealed, deviceTokenContext(holder));
}

export function deviceTokenContext({ uid }: Pick<LabObject, 'uid'>): string {
  return `device token ${uid}`;
}
