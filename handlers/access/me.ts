import { UserRole } from '../../generated/models.ts';
import type { Reply, Request } from '../contract.ts';

export function getMe({ caller }: Request<'getMe'>): Reply<'getMe'> {
  const role = UserRole.findLast((candidate) => caller.grants.includes(candidate)) ?? 'viewer';
  const scope = caller.scope.teams === 'all' ? 'fleet' : 'teams';
  return { status: 200, body: { authMethod: 'token', role, tokenId: caller.tokenId, scope } };
}
