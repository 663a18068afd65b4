import type { ReactNode } from 'react';
import type { TokenInfo } from '../../../../generated/models.ts';
import { parseTime } from '../../../../platform/domain/time.ts';
import {
  ACTIONS_COLUMN,
  Badge,
  call,
  Card,
  DeleteButton,
  DialogButton,
  Empty,
  Loaded,
  Segments,
  Table,
  Time,
  useApi,
  useNow,
  useUrlState,
  type Column,
} from '../../../kit/index.ts';
import { ClusterFilter } from '../../shared/filters.tsx';
import { TOKEN_RIGHTS } from './roles.ts';
import { TokenForm } from './token-form.tsx';

const VIEWS = [
  { value: 'current', label: 'Current' },
  { value: 'all', label: 'With revoked' },
];

const COLUMNS: Column<TokenInfo>[] = [
  {
    title: 'Token',
    sortBy: ({ description }) => description,
    cell: ({ id, description }) => (
      <span className="anywhere">
        <strong>{description}</strong>
        <span className="sub">token:{id}</span>
      </span>
    ),
  },
  {
    title: 'Role',
    sortBy: ({ role }) => role,
    cell: ({ role, cluster, namespace }) => (
      <>
        <Badge tone="info" title={TOKEN_RIGHTS[role]}>
          {role}
        </Badge>{' '}
        {cluster ?? namespace}
      </>
    ),
  },
  {
    title: 'Created',
    sortBy: ({ createdAt }) => createdAt,
    cell: ({ createdAt, createdBy }) => (
      <>
        <Time value={createdAt} />
        <span className="sub">{createdBy ? `by ${createdBy}` : 'at start-up'}</span>
      </>
    ),
  },
  {
    title: 'Last used',
    sortBy: ({ lastUsedAt = '' }) => lastUsedAt,
    cell: ({ lastUsedAt }) => <Time value={lastUsedAt} />,
  },
  { title: 'Expires', cell: (token) => <End token={token} /> },
  {
    ...ACTIONS_COLUMN,
    cell: ({ id, description, cluster, revokedAt }) =>
      !revokedAt && (
        <DeleteButton
          verb="Revoke"
          what={description || `token:${id}`}
          done="The token is revoked."
          clusters={cluster ? [cluster] : []}
          onSubmit={({ reason }) => call('revokeToken', { path: { tokenId: id }, body: { reason } })}
        >
          Whatever uses this token is refused at once. This cannot be undone.
        </DeleteButton>
      ),
  },
];

export function Tokens(): ReactNode {
  const url = useUrlState();
  const query = { cluster: url.get('cluster'), includeRevoked: url.get('tokens') === 'all' };
  const tokens = useApi('listTokens', { query }, { keepPrevious: true });
  return (
    <>
      <div className="row">
        <ClusterFilter />
        <Segments
          label="Tokens shown"
          options={VIEWS}
          value={query.includeRevoked ? 'all' : 'current'}
          onChange={(view) => url.set({ tokens: view === 'all' ? view : undefined })}
        />
        <span className="push">
          <DialogButton variant="primary" label="Create a token">
            <TokenForm />
          </DialogButton>
        </span>
      </div>
      <Card>
        <Loaded read={tokens}>
          {({ items }) => (
            <Table
              label="API tokens"
              rows={items}
              rowKey={({ id }) => id}
              empty={<Empty title="No tokens">Create one for an agent, a script or the command line.</Empty>}
              columns={COLUMNS}
            />
          )}
        </Loaded>
      </Card>
    </>
  );
}

function End({ token: { revokedAt, suspendedAt, expiresAt } }: { token: TokenInfo }): ReactNode {
  const now = useNow();
  if (suspendedAt) return <Badge tone="warn">Suspended</Badge>;
  if (!revokedAt && (!expiresAt || parseTime(expiresAt) > now)) return <Time value={expiresAt} />;
  return (
    <>
      {revokedAt ? <Badge>Revoked</Badge> : <Badge tone="warn">Expired</Badge>} <Time value={revokedAt ?? expiresAt} />
    </>
  );
}
