import { useState, type ReactNode } from 'react';
import type { User } from '../../../../generated/models.ts';
import {
  call,
  Checkbox,
  Notice,
  TextField,
  useDraft,
  useEdit,
  useMe,
  WriteForm,
  type Write,
} from '../../../kit/index.ts';
import { byTeam, RoleFields, rolesOf, type RolesDraft } from './role-fields.tsx';
import { ShownOnce } from './shown-once.tsx';

const PASSWORD = { label: 'Password', type: 'password', autoComplete: 'new-password' };

export function NewUserForm(): ReactNode {
  const { draft, bind } = useDraft({ username: '', displayName: '', password: '', mustChangePassword: true });
  const roles = useDraft<RolesDraft>({ role: undefined, teamRoles: {} });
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
  const { username, displayName, disabled, role, scope, teamRoles = [], source, mustChangePassword } = user;
  const values = { displayName, disabled, role: scope === 'teams' ? undefined : role, teamRoles: byTeam(teamRoles) };
  const edit = useEdit(values, user.version, { shown: { ...values, mustChangePassword } });
  const { draft, changes, bind } = edit;
  const isMe = useMe().user?.username === username;
  const save = ({ reason, version }: Write): Promise<unknown> => {
    // A user whose only team was deleted holds no role, and can be renamed or disabled all the same.
    const roles = 'role' in changes || 'teamRoles' in changes ? rolesOf(draft) : {};
    const body = { displayName: changes.displayName, disabled: changes.disabled, ...roles, reason };
    return call('updateUser', { path: { username }, version, body });
  };
  return (
    <WriteForm submit="Save" done="The user is saved." edit={edit} onSubmit={save}>
      {isMe && <Notice tone="warn">This is you. Changing your roles signs you out.</Notice>}
      <TextField label="Full name" {...bind('displayName')} />
      {source === 'oidc' ? (
        <p>The groups at the identity provider set this user's roles.</p>
      ) : (
        <RoleFields form={edit} />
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
