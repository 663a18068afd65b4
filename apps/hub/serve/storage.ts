import type { Storage } from '../../../db/open.ts';
import { urlOption } from '../../../platform/cli/arguments.ts';
import { DEFAULT_DATA_DIRS, type ServeFlags } from './command.ts';

export function storageOf({
  databaseUrl,
  dataDir,
  sample,
}: Pick<ServeFlags, 'databaseUrl' | 'dataDir' | 'sample'>): Storage {
  if (databaseUrl === undefined) return { dataDir: dataDir ?? DEFAULT_DATA_DIRS[sample ? 'sample' : 'real'] };
  const example = 'postgres://user:password@host/allot';
  return { url: urlOption('--database-url', databaseUrl, ['postgres:', 'postgresql:'], example) };
}
