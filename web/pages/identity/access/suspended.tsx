import type { ReactNode } from 'react';
import type { Reinstatement, SuspendedCredential } from '../../../../generated/models.ts';
import {
  ACTIONS_COLUMN,
  Badge,
  call,
  Card,
  DeleteButton,
  DialogButton,
  Notice,
  Table,
  useApi,
  WriteForm,
  type Column,
} from '../../../kit/index.ts';

const COLUMNS: Column<SuspendedCredential>[] = [
  {
    title: 'Credential',
    cell: ({ id, name, description }) => (
      <span className="anywhere">
        <strong>{description || name}</strong>
        <span className="sub">{id}</span>
      </span>
    ),
  },
  { title: 'Role', cell: ({ kind, role = kind }) => <Badge tone="info">{role}</Badge> },
  {
    ...ACTIONS_COLUMN,
    cell: ({ id, kind, name }) => (
      <>
        <DialogButton small variant="quiet" label="Reinstate" title={`Reinstate ${id}`}>
          <ReinstateForm which={{ ids: [id] }}>It works again at once.</ReinstateForm>
        </DialogButton>
        {kind === 'token' && (
          <DeleteButton
            verb="Revoke"
            what={id}
            done="The token is revoked."
            onSubmit={({ reason }) => call('revokeToken', { path: { tokenId: name }, body: { reason } })}
          >
            It will never work again. This cannot be undone.
          </DeleteButton>
        )}
      </>
    ),
  },
];

/** The review after a restore. Nothing while no credential awaits one. */
export function Suspended(): ReactNode {
  const items = useApi('listSuspendedCredentials').data?.items;
  if (!items?.length) return null;
  const reinstateAll = (
    <DialogButton label="Reinstate all">
      <ReinstateForm which={{ all: true }}>
        Every token and user in the list works again, also any that was revoked after the backup.
      </ReinstateForm>
    </DialogButton>
  );
  return (
    <>
      <Notice tone="warn" action={reinstateAll}>
        The hub was restored from a backup, which does not know what was revoked after it. These are suspended. Revoke
        the tokens, disable or reset the users, and replace the lab tokens that must not come back. Then reinstate the
        rest.
      </Notice>
      <Card>
        <Table label="Suspended credentials" rows={items} rowKey={({ id }) => id} columns={COLUMNS} />
      </Card>
    </>
  );
}

function ReinstateForm({ which, children }: { which: Omit<Reinstatement, 'reason'>; children: ReactNode }): ReactNode {
  return (
    <WriteForm
      submit="Reinstate"
      done="Reinstated."
      onSubmit={({ reason }) => call('reinstateCredentials', { body: { ...which, reason } })}
    >
      <p>{children}</p>
    </WriteForm>
  );
}
