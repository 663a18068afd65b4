import { dump } from '../../../db/backup/dump.ts';
import { requestBackup } from '../../../db/backup/live.ts';
import { connectToHolder } from '../../../db/engines/directory-lock.ts';
import { hasEmbeddedDatabase } from '../../../db/engines/embedded-files.ts';
import { connectDatabase, type Storage } from '../../../db/open.ts';
import { counted, NOTHING, type BackupRecord, type BackupSummary } from '../../../platform/domain/backup-records.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { readBackup, writeBackup } from './file.ts';

/** Writes a new file, and reads it back. */
export async function backUp(storage: Storage, path: string, warn: (message: string) => void): Promise<BackupSummary> {
  await writeBackup(path, recordsOf(storage, warn));
  return verifyBackup(path);
}

export async function verifyBackup(path: string, name?: string): Promise<BackupSummary> {
  let summary = NOTHING;
  for await (const record of readBackup(path, name)) summary = counted(summary, record);
  return summary;
}

async function* recordsOf(storage: Storage, warn: (message: string) => void): AsyncGenerator<BackupRecord> {
  if ('dataDir' in storage) {
    if (!hasEmbeddedDatabase(storage.dataDir)) {
      throw new SetupError(`There is no database in ${storage.dataDir}. Give the hub's --data-dir or --database-url.`);
    }
    const hub = await connectToHolder(storage.dataDir);
    if (hub) {
      yield* requestBackup(hub);
      return;
    }
  }
  const database = await connectDatabase(storage, warn);
  try {
    yield* dump(database.db);
  } finally {
    await database.close();
  }
}
