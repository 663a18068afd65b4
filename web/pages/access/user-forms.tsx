import { useState, type ReactNode } from 'react';
import { isSameJson } from '../../../domain/kubernetes/json.ts';
import type { User } from '../../../generated/models.ts';
import { call, Checkbox, Notice, TextField, useDraft, useMe, WriteForm, type Write } from '../../kit/index.ts';
import { RoleFields, rolesOf, type RolesDraft } from './role-fields.tsx';
import { ShownOnce } from './shown-once.tsx';

const PASSWORD = { label: 'Password', type: 'password', autoComplete: 'new-password' };

export function NewUserForm(): ReactNode {
  const { draft, bind } = useDraft({ username: '', displayName: '', password: '', mustChangePassword: true });
  const roles = useDraft<RolesDraft>({ role: 'viewer', teamRoles: [] });
  return (
    <WriteForm
      submit="Add the user"
      done={`${draft.username} can sign in now.`}
      onSubmit={({ reason }) => call('createUser', { body: { ...draft, ...rolesOf(roles.draft), reason } })}
    >
      <div className="fields">
        <TextField label="Username" required codes={['already_exists']} {...bind('username')} />
        <TextField label="Full name" {...bind('displayName')} />
      </div>
      <TextField {...PASSWORD} required hint="At least 8 characters." {...bind('password')} />
      <Checkbox label="It must be changed at the first sign-in" {...bind('mustChangePassword')} />
      <RoleFields form={roles} />
    </WriteForm>
  );
}

export function UserForm({ user }: { user: User }): ReactNode {
  const { username, displayName, disabled, role, scope, teamRoles = [], source } = user;
  const { draft, bind } = useDraft({ displayName, disabled });
  const held: RolesDraft = { role: scope === 'teams' ? undefined : role, teamRoles };
  const roles = useDraft(held);
  const isMe = useMe().user?.username === username;
  const save = ({ reason, version }: Write): Promise<unknown> => {
    // A user whose only team was deleted holds no role, and can be renamed or disabled all the same.
    const changesRoles = source !== 'oidc' && !isSameJson(roles.draft, held);
    const body = { ...draft, ...(changesRoles && rolesOf(roles.draft)), reason };
    return call('updateUser', { path: { username }, version, body });
  };
  return (
    <WriteForm submit="Save" done="The user is saved." version={user.version} onSubmit={save}>
      {isMe && <Notice tone="warn">This is you. Changing your roles signs you out.</Notice>}
      <TextField label="Full name" {...bind('displayName')} />
      {source === 'oidc' ? (
        <p>The groups at the identity provider set this user's roles.</p>
      ) : (
        <RoleFields form={roles} />
      )}
      <Checkbox
        label="Disabled"
        hint="Disabling a user, or changing a role, ends the user's sessions."
        {...bind('disabled')}
      />
    </WriteForm>
  );
}

export function ResetForm({ username }: { username: string }): ReactNode {
  const [password, setPassword] = useState<string>();
  if (password) {
    return (
      <ShownOnce label="Temporary password" secret={password}>
        {username} must change it at the next sign-in.
      </ShownOnce>
    );
  }
  const reset = async ({ reason }: Write): Promise<void> =>
    setPassword((await call('resetUserPassword', { path: { username }, body: { reason } })).temporaryPassword);
  return (
    <WriteForm submit="Reset the password" staysOpen onSubmit={reset}>
      <p>The hub makes up a temporary password and shows it once. The user's sessions end, and a lock is lifted.</p>
    </WriteForm>
  );
}
