import { createReadStream, createWriteStream, existsSync, fstatSync, fsyncSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { renameDurably } from '../../../db/durable-files.ts';
import { UsageError } from '../../../platform/cli/arguments.ts';
import type { BackupSummary } from '../../../platform/domain/backup-records.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { countOf, messageOf } from '../../../platform/domain/text.ts';
import { storageOf, withStorage, type StorageFlags } from '../storage-flags.ts';
import { backUp } from './backup.ts';
import { checkRestorable, restore, type BackupFile } from './restore.ts';

export interface BackupFlags extends StorageFlags {
  force?: boolean;
}

export interface RestoreFlags extends StorageFlags {
  dryRun?: boolean;
  plannedMove?: boolean;
}

export function defineBackup(command: Command): void {
  withStorage(command)
    .description("Save the hub's database as of one moment. The hub may be running. The secrets key is not included.")
    .argument('<file>', 'to write, or - for standard output')
    .option('--force', 'replace the file if it exists')
    .action(runBackup);
}

export function defineRestore(command: Command): void {
  withStorage(command)
    .description('Fill an empty database or a new data directory from a backup of either engine.')
    .argument('<file>', 'that allot backup wrote, or - for standard input')
    .option('--dry-run', 'only check the file')
    .option('--planned-move', 'nothing was revoked after the backup: keep its tokens and users working')
    .action(runRestore);
}

const PIPE = '-';

function say(message: string): void {
  process.stderr.write(`${message}\n`);
}

function describe({ rows, tables, takenAt }: BackupSummary): string {
  return `${rows.toLocaleString('en-US')} rows in ${tables} tables, as of ${takenAt}`;
}

async function runBackup(file: string, flags: BackupFlags): Promise<void> {
  const storage = storageOf(flags);
  if (file === PIPE && process.stdout.isTTY) throw new UsageError('A backup is binary. Name a file, or redirect it.');
  if (file !== PIPE && existsSync(file) && !flags.force) {
    throw new UsageError(`${file} exists. Choose another name, or replace it with --force.`);
  }
  // Only a whole backup gets the name, and a slow reader of the pipe holds up no database.
  const summary = await withDraft(file === PIPE ? tmpdir() : dirname(file), 'The backup failed', async (draft) => {
    const written = await backUp(storage, draft, say);
    await (file === PIPE ? print(draft) : renameDurably(draft, file));
    return written;
  });
  say(`Saved ${describe(summary)}. The secrets key is not in it: keep a copy of that elsewhere.`);
}

async function print(path: string): Promise<void> {
  await pipeline(createReadStream(path), process.stdout, { end: false });
  if (fstatSync(process.stdout.fd).isFile()) fsyncSync(process.stdout.fd);
}

async function runRestore(path: string, flags: RestoreFlags): Promise<void> {
  const failure = 'The restore failed, and changed nothing';
  if (path !== PIPE) {
    await explaining(failure, () => restoreFrom({ path, name: path }, flags));
    return;
  }
  await withDraft(tmpdir(), failure, async (draft) => {
    await pipeline(process.stdin, createWriteStream(draft));
    await restoreFrom({ path: draft, name: 'The input' }, flags);
  });
}

async function restoreFrom(file: BackupFile, flags: RestoreFlags): Promise<void> {
  const storage = storageOf(flags);
  if (flags.dryRun) {
    say(`${file.name} is whole: ${describe(await checkRestorable(file))}.`);
    return;
  }
  const restored = await restore(file, storage, say, flags);
  say(`Restored ${describe(restored)}.`);
  if (restored.foreign.length > 0) say(`Left out, as they are not Allot's: ${restored.foreign.join(', ')}.`);
  if (restored.needsKey) {
    const which = restored.key ? ` (key ${restored.key})` : '';
    say(`It holds secrets. Start the hub with the --secrets-key-file that it had at the time of the backup${which}.`);
  }
  if (restored.suspended > 0) {
    say(`Suspended ${countOf(restored.suspended, 'credential')}: review tokens and users with "allot suspended".`);
    say('ALLOT_ADMIN_TOKEN and ALLOT_ADMIN_PASSWORD let you in. If you have revoked either since, set a new value.');
  }
  say("Agents change nothing until an admin confirms each cluster's new epoch. See docs/backup.md.");
}

function withDraft<T>(parent: string, failure: string, work: (draft: string) => Promise<T>): Promise<T> {
  return explaining(failure, async () => {
    const folder = await mkdtemp(join(parent, '.allot-backup-'));
    return work(join(folder, 'draft')).finally(() => rm(folder, { recursive: true, force: true }));
  });
}

/** A full disk or a lost connection is no bug, and deserves no stack trace. */
function explaining<T>(failure: string, work: () => Promise<T>): Promise<T> {
  return work().catch((error: unknown) => {
    if (error instanceof SetupError || error instanceof UsageError) throw error;
    throw new SetupError(`${failure}: ${messageOf(error)}.`, { cause: error });
  });
}
