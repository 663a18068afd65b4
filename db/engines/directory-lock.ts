// Each process that wants the directory listens on a socket inside it, then looks for others that answer. The kernel
// closes a killed process's socket, so there is no stale lock to wait out and no process id to mistake for another.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { chmod, mkdir, readdir, rm, symlink } from 'node:fs/promises';
import { connect, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { SetupError } from '../../platform/domain/problem.ts';

/** The path of a socket may be about a hundred bytes long. */
const LONGEST_FOLDER = 80;

/** Returns the function that lets go. Of two that start at the same moment both may be refused; both never win. */
export async function lockDirectory(
  directory: string,
  onConnection: (socket: Socket) => void = (socket) => socket.destroy(),
): Promise<() => Promise<void>> {
  const folder = resolve(directory, 'locks');
  const own = randomBytes(6).toString('hex');
  const server = createServer((socket) => {
    onConnection(socket.on('error', () => socket.destroy()));
  }).unref();
  const unlock = async (): Promise<void> => {
    server.close();
    await rm(join(folder, own), { force: true });
  };

  await mkdir(folder, { recursive: true });
  try {
    await withShortPath(folder, async (short) => {
      await once(server.listen(join(short, own)), 'listening');
      // Whoever can connect can ask for a backup.
      await chmod(join(folder, own), 0o600);
      for (const other of (await readdir(folder)).filter((name) => name !== own)) {
        const holder = await connectIfAlive(join(short, other), directory);
        holder?.destroy();
        if (holder) throw inUse(directory);
        await rm(join(folder, other), { force: true });
      }
    });
    return unlock;
  } catch (error) {
    await unlock();
    throw error;
  }
}

export async function connectToHolder(directory: string): Promise<Socket | undefined> {
  const folder = resolve(directory, 'locks');
  if (!existsSync(folder)) return undefined;
  return withShortPath(folder, async (short) => {
    for (const name of await readdir(folder)) {
      const holder = await connectIfAlive(join(short, name), directory);
      if (holder) return holder;
    }
    return undefined;
  });
}

async function withShortPath<T>(folder: string, work: (path: string) => Promise<T>): Promise<T> {
  if (Buffer.byteLength(folder) <= LONGEST_FOLDER) return work(folder);
  const shortcut = join(tmpdir(), `allot-${randomBytes(6).toString('hex')}`);
  await symlink(folder, shortcut);
  return work(shortcut).finally(() => rm(shortcut, { force: true }));
}

async function connectIfAlive(path: string, directory: string): Promise<Socket | undefined> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return socket;
  } catch (error) {
    if (['ECONNREFUSED', 'ENOENT', 'ENOTSOCK'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw inUse(directory);
  }
}

function inUse(directory: string): SetupError {
  return new SetupError(`Another Allot is using ${directory}. Stop it, or choose another --data-dir.`);
}
