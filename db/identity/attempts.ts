import { FAMILIAR_FOR } from '../../modules/identity/domain/limits.ts';
import type { Db } from '../database.ts';
import { fromNow } from '../sql.ts';

/** Counts within a window that opens with the first attempt. `remaining` is the seconds until it closes. */
export async function countAttempt(db: Db, key: string, window: number): Promise<{ count: number; remaining: number }> {
  const { rows } = await db.raw<{ rows: [{ count: number; remaining: number }] }>(
    `insert into sign_in_attempts as earlier (key, count, expires_at) values (?, 1, ?)
     on conflict (key) do update set
       count = case when earlier.expires_at > now() then earlier.count + 1 else 1 end,
       expires_at = case when earlier.expires_at > now() then earlier.expires_at else excluded.expires_at end
     returning count, extract(epoch from expires_at - clock_timestamp())::float8 as remaining`,
    [key, fromNow(db, window)],
  );
  return rows[0];
}

export async function forgetAttempts(db: Db, key: string): Promise<void> {
  await db('sign_in_attempts').where({ key }).delete();
}

export async function isFamiliar(db: Db, username: string, source: string): Promise<boolean> {
  const query = db('sign_in_sources').where({ username, source }).whereRaw('expires_at > now()');
  return (await query.first<unknown>('source')) !== undefined;
}

export async function makeFamiliar(db: Db, username: string, source: string): Promise<void> {
  await db('sign_in_sources')
    .insert({ username, source, expires_at: fromNow(db, FAMILIAR_FOR) })
    .onConflict(['username', 'source'])
    .merge();
}
