import type { Command } from 'commander';
import { setting } from '../../../platform/cli/arguments.ts';
import { DEFAULT_DATA_DIRS } from '../serve/command.ts';

export interface StorageFlags {
  dataDir?: string;
  databaseUrl?: string;
}

export interface BackupFlags extends StorageFlags {
  force?: boolean;
}

export interface RestoreFlags extends StorageFlags {
  dryRun?: boolean;
  plannedMove?: boolean;
}

export function withStorage(command: Command): Command {
  return command
    .addOption(
      setting('--data-dir <dir>', `of the embedded database (default: ${DEFAULT_DATA_DIRS.real})`).conflicts(
        'databaseUrl',
      ),
    )
    .addOption(setting('--database-url <url>', 'a PostgreSQL server instead'));
}

export function defineBackup(command: Command): void {
  withStorage(command)
    .description("Save the hub's database as of one moment. The hub may be running. The secrets key is not included.")
    .argument('<file>', 'to write, or - for standard output')
    .option('--force', 'replace the file if it exists')
    .action(async (file: string, flags: BackupFlags) => {
      await (await import('./run.ts')).runBackup(file, flags);
    });
}

export function defineRestore(command: Command): void {
  withStorage(command)
    .description('Fill an empty database or a new data directory from a backup of either engine.')
    .argument('<file>', 'that allot backup wrote, or - for standard input')
    .option('--dry-run', 'only check the file')
    .option('--planned-move', 'nothing was revoked after the backup: keep its tokens and users working')
    .action(async (file: string, flags: RestoreFlags) => {
      await (await import('./run.ts')).runRestore(file, flags);
    });
}
