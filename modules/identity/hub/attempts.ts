// The counts are in the database, so more replicas do not mean more guesses. An attempt is counted before its password
// is checked, so guesses sent at once gain nothing, and a name that is nobody's is counted like any other.
import { createHmac } from 'node:crypto';
import { countAttempt, forgetAttempts, isFamiliar } from '../../../db/identity/attempts.ts';
import { noteLockout } from '../../../db/identity/users.ts';
import { RateLimited } from '../../../platform/domain/problem.ts';
import { ATTEMPTS, GUESSES } from '../domain/limits.ts';
import type { IdentityHub } from './context.ts';

export interface Guess {
  username: string;
  /** The counts are for one password, so a reset lifts them. */
  passwordHash: string | undefined;
  /** A network, a browser or a session. */
  guesser: string;
}

export async function limitAttempts(hub: IdentityHub, source: string): Promise<void> {
  const allowed = hub.options.attemptsPerAddress ?? ATTEMPTS.perAddress;
  const { count, remaining } = await countAttempt(hub.db, keyOf(hub, source), ATTEMPTS.window);
  if (count <= allowed) return;
  throw new RateLimited(`There were over ${allowed} attempts from this address in a minute.`, remaining);
}

export async function limitGuesses(hub: IdentityHub, guess: Guess): Promise<void> {
  const { count, remaining } = await countAttempt(hub.db, keyOfGuesser(hub, guess), GUESSES.window);
  if (count <= GUESSES.perGuesser) return;
  throw new RateLimited(`There were ${GUESSES.perGuesser} wrong passwords for this name from here.`, remaining);
}

export function forgetGuesses(hub: IdentityHub, guess: Guess): Promise<void> {
  return forgetAttempts(hub.db, keyOfGuesser(hub, guess));
}

/** Bounds the guesses of many networks together. Those where the user has signed in before are not held to it. */
export async function admitsNetwork(hub: IdentityHub, { username, passwordHash, guesser }: Guess): Promise<boolean> {
  if (await isFamiliar(hub.db, username, guesser)) return true;
  const { count, remaining } = await countAttempt(hub.db, keyOf(hub, username, passwordHash), GUESSES.window);
  if (count === GUESSES.fromNewNetworks) await noteLockout(hub.db, username, remaining);
  return count <= GUESSES.fromNewNetworks;
}

function keyOfGuesser(hub: IdentityHub, { username, passwordHash, guesser }: Guess): string {
  return keyOf(hub, username, passwordHash, guesser);
}

/** Not stored as it is, since people do type their password into the field for the name. */
function keyOf({ pageKey }: IdentityHub, ...subject: (string | undefined)[]): string {
  return createHmac('sha256', pageKey)
    .update(`sign-in attempts by ${JSON.stringify(subject)}`)
    .digest('hex');
}
