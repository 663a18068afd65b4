import { hkdfSync, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { renameDurably } from '../../../db/durable-files.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { messageOf } from '../../../platform/domain/text.ts';
import { Secrets } from '../../../platform/hub/secrets.ts';

/** The content of a key file. Each purpose gets a key of its own from it. */
export class SecretsKey {
  /** What the database knows the key by. */
  readonly id: string;
  readonly pageKey: Buffer;
  readonly #forSecrets: Buffer;

  constructor(content: Buffer) {
    const derive = (purpose: string): Buffer => Buffer.from(hkdfSync('sha256', content, '', `allot ${purpose}`, 32));
    this.id = derive('key id').toString('hex');
    this.pageKey = derive('page tokens');
    this.#forSecrets = derive('stored secrets');
  }

  secrets(generation: number): Secrets {
    return new Secrets(this.#forSecrets, generation);
  }
}

/** What people know a key by. */
export function fingerprintOf(id: string): string {
  return id.slice(0, 12);
}

const SHORTEST_KEY = 32;
export const HOW_TO_MAKE_A_KEY = 'Make one with: openssl rand -base64 32 > secrets.key';

/** The key that an embedded hub generates. */
export function ownKeyFile(dataDir: string): string {
  return join(dataDir, 'secrets.key');
}

/** Where a rotation keeps the new key until the database has it. */
export function nextKeyFile(file: string): string {
  return `${file}.next`;
}

/** Where the old key goes, for the backups that need it. */
export function retiredKeyFile(file: string, id: string): string {
  return `${file}.${fingerprintOf(id)}`;
}

export async function readKey(file: string, flag = '--secrets-key-file'): Promise<SecretsKey> {
  const content = await readFile(file).catch((error: unknown) => {
    throw new SetupError(`Cannot read ${flag}: ${messageOf(error)}. ${HOW_TO_MAKE_A_KEY}`);
  });
  if (content.length < SHORTEST_KEY) {
    throw new SetupError(`The key in ${file} is shorter than ${SHORTEST_KEY} bytes. ${HOW_TO_MAKE_A_KEY}`);
  }
  // A final line break comes and goes as the file is copied around, and must not make it another key.
  return new SecretsKey(Buffer.from(content.toString('latin1').replace(/\r?\n$/, ''), 'latin1'));
}

export async function generateKey(file: string): Promise<void> {
  await writeFile(`${file}.new`, `${randomBytes(SHORTEST_KEY).toString('base64')}\n`, { mode: 0o600, flush: true });
  await renameDurably(`${file}.new`, file);
}

/** Puts the next key in place if the database has it. It may be cut short and run again. */
export async function adoptNextKey(file: string, idInUse: string | undefined): Promise<void> {
  const next = nextKeyFile(file);
  if (!existsSync(next) || (await readKey(next)).id !== idInUse) return;
  if (existsSync(file)) await renameDurably(file, retiredKeyFile(file, (await readKey(file)).id));
  await renameDurably(next, file);
}
