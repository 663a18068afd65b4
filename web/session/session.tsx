import type { ReactNode } from 'react';
import { Navigate, useLocation } from 'react-router';
import { call, hasCode } from '../api/client.ts';
import { useApi } from '../api/queries.ts';
import { ROOT } from '../api/root.ts';
import { ActionButton } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { Failure, Loading } from '../kit/states.tsx';
import { MeContext } from './access.ts';
import { Doorway } from './doorway.tsx';
import { PasswordForm } from './password-form.tsx';
import { SignInForm } from './sign-in-form.tsx';

/** Shows its children to a user who is signed in and has a password of their own. */
export function Session({ children }: { children: ReactNode }): ReactNode {
  const { data: me, error, refetch } = useApi('getMe');
  const { pathname, search } = useLocation();
  const here = pathname + search;
  const isSignedOut = hasCode(error, 'unauthorized', 'invalid_token', 'credential_suspended');

  if (!me) {
    if (isSignedOut) return <Navigate replace to={`/login?next=${encodeURIComponent(here)}`} />;
    if (!error) return <Loading />;
    return (
      <Doorway title="The console cannot start">
        <Failure error={error} retry={refetch} />
      </Doorway>
    );
  }
  return (
    <MeContext value={me} key={me.user?.username}>
      {me.user?.mustChangePassword ? (
        <Doorway title="Choose a new password">
          <p className="muted">The one that you signed in with is temporary.</p>
          <PasswordForm />
          <SignOutButton />
        </Doorway>
      ) : (
        children
      )}
      {/* Over the page, so that whatever was being typed is still there afterwards. */}
      {isSignedOut && (
        <Dialog title="Your session has ended">
          <SignInForm next={here} username={me.user?.username} />
        </Dialog>
      )}
    </MeContext>
  );
}

export function SignOutButton(): ReactNode {
  const signOut = async (): Promise<void> => {
    await call('logout');
    // A new document, so that nothing of this user stays in memory.
    location.assign(`${ROOT}/login`);
  };
  return (
    <ActionButton variant="quiet" small refreshes={false} action={signOut}>
      Sign out
    </ActionButton>
  );
}
