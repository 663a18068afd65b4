import type { Command } from 'commander';
import { setting } from '../../../platform/cli/arguments.ts';
import { withStorage, type StorageFlags } from '../backup/command.ts';

export interface RotateKeyFlags extends StorageFlags {
  secretsKeyFile?: string;
  newSecretsKeyFile?: string;
}

export function defineRotateKey(command: Command): void {
  withStorage(command)
    .description('Encrypt every stored secret with a new key. Stop an embedded hub first.')
    .addOption(setting('--secrets-key-file <file>', 'the key in use (default: the one in the data directory)'))
    .option('--new-secrets-key-file <file>', 'the new key (default: replace the one in the data directory)')
    .action(async (flags: RotateKeyFlags) => {
      await (await import('./run.ts')).runRotateKey(flags);
    });
}
