import type { Command } from 'commander';
import { setting, UsageError } from '../../../platform/cli/arguments.ts';
import { countOf } from '../../../platform/domain/text.ts';
import { rotateKey } from '../secrets-key/rotate.ts';
import { storageOf, withStorage, type StorageFlags } from '../storage-flags.ts';
import { HOW_TO_MAKE_A_KEY, ownKeyFile } from './key.ts';

export interface RotateKeyFlags extends StorageFlags {
  secretsKeyFile?: string;
  newSecretsKeyFile?: string;
}

export function defineRotateKey(command: Command): void {
  withStorage(command)
    .description('Encrypt every stored secret with a new key. Stop an embedded hub first.')
    .addOption(setting('--secrets-key-file <file>', 'the key in use (default: the one in the data directory)'))
    .option('--new-secrets-key-file <file>', 'the new key (default: replace the one in the data directory)')
    .action(runRotateKey);
}

function say(message: string): void {
  process.stderr.write(`${message}\n`);
}

async function runRotateKey(flags: RotateKeyFlags): Promise<void> {
  const { secretsKeyFile, newSecretsKeyFile: next } = flags;
  const storage = storageOf(flags);
  const current = secretsKeyFile ?? ('dataDir' in storage ? ownKeyFile(storage.dataDir) : undefined);
  if (current === undefined) throw new UsageError('--database-url needs --secrets-key-file, the key in use.');
  if (secretsKeyFile !== undefined && next === undefined) {
    throw new UsageError(`--secrets-key-file needs --new-secrets-key-file. ${HOW_TO_MAKE_A_KEY}.new`);
  }

  const { counts, oldKey, newKey } = await rotateKey(storage, { current, next }, say);
  const done = counts ? `Encrypted ${countOf(counts.resealed, 'secret')}` : 'The secrets are already encrypted';
  say(`${done} with key ${newKey.fingerprint}, in ${newKey.file}.`);
  if (counts?.unreadable) say(`Left alone: ${countOf(counts.unreadable, 'secret')} that the old key did not open.`);
  if (next !== undefined) say(`Start every replica with --secrets-key-file ${next}.`);
  say(`Backups from before the rotation need key ${oldKey.fingerprint}, in ${oldKey.file}. Keep it as long as them.`);
}
