import type { Command } from 'commander';
import type { Storage } from '../../db/open.ts';
import { setting, urlOption } from '../../platform/cli/arguments.ts';

export const DEFAULT_DATA_DIRS = { real: '.allot/hub', sample: '.allot/sample' };

export interface StorageFlags {
  dataDir?: string;
  databaseUrl?: string;
  sample?: boolean;
}

export function storageOf({ databaseUrl, dataDir, sample }: StorageFlags): Storage {
  if (databaseUrl === undefined) return { dataDir: dataDir ?? DEFAULT_DATA_DIRS[sample ? 'sample' : 'real'] };
  const example = 'postgres://user:password@host/allot';
  return { url: urlOption('--database-url', databaseUrl, ['postgres:', 'postgresql:'], example) };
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
