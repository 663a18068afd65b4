import { Problem } from '../../../../platform/domain/problem.ts';
import { hashToken } from '../../../identity/hub/tokens.ts';
import { FORWARDED_HEADER } from '../../adapters/tunnels/peer.ts';
import { findDeviceIdentity, tokenRevoked, type DeviceIdentity } from '../authentication.ts';
import type { LeasesHub } from '../context.ts';
import type { Callers } from './contract.ts';
import type { Wire } from './wire.ts';

const KINDS = { clients: 'Client', exporters: 'Exporter' } as const;

export interface Admission {
  caller: Callers[keyof Callers];
  /** The caller, when that is a Client or an Exporter. */
  identity?: DeviceIdentity;
}

/** Finds out who is calling, and refuses unless the RPC is for them. */
export async function admit({ db }: LeasesHub, allow: keyof Callers, wire: Wire): Promise<Admission> {
  if (allow === 'anyone') return { caller: undefined };
  const token = /^Bearer +(\S+)$/i.exec(wire.header('authorization') ?? '')?.[1];
  if (!token) throw new Problem(401, 'unauthorized', 'Send a token in the header "authorization: Bearer <token>".');
  if (allow === 'ticket') return { caller: { token, isForwarded: wire.header(FORWARDED_HEADER) !== undefined } };

  const identity = await findDeviceIdentity(db, hashToken(token));
  if (!identity) throw tokenRevoked();
  requireClaimed(identity, wire);
  if (KINDS[identity.kind] !== allow) {
    throw new Problem(403, 'role_forbidden', `This call is for ${allow}s, and not for ${KINDS[identity.kind]}s.`);
  }
  return { caller: identity, identity };
}

/** The token alone says who calls. Headers that name another are the sign of a mixed-up config file. */
function requireClaimed({ kind, namespace, name }: DeviceIdentity, wire: Wire): void {
  const actual = { 'jumpstarter-kind': KINDS[kind], 'jumpstarter-namespace': namespace, 'jumpstarter-name': name };
  for (const [header, value] of Object.entries(actual)) {
    const claimed = wire.header(header);
    if (!claimed) throw new Problem(400, 'invalid_request', `Send the header "${header}: ${value}" with this token.`);
    if (claimed === value) continue;
    const owner = `The token belongs to the ${KINDS[kind]} ${name} in the namespace ${namespace}`;
    throw new Problem(403, 'identity_mismatch', `${owner}, but ${header} says ${claimed}. Check the config file.`);
  }
}
