import type { Db } from '../../../db/database.ts';
import { hasEmbeddedDatabase } from '../../../db/engines/embedded-files.ts';
import { openDatabase, type Storage } from '../../../db/open.ts';
import { readKeyState } from '../../../db/secrets-key.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { adoptNextKey, fingerprintOf, generateKey, nextKeyFile, readKey, retiredKeyFile } from './key.ts';
import { reseal, type Resealed } from './reseal.ts';

export interface KeyFiles {
  current: string;
  /** Without it a key is generated, and takes the place of the current one. */
  next?: string;
}

export interface Rotation {
  /** Undefined if an earlier run had done it. */
  counts: Resealed | undefined;
  oldKey: { fingerprint: string; file: string };
  newKey: { fingerprint: string; file: string };
}

export async function rotateKey(storage: Storage, files: KeyFiles, warn: (message: string) => void): Promise<Rotation> {
  if ('dataDir' in storage && !hasEmbeddedDatabase(storage.dataDir)) {
    throw new SetupError(`There is no database in ${storage.dataDir}. Give the hub's --data-dir or --database-url.`);
  }
  const database = await openDatabase(storage, warn);
  try {
    const { current, next } = files;
    return await (next === undefined ? toGeneratedKey(database.db, current) : toGivenKey(database.db, current, next));
  } finally {
    await database.close();
  }
}

async function toGivenKey(db: Db, current: string, next: string): Promise<Rotation> {
  const [from, to] = [await readKey(current), await readKey(next, '--new-secrets-key-file')];
  return {
    counts: await reseal(db, from, to),
    oldKey: { fingerprint: fingerprintOf(from.id), file: current },
    newKey: { fingerprint: fingerprintOf(to.id), file: next },
  };
}

/** The new key is on disk before the database has it. After a crash, the next start or rotation puts it in place. */
async function toGeneratedKey(db: Db, file: string): Promise<Rotation> {
  await adoptNextKey(file, (await readKeyState(db)).id);
  const from = await readKey(file);
  await generateKey(nextKeyFile(file));
  const to = await readKey(nextKeyFile(file));
  const counts = await reseal(db, from, to);
  await adoptNextKey(file, to.id);
  return {
    counts,
    oldKey: { fingerprint: fingerprintOf(from.id), file: retiredKeyFile(file, from.id) },
    newKey: { fingerprint: fingerprintOf(to.id), file },
  };
}
