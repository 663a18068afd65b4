import { hkdfSync, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SetupError } from '../domain/problem.ts';
import { messageOf } from '../domain/text.ts';
import type { HubConfig } from './config.ts';

const SHORTEST_KEY = 32;
export const HOW_TO_MAKE_A_KEY = 'Make one with: openssl rand -base64 32 > secrets.key';

/** Call it once the data directory is locked. */
export async function loadSecretsKey({ storage, secretsKeyFile }: HubConfig): Promise<Buffer> {
  const file = secretsKeyFile ?? ('dataDir' in storage ? await generateIn(storage.dataDir) : '');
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

async function generateIn(dataDir: string): Promise<string> {
  const file = join(dataDir, 'secrets.key');
  if (!existsSync(file)) {
    await writeFile(`${file}.new`, `${randomBytes(SHORTEST_KEY).toString('base64')}\n`, { mode: 0o600, flush: true });
    await rename(`${file}.new`, file);
  }
  return file;
}
