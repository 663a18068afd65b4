import { useState, type ReactNode } from 'react';
import type { TokenInfo } from '../../../../generated/models.ts';
import {
  ACTIONS_COLUMN,
  call,
  Card,
  Code,
  DeleteButton,
  DialogButton,
  Loaded,
  Notice,
  Table,
  Time,
  useApi,
  WriteForm,
} from '../../../kit/index.ts';

/** `fresh` is the secret of one that was just made elsewhere. A secret lives in memory alone, until the page is left. */
export function AgentTokens({ cluster, fresh }: { cluster: string; fresh?: string }): ReactNode {
  const [made, setMade] = useState<string>();
  const secret = made ?? fresh;
  const create = async ({ reason }: { reason: string }): Promise<void> => {
    const body = { role: 'agent', cluster, description: `Agent of ${cluster}`, reason } as const;
    setMade((await call('createToken', { body })).value);
  };
  const creation = (
    <DialogButton small label="New token" title={`New agent token for ${cluster}`}>
      <WriteForm submit="Create" clusters={[cluster]} onSubmit={create}>
        <p>The other tokens work until they are revoked, so the agent can move to this one without a gap.</p>
      </WriteForm>
    </DialogButton>
  );
  return (
    <Card title="Agent tokens" actions={creation}>
      {secret && (
        <>
          <Notice tone="warn">Copy the token now. The hub keeps only its hash, and cannot show it again.</Notice>
          <Code label="ALLOT_AGENT_TOKEN" text={secret} />
        </>
      )}
      <Loaded read={useApi('listTokens', { query: { cluster } })}>
        {({ items }) => (
          <Table
            label="Agent tokens"
            rows={items}
            rowKey={({ id }) => id}
            empty={<p className="muted">There is none. An agent needs one to connect.</p>}
            columns={[
              { title: 'Token', cell: ({ id, description }) => `${id}: ${description}` },
              { title: 'Created', cell: ({ createdAt }) => <Time value={createdAt} /> },
              { title: 'Last used', cell: ({ lastUsedAt }) => <Time value={lastUsedAt} /> },
              { title: 'Expires', cell: ({ expiresAt }) => <Time value={expiresAt} /> },
              { ...ACTIONS_COLUMN, cell: (token) => <RevokeButton cluster={cluster} token={token} /> },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

function RevokeButton({ cluster, token: { id } }: { cluster: string; token: TokenInfo }): ReactNode {
  return (
    <DeleteButton
      verb="Revoke"
      what={`token ${id}`}
      done="The token is revoked."
      clusters={[cluster]}
      onSubmit={({ reason }) => call('revokeToken', { path: { tokenId: id }, body: { reason } })}
    >
      An agent that uses it loses the hub at once.
    </DeleteButton>
  );
}
