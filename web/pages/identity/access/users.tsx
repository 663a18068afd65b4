import type { ReactNode } from 'react';
import type { User } from '../../../../generated/models.ts';
import { mayHavePassword } from '../../../../modules/identity/domain/users.ts';
import {
  ACTIONS_COLUMN,
  Badge,
  call,
  Card,
  DeleteButton,
  DialogButton,
  Empty,
  Loaded,
  Search,
  Segments,
  Table,
  Time,
  useApi,
  useMe,
  useUrlState,
  type Column,
} from '../../../kit/index.ts';
import { NewUserForm, ResetForm, UserForm } from './user-forms.tsx';

const VIEWS = [
  { value: 'current', label: 'Current' },
  { value: 'all', label: 'With deleted' },
];

const COLUMNS: Column<User>[] = [
  {
    title: 'User',
    sortBy: ({ username }) => username,
    cell: ({ username, displayName, source }) => (
      <span className="anywhere">
        <strong>{username}</strong> {source === 'oidc' && <Badge>Identity provider</Badge>}
        {displayName !== username && <span className="sub">{displayName}</span>}
      </span>
    ),
  },
  { title: 'Roles', sortBy: ({ role }) => role, cell: (user) => <Roles user={user} /> },

  { title: 'State', cell: (user) => <State user={user} /> },
  {
    title: 'Last sign-in',
    sortBy: ({ lastLoginAt = '' }) => lastLoginAt,
    cell: ({ lastLoginAt }) => <Time value={lastLoginAt} />,
  },
  { ...ACTIONS_COLUMN, cell: (user) => !user.deletedAt && <Actions user={user} /> },
];

export function Users(): ReactNode {
  const url = useUrlState();
  const includeDeleted = url.get('users') === 'all';
  const users = useApi('listUsers', { query: { includeDeleted } }, { keepPrevious: true });
  const hasPasswords = useApi('getAuthProviders').data?.local;
  const search = url.get('user')?.toLowerCase() ?? '';
  const matches = ({ username, displayName, email, teamRoles = [] }: User): boolean =>
    [username, displayName, email, ...teamRoles.map(({ team }) => team)].some((text) =>
      text?.toLowerCase().includes(search),
    );
  return (
    <>
      <div className="row">
        <Search label="Name or team" value={url.get('user')} onChange={(user) => url.set({ user })} />
        <Segments
          label="Users shown"
          options={VIEWS}
          value={includeDeleted ? 'all' : 'current'}
          onChange={(view) => url.set({ users: view === 'all' ? view : undefined })}
        />
        <span className="push">
          {hasPasswords && (
            <DialogButton variant="primary" label="Add a user">
              <NewUserForm />
            </DialogButton>
          )}
        </span>
      </div>
      <Card>
        <Loaded read={users}>
          {({ items }) => (
            <Table
              label="Users"
              rows={items.filter(matches)}
              rowKey={({ username }) => username}
              empty={<Empty title="No user matches">Try a shorter search.</Empty>}
              columns={COLUMNS}
            />
          )}
        </Loaded>
      </Card>
    </>
  );
}

function Roles({ user: { role, scope, teamRoles = [] } }: { user: User }): ReactNode {
  return (
    <span className="badges">
      {scope !== 'teams' && <Badge tone="info">{role}</Badge>}
      {teamRoles.map((binding) => (
        <Badge key={binding.team}>
          {binding.role} of {binding.team}
        </Badge>
      ))}
    </span>
  );
}

function State({
  user: { deletedAt, disabled, suspendedAt, lockedUntil, mustChangePassword },
}: {
  user: User;
}): ReactNode {
  if (deletedAt) return <Badge>Deleted</Badge>;
  if (disabled) return <Badge>Disabled</Badge>;
  if (suspendedAt) return <Badge tone="warn">Suspended</Badge>;
  if (lockedUntil) {
    return (
      <>
        <Badge tone="bad" title="Only where the user has not signed in before">
          Locked
        </Badge>
        <span className="sub">
          Ends <Time value={lockedUntil} />
        </span>
      </>
    );
  }
  return mustChangePassword ? <Badge tone="warn">Temporary password</Badge> : <Badge tone="good">Active</Badge>;
}

function Actions({ user }: { user: User }): ReactNode {
  const { username, source } = user;
  // Deleting or resetting oneself would end the session that shows the outcome.
  const isOther = useMe().user?.username !== username;
  const localSignIn = useApi('getAuthProviders').data?.local;
  return (
    <div className="row">
      {isOther && (
        <DeleteButton
          what={username}
          done="The user is deleted."
          version={user.version}
          onSubmit={({ version, reason }) => call('deleteUser', { path: { username }, version, body: { reason } })}
        >
          The user's sessions end, and the name can never be used again. To keep someone out for a while, disable the
          user.
        </DeleteButton>
      )}
      {isOther && source !== 'oidc' && mayHavePassword(username, { localSignIn }) && (
        <DialogButton small label="Reset password" title={`Reset the password of ${username}`}>
          <ResetForm username={username} />
        </DialogButton>
      )}
      <DialogButton small label="Edit" title={`Edit ${username}`}>
        <UserForm user={user} />
      </DialogButton>
    </div>
  );
}
