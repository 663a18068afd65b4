import type { ReactNode } from 'react';
import { useNavigate, useSearchParams } from 'react-router';
import { localPathOr } from '../../modules/identity/domain/identity.ts';
import { Notice } from '../kit/states.tsx';
import { Doorway } from './doorway.tsx';
import { SignInForm } from './sign-in-form.tsx';

const FAILED = "Signing in through the identity provider failed. The hub's log has the cause.";
const OIDC_FAILURES = new Map([
  ['oidc_expired', 'That sign-in took too long, or its link was used before. Try again.'],
  ['oidc_denied', 'Your account has no access to Allot. Ask an admin to map one of your groups to a role.'],
  ['oidc_conflict', 'Another user already has your name. Ask an admin to sort that out.'],
  [
    'oidc_groups_overage',
    'You are in more groups than the identity provider will list, so your role is unknown. Ask an admin to have it send fewer.',
  ],
  ['oidc_suspended', 'Allot was restored from a backup. Ask an admin to reinstate your account.'],
  ['oidc_unavailable', 'The identity provider cannot be reached. Try again shortly.'],
]);

export function Login(): ReactNode {
  const [query] = useSearchParams();
  const navigate = useNavigate();
  const next = localPathOr('/', query.get('next') ?? '');
  const failure = query.get('error');
  return (
    <Doorway title="Sign in">
      {failure && <Notice tone="bad">{OIDC_FAILURES.get(failure) ?? FAILED}</Notice>}
      <SignInForm next={next} onSignedIn={() => void navigate(next, { replace: true })} />
    </Doorway>
  );
}
