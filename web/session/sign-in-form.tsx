import type { ReactNode } from 'react';
import type { Me } from '../../generated/models.ts';
import { cache, call, ME } from '../api/client.ts';
import { useApi } from '../api/queries.ts';
import { useDraft } from '../kit/draft.ts';
import { TextField } from '../kit/fields.tsx';
import { Form } from '../kit/form.tsx';

interface Props {
  /** Where the identity provider's sign-in returns to. */
  next: string;
  username?: string;
  onSignedIn?: () => void;
}

export function SignInForm({ next, username = '', onSignedIn }: Props): ReactNode {
  const providers = useApi('getAuthProviders').data;
  const { draft, bind } = useDraft({ username, password: '' });

  const signIn = async (): Promise<void> => {
    const me = await call('login', { body: draft });
    if (me.user?.username !== cache.getQueryData<Me>(ME)?.user?.username) {
      cache.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== ME[0] });
    }
    cache.setQueryData(ME, me);
    onSignedIn?.();
  };

  return (
    <div className="stack sign-in">
      {providers?.oidc && (
        <>
          <a className="button primary" href={`${providers.oidc.loginURL}?next=${encodeURIComponent(next)}`}>
            Continue with {providers.oidc.name}
          </a>
          <p className="divider">{providers.local ? 'or with a password' : 'or as the user admin'}</p>
        </>
      )}
      <Form submit="Sign in" variant={providers?.oidc ? 'plain' : 'primary'} onSubmit={signIn}>
        <TextField label="Username" required autoFocus autoComplete="username" {...bind('username')} />
        <TextField label="Password" required type="password" autoComplete="current-password" {...bind('password')} />
      </Form>
    </div>
  );
}
