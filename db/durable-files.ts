// A file survives a power cut once it has been synced, and its name once its folder has.
import { mkdir, open, readdir, rename } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import pLimit from 'p-limit';

/** As many as Node has threads for. */
const AT_ONCE = 4;

async function sync(path: string): Promise<void> {
  const handle = await open(path, 'r');
  await handle.sync().finally(() => handle.close());
}

/** As PostgreSQL does, this puts up with a folder that may not be read, and a file system that cannot sync one. */
async function syncFolder(path: string): Promise<void> {
  await sync(path).catch((error: unknown) => {
    if (!['EACCES', 'EBADF', 'EINVAL'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
  });
}

/** Syncs a folder, all that it holds, and its name. */
export async function syncTree(root: string): Promise<void> {
  const entries = await readdir(root, { recursive: true, withFileTypes: true });
  await pLimit(AT_ONCE).map(entries, (entry) =>
    (entry.isFile() ? sync : syncFolder)(join(entry.parentPath, entry.name)),
  );
  await syncFolder(root);
  await syncFolder(dirname(root));
}

/** What is renamed must have been synced. */
export async function renameDurably(from: string, to: string): Promise<void> {
  await rename(from, to);
  await syncFolder(dirname(to));
}

/** Also makes the folders above it. */
export async function makeFolderDurably(path: string, mode: number): Promise<void> {
  const highest = await mkdir(resolve(path), { recursive: true, mode });
  if (highest === undefined) return;
  for (let made = resolve(path); made.length >= highest.length; made = dirname(made)) await syncFolder(dirname(made));
}
