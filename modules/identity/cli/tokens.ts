import { TokenRole, type TokenInfo } from '../../../generated/models.ts';
import { bodyOf } from '../../../platform/adapters/hub/client.ts';
import { UsageError } from '../../../platform/cli/arguments.ts';
import { withHub } from '../../../platform/cli/connection.ts';
import { deadlineOf, type DeadlineFlags, type ReadFlags, type WriteFlags } from '../../../platform/cli/options.ts';
import { remark, shortTime, show, tableOr } from '../../../platform/cli/output.ts';

export interface ListFlags extends ReadFlags {
  cluster?: string;
  all?: boolean;
}

export interface CreateFlags extends WriteFlags, DeadlineFlags {
  role: TokenRole;
  cluster?: string;
  namespace?: string;
  description?: string;
  neverExpires?: boolean;
}

const COLUMNS = ['Id', 'Role', 'Limited to', 'Created', 'Last used', 'Expiry', 'Description'].map((title) => ({
  title,
}));
const LONGEST_DESCRIPTION = 256;

export function list(flags: ListFlags): Promise<void> {
  return withHub(flags, async (hub) => {
    const query = { cluster: flags.cluster, includeRevoked: flags.all };
    const tokens = await bodyOf(hub.GET('/v1/admin/tokens', { params: { query } }));
    await show(flags, tokens, () => tableOr('No tokens.', COLUMNS, tokens.items.map(rowOf)));
  });
}

function rowOf(token: TokenInfo): string[] {
  const { id, role, cluster, namespace, createdAt, lastUsedAt, description } = token;
  return [
    id,
    role,
    cluster ?? namespace ?? '-',
    shortTime(createdAt),
    lastUsedAt ? shortTime(lastUsedAt) : 'never',
    endOf(token),
    description,
  ];
}

function endOf({ revokedAt, suspendedAt, expiresAt }: TokenInfo): string {
  if (revokedAt) return `revoked ${shortTime(revokedAt)}`;
  if (suspendedAt) return `suspended ${shortTime(suspendedAt)}`;
  if (!expiresAt) return 'never';
  return `${Date.parse(expiresAt) <= Date.now() ? 'expired ' : ''}${shortTime(expiresAt)}`;
}

export function create(flags: CreateFlags): Promise<void> {
  const { role, cluster, namespace, neverExpires, reason } = flags;
  if ((role === 'agent') !== (cluster !== undefined)) {
    throw new UsageError('An agent token needs --cluster, and no other token takes it.');
  }
  if ((role === 'coordination') !== (namespace !== undefined)) {
    throw new UsageError('A coordination token needs --namespace, and no other token takes it.');
  }
  const description = flags.description ?? Array.from(reason).slice(0, LONGEST_DESCRIPTION).join('');
  return withHub(flags, async (hub) => {
    const body = { role, cluster, namespace, description, expiresAt: deadlineOf(flags), neverExpires, reason };
    const created = await bodyOf(hub.POST('/v1/admin/tokens', { body }));
    const { id, expiresAt } = created.token;
    const end = expiresAt ? `, which expires at ${expiresAt}` : '';
    remark(`Created the ${role} token ${id}${end}. It is shown only this once:`);
    await show(flags, created, () => [created.value]);
  });
}

export function revoke(tokenId: string, flags: WriteFlags): Promise<void> {
  // Someone may paste the token itself, which must not end up in a URL and so in logs.
  if (!/^\d+$/.test(tokenId)) throw new UsageError('Give the id of the token, a number that "allot tokens" lists.');
  return withHub(flags, async (hub) => {
    const request = { params: { path: { tokenId } }, body: { reason: flags.reason } };
    const token = await bodyOf(hub.DELETE('/v1/admin/tokens/{tokenId}', request));
    await show(flags, token, () => [`Revoked the ${token.role} token ${token.id} (${token.description}).`]);
  });
}
