// The counts are in the database, so more replicas do not mean more guesses.
import { createHmac } from 'node:crypto';
import { countAttempt } from '../../db/access/attempts.ts';
import { ATTEMPTS, networkOf, RateLimited } from '../../domain/access/limits.ts';
import type { Hub } from '../hub.ts';

export async function limitAttempts(hub: Hub, address: string, username?: string): Promise<void> {
  const perAddress = hub.options.access?.attemptsPerAddress ?? ATTEMPTS.perAddress;
  await limit(hub, `address ${networkOf(address)}`, perAddress, 'from this address');
  if (username !== undefined) await limit(hub, `name ${username}`, ATTEMPTS.perName, 'for this name');
}

async function limit({ db, pageKey }: Hub, subject: string, allowed: number, which: string): Promise<void> {
  // Not stored as it is, since people do type their password into the field for the name.
  const key = createHmac('sha256', pageKey).update(`sign-in attempts by ${subject}`).digest('hex');
  const { count, remaining } = await countAttempt(db, key, ATTEMPTS.window);
  if (count > allowed) throw new RateLimited(`There were over ${allowed} attempts ${which} in a minute.`, remaining);
}
