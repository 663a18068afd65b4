import { load } from '../../../db/backup/load.ts';
import { setBounds, UNBOUNDED } from '../../../db/bounds.ts';
import { beginEpoch } from '../../../db/fleet/epoch.ts';
import { appliedMigrations, lockSchema, migrateTo, unknownMigrations } from '../../../db/migrate.ts';
import { connectDatabase, type Storage } from '../../../db/open.ts';
import { holdsSecrets, readKeyState } from '../../../db/secrets-key.ts';
import type { BackupSummary } from '../../../platform/domain/backup-records.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { fingerprintOf } from '../secrets-key/key.ts';
import { verifyBackup } from './backup.ts';
import { readBackup } from './file.ts';
import { enterNewEpoch, type RestoreOptions } from './new-epoch.ts';

export interface BackupFile {
  path: string;
  /** What to call it in a message. */
  name: string;
}

export interface Restored extends BackupSummary {
  /** Tables that shared the backed-up schema without being Allot's. They are left out. */
  foreign: string[];
  needsKey: boolean;
  /** The fingerprint of that key, if the backup names it. */
  key: string | undefined;
  suspended: number;
}

export async function checkRestorable({ path, name }: BackupFile): Promise<BackupSummary> {
  const summary = await verifyBackup(path, name);
  const unknown = unknownMigrations(summary.migrations);
  if (unknown.length === 0) return summary;
  throw new SetupError(`${name} is from a newer Allot (${unknown.join(', ')}). Restore it with that version.`);
}

/** Builds the backup's own schema, fills it and migrates it, in one transaction and only into an unused database. */
export async function restore(
  file: BackupFile,
  storage: Storage,
  warn: (message: string) => void,
  { plannedMove }: RestoreOptions = {},
): Promise<Restored> {
  const summary = await checkRestorable(file);
  const database = await connectDatabase(storage, warn);
  try {
    const restored = await database.db.transaction(async (tx) => {
      await lockSchema(tx);
      if ((await appliedMigrations(tx)).length > 0) {
        throw new SetupError(
          'A hub has used this database, and a restore never overwrites one. Give an empty database or a new --data-dir.',
        );
      }
      await migrateTo(tx, summary.migrations);
      const foreign = await load(tx, readBackup(file.path, file.name));
      await migrateTo(tx);
      await beginEpoch(tx);
      const reason = `Restored the backup of ${summary.takenAt}${plannedMove ? ', as a planned move' : ''}.`;
      const suspended = await enterNewEpoch(tx, { reason, plannedMove });
      const { id } = await readKeyState(tx);
      return { ...summary, foreign, suspended, needsKey: await holdsSecrets(tx), key: id && fingerprintOf(id) };
    });
    await database.db.transaction(async (tx) => {
      await setBounds(tx, UNBOUNDED);
      await tx.raw('analyze');
    });
    return restored;
  } finally {
    await database.close();
  }
}
