import { Problem } from '../../../platform/domain/problem.ts';

/** Only for a caller who has shown the credential. */
export function suspended(what: 'token' | 'user'): Problem {
  const message =
    `The ${what} is suspended, because the hub was restored from a backup. ` +
    'An admin can review and reinstate it, with "allot suspended" or on the Access page.';
  return new Problem(401, 'credential_suspended', message);
}
