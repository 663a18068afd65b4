// A person's kubeconfig files, found, locked and replaced so that kubectl never sees half of one.
import { randomUUID } from 'node:crypto';
import { access, constants, mkdir, readFile, readlink, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { decodeForEditing, encodeEdited, type EditableText } from '../../../../platform/adapters/text.ts';
import { writeLike } from '../../../../platform/adapters/yaml/write.ts';
import { unique } from '../../../../platform/domain/collections.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';

const LOCK_PATIENCE_MS = 5000;
const LOCK_POLL_MS = 50;

export interface KubeconfigFile extends EditableText {
  /** As kubectl is given it. */
  path: string;
  /** Behind any symbolic links. */
  target: string;
  /** Absent if there is no such file yet. */
  mode?: number;
}

/** In the order in which kubectl reads them. */
export function kubeconfigPaths(explicit?: string): string[] {
  const listed = explicit ? [explicit] : (process.env.KUBECONFIG ?? '').split(delimiter).filter(Boolean);
  return listed.length > 0 ? unique(listed.map((path) => resolve(path))) : [join(homedir(), '.kube', 'config')];
}

/** Undefined for something that cannot be replaced, such as /dev/null. */
export async function readKubeconfigFile(path: string): Promise<KubeconfigFile | undefined> {
  const stats = await stat(path).catch(unlessCode('ENOENT'));
  if (!stats) return { path, target: await targetOf(path), text: '', bom: '', encoding: 'utf8' };
  if (!stats.isFile()) return undefined;
  const content = decodeForEditing(await readFile(path));
  if (!content) throw new SetupError(`${path} is not UTF-8 text. Save it as that`);
  return { path, target: await targetOf(path), mode: stats.mode, ...content };
}

export async function replaceKubeconfigFile(file: KubeconfigFile, text: string): Promise<void> {
  const { target, mode } = file;
  const draft = join(dirname(target), `.allot-${randomUUID()}.tmp`);
  const bytes = encodeEdited({ ...file, text });
  try {
    if (mode === undefined) {
      await mkdir(dirname(target), { recursive: true, mode: 0o700 });
      await writeFile(draft, bytes, { mode: 0o600, flag: 'wx', flush: true });
    } else {
      // A rename would get past a file that was made read-only.
      await access(target, constants.W_OK);
      await writeLike(target, draft, bytes);
    }
    await rename(draft, target);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Holds the lock files that `kubectl config` takes. */
export async function whileLocked<T>(paths: readonly string[], work: () => Promise<T>): Promise<T> {
  const held: string[] = [];
  try {
    for (const path of unique(paths).sort()) held.push(await lock(path));
    return await work();
  } finally {
    for (const file of held) await rm(file, { force: true });
  }
}

async function lock(path: string): Promise<string> {
  const file = `${path}.lock`;
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  for (let waited = 0; waited < LOCK_PATIENCE_MS; waited += LOCK_POLL_MS) {
    const isTaken = await writeFile(file, '', { flag: 'wx' }).then(() => true, unlessCode('EEXIST'));
    if (isTaken) return file;
    await sleep(LOCK_POLL_MS);
  }
  throw new SetupError(`Another program is changing ${path}. If none is, delete ${file}`);
}

/** Also through a link whose target has yet to be made. */
async function targetOf(path: string): Promise<string> {
  const real = await realpath(path).catch(unlessCode('ENOENT'));
  if (real !== undefined) return real;
  const folder = await targetOf(dirname(path));
  const link = await readlink(path).catch(unlessCode('ENOENT'));
  return link === undefined ? join(folder, basename(path)) : targetOf(resolve(folder, link));
}

function unlessCode(code: string): (error: unknown) => undefined {
  return (error) => {
    if ((error as NodeJS.ErrnoException).code !== code) throw error;
    return undefined;
  };
}
