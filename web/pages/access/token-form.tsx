import { useState, type ReactNode } from 'react';
import { TokenRole, type TokenCreate } from '../../../generated/models.ts';
import { call, DateTimeField, SelectField, TextField, useDraft, WriteForm, type Write } from '../../kit/index.ts';
import { useClusterNames } from '../shared/cluster-names.ts';
import { TOKEN_RIGHTS } from './roles.ts';
import { ShownOnce } from './shown-once.tsx';

export function TokenForm(): ReactNode {
  const { draft, bind, set } = useDraft<Omit<TokenCreate, 'reason'>>({ role: 'ui', description: '' });
  const clusters = useClusterNames();
  const [secret, setSecret] = useState<string>();
  if (secret) {
    return (
      <ShownOnce label="Token" secret={secret}>
        The hub keeps only its hash.
      </ShownOnce>
    );
  }
  const create = async ({ reason }: Write): Promise<void> =>
    setSecret((await call('createToken', { body: { ...draft, reason } })).value);
  return (
    <WriteForm submit="Create the token" staysOpen clusters={draft.cluster ? [draft.cluster] : []} onSubmit={create}>
      <TextField label="Description" required hint="What will use it." {...bind('description')} />
      <SelectField
        label="Role"
        options={TokenRole}
        hint={TOKEN_RIGHTS[draft.role]}
        {...bind('role')}
        onChange={(role) => set({ role, cluster: undefined, namespace: undefined })}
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
      <DateTimeField
        label="Expiry"
        hint="Without one, it works until it is revoked."
        codes={['invalid_expiry']}
        {...bind('expiresAt')}
      />
    </WriteForm>
  );
}
