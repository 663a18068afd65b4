import { randomUUID } from 'node:crypto';
import { open, readFile, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { SetupError } from '../../domain/problem.ts';
import { listSome, messageOf } from '../../domain/text.ts';

export interface Revision {
  /** Absolute. */
  file: string;
  before: string;
  after: string;
}

/** Every file is prepared before any is replaced, so that a full disk cannot part a workload from its autoscaler. */
export async function writeRevisions(revisions: readonly Revision[]): Promise<void> {
  const drafts = revisions.map((one) => ({ ...one, draft: join(dirname(one.file), `.allot-${randomUUID()}.tmp`) }));
  const replaced: string[] = [];
  try {
    for (const { file, after, draft } of drafts) await writeLike(file, draft, after);
    for (const { file, before } of drafts) {
      if ((await readFile(file, 'utf8')) !== before) throw new Error(`${file} has changed since it was read`);
    }
    for (const { file, draft } of drafts) {
      await rename(draft, file);
      replaced.push(file);
    }
  } catch (error) {
    await Promise.allSettled(drafts.map(({ draft }) => rm(draft, { force: true })));
    const state = replaced.length === 0 ? 'No file was changed' : `Only these were changed: ${listSome(replaced)}`;
    throw new SetupError(`Cannot write the manifests: ${messageOf(error)}. ${state}. Fix that and run it again.`);
  }
}

/** With the mode and the owner of `model`. */
export async function writeLike(model: string, file: string, text: string | Uint8Array): Promise<void> {
  const { mode, uid, gid } = await stat(model);
  const handle = await open(file, 'wx', 0o600);
  try {
    await handle.writeFile(text);
    // Only root may give a file away, and for anyone else it is right to own what they wrote.
    await handle.chown(uid, gid).catch(() => undefined);
    await handle.chmod(mode);
    await handle.sync();
  } finally {
    await handle.close();
  }
}
