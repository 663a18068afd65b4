import { BULK, setBounds } from '../../../db/bounds.ts';
import type { Db, Transaction } from '../../../db/database.ts';
import { currentEpoch } from '../../../db/fleet/epoch.ts';
import { moveAuthority } from '../../../db/leases/tunnels.ts';
import { lockKeyState, readSealed, replaceSealed, stopWrites, writeKeyState } from '../../../db/secrets-key.ts';
import { recordChange } from '../../../modules/identity/hub/audited.ts';
import { authorityKeyId } from '../../../modules/leases/hub/tunnels/authority.ts';
import { SYSTEM } from '../../../platform/domain/caller.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { UnreadableSecret, type Secrets } from '../../../platform/hub/secrets.ts';
import { OFFLINE_AUDIT, PLACES } from '../assembly.ts';
import { fingerprintOf, type SecretsKey } from './key.ts';

const ATTEMPTS = 5;
/** A deadlock, and a wait for a lock that took too long. */
const LOCK_FAILURES = ['40P01', '55P03'];

export interface Resealed {
  resealed: number;
  /** Those of a key that was given up earlier. They stay as they are. */
  unreadable: number;
}

/** In one transaction, so that the database is always wholly under one key. Undefined if it was done before. */
export async function reseal(db: Db, from: SecretsKey, to: SecretsKey): Promise<Resealed | undefined> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await db.transaction((tx) => changeKey(tx, from, to));
    } catch (error) {
      if (attempt === ATTEMPTS || !LOCK_FAILURES.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
  }
}

async function changeKey(tx: Transaction, from: SecretsKey, to: SecretsKey): Promise<Resealed | undefined> {
  await setBounds(tx, BULK);
  const { id, generation, retiredIds } = await lockKeyState(tx);
  if (from.id === to.id) throw new SetupError('The new key is the same as the old one.');
  if (id === to.id && retiredIds.includes(from.id)) return undefined;
  if (id === undefined) throw new SetupError('The database has no secrets key yet. Start the hub on it first.');
  if (id !== from.id) {
    const keys = `key ${fingerprintOf(id)}, and --secrets-key-file holds key ${fingerprintOf(from.id)}`;
    throw new SetupError(`The database uses ${keys}. Give the one that the hub runs with.`);
  }
  if (retiredIds.includes(to.id)) throw new SetupError('The new key was rotated out earlier. Make another.');

  await stopWrites(tx, PLACES);
  await writeKeyState(tx, { id: to.id, generation: generation + 1, retiredIds: [...retiredIds, id] });
  await moveAuthority(tx, authorityKeyId(from.pageKey), authorityKeyId(to.pageKey));
  const counts = await resealAll(tx, from.secrets(generation), to.secrets(generation + 1));
  await recordChange(OFFLINE_AUDIT, tx, {
    action: 'SecretsKeyRotated',
    actor: SYSTEM.actor,
    target: { type: 'database', id: await currentEpoch(tx) },
    reason: 'allot rotate-key was run.',
    before: { fingerprint: fingerprintOf(from.id) },
    after: { fingerprint: fingerprintOf(to.id) },
  });
  return counts;
}

async function resealAll(tx: Transaction, from: Secrets, to: Secrets): Promise<Resealed> {
  const counts = { resealed: 0, unreadable: 0 };
  for (const place of PLACES) {
    const pairs: [string, string][] = [];
    for (const row of await readSealed(tx, place, place.fields)) {
      const context = place.contextOf(row);
      try {
        pairs.push([row.sealed, to.seal(from.open(row.sealed, context), context)]);
      } catch (error) {
        if (!(error instanceof UnreadableSecret)) throw error;
        counts.unreadable++;
      }
    }
    await replaceSealed(tx, place, pairs);
    counts.resealed += pairs.length;
  }
  return counts;
}
