import { useState, type ReactNode } from 'react';
import { TokenRole, type TokenCreate, type TokenCreated } from '../../../../generated/models.ts';
import { ADMIN_TOKEN_LIFETIME } from '../../../../modules/identity/domain/limits.ts';
import { DAY } from '../../../../platform/domain/time.ts';
import {
  call,
  Checkbox,
  DateTimeField,
  SelectField,
  TextField,
  Time,
  useDraft,
  WriteForm,
  type Write,
} from '../../../kit/index.ts';
import { useClusterNames } from '../../shared/cluster-names.ts';
import { TOKEN_RIGHTS } from './roles.ts';
import { ShownOnce } from './shown-once.tsx';

export function TokenForm(): ReactNode {
  const { draft, bind, set } = useDraft<Omit<TokenCreate, 'reason'>>({ role: 'ui', description: '' });
  const clusters = useClusterNames();
  const [created, setCreated] = useState<TokenCreated>();
  if (created) {
    const { expiresAt } = created.token;
    return (
      <ShownOnce label="Token" secret={created.value}>
        The hub keeps only its hash.{' '}
        {expiresAt ? (
          <>
            It expires <Time value={expiresAt} />.
          </>
        ) : (
          'It works until it is revoked.'
        )}
      </ShownOnce>
    );
  }
  const create = async ({ reason }: Write): Promise<void> =>
    setCreated(await call('createToken', { body: { ...draft, reason } }));
  const isAdmin = draft.role === 'admin';
  return (
    <WriteForm submit="Create the token" staysOpen clusters={draft.cluster ? [draft.cluster] : []} onSubmit={create}>
      <TextField label="Description" required hint="What will use it." {...bind('description')} />
      <SelectField
        label="Role"
        options={TokenRole}
        hint={TOKEN_RIGHTS[draft.role]}
        {...bind('role')}
        onChange={(role) => set({ role, cluster: undefined, namespace: undefined, neverExpires: undefined })}
      />
      {draft.role === 'agent' && (
        <SelectField
          label="Cluster"
          required
          options={clusters}
          blank="Choose one"
          codes={['unknown_cluster']}
          {...bind('cluster')}
        />
      )}
      {draft.role === 'coordination' && <TextField label="Namespace" required {...bind('namespace')} />}
      {!draft.neverExpires && (
        <DateTimeField
          label="Expiry"
          hint={`Without one, it works ${isAdmin ? `for ${ADMIN_TOKEN_LIFETIME / DAY} days` : 'until it is revoked'}.`}
          codes={['invalid_expiry']}
          {...bind('expiresAt')}
        />
      )}
      {isAdmin && (
        <Checkbox
          label="Never expires"
          {...bind('neverExpires')}
          onChange={(neverExpires) => set({ neverExpires, expiresAt: undefined })}
        />
      )}
    </WriteForm>
  );
}
