import { hkdfSync, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Db } from '../db/database.ts';
import { renameDurably } from '../db/durable-files.ts';
import { holdsSecrets, lockKeyId, setKeyId } from '../db/secrets-key.ts';
import { SetupError } from '../domain/problem.ts';
import { messageOf } from '../domain/text.ts';
import type { HubConfig } from './config.ts';

const SHORTEST_KEY = 32;
export const HOW_TO_MAKE_A_KEY = 'Make one with: openssl rand -base64 32 > secrets.key';
const REMEDY =
  'Give the right one with --secrets-key-file. If it is lost, start once with --accept-new-secrets-key, ' +
  'and enter the secrets again.';

/**
 * Refuses a key that cannot open what is stored. A hub with it would fail queued notifications, and seal new secrets
 * that the right key could not open. Call it once the data directory is locked.
 */
export function loadSecretsKey(db: Db, config: HubConfig): Promise<Buffer> {
  const { storage, secretsKeyFile, acceptNewSecretsKey } = config;
  return db.transaction(async (tx) => {
    const knownId = await lockKeyId(tx);
    const mayChange = knownId === undefined || acceptNewSecretsKey === true || !(await holdsSecrets(tx));
    const file = secretsKeyFile ?? ('dataDir' in storage ? join(storage.dataDir, 'secrets.key') : '');
    if (secretsKeyFile === undefined && !existsSync(file)) {
      if (!mayChange) throw new SetupError(`The database holds encrypted secrets, and ${file} is missing. ${REMEDY}`);
      await generate(file);
    }
    const key = await readKey(file);
    const id = deriveKey(key, 'key id').toString('hex');
    if (id === knownId) return key;
    if (!mayChange)
      throw new SetupError(`The database's secrets were encrypted with another key than ${file}. ${REMEDY}`);
    await setKeyId(tx, id);
    return key;
  });
}

async function readKey(file: string): Promise<Buffer> {
  const content = await readFile(file).catch((error: unknown) => {
    throw new SetupError(`Cannot read --secrets-key-file: ${messageOf(error)}. ${HOW_TO_MAKE_A_KEY}`);
  });
  if (content.length < SHORTEST_KEY) {
    throw new SetupError(`The key in ${file} is shorter than ${SHORTEST_KEY} bytes. ${HOW_TO_MAKE_A_KEY}`);
  }
  // A final line break comes and goes as the file is copied around, and must not make it another key.
  return Buffer.from(content.toString('latin1').replace(/\r?\n$/, ''), 'latin1');
}

/** Each purpose gets a key of its own. */
export function deriveKey(secretsKey: Buffer, purpose: string): Buffer {
  return Buffer.from(hkdfSync('sha256', secretsKey, '', `allot ${purpose}`, 32));
}

async function generate(file: string): Promise<void> {
  await writeFile(`${file}.new`, `${randomBytes(SHORTEST_KEY).toString('base64')}\n`, { mode: 0o600, flush: true });
  await renameDurably(`${file}.new`, file);
}
