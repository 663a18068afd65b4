import type { Metadata } from '@grpc/grpc-js';
import { FORWARDED_HEADER } from '../../adapters/tunnels/peer.ts';
import { Problem } from '../../domain/problem.ts';
import type { Callers } from '../../handlers/grpc/contract.ts';

export function admit(allow: keyof Callers, metadata: Metadata): Promise<Callers[keyof Callers]> {
  if (allow === 'anyone') return Promise.resolve(undefined);
  const token = /^Bearer +(\S+)$/i.exec(String(metadata.get('authorization')[0]))?.[1];
  if (!token) throw new Problem(401, 'unauthorized', 'Send the token as `authorization: Bearer <token>`.');
  return Promise.resolve({ token, isForwarded: metadata.get(FORWARDED_HEADER).length > 0 });
}
