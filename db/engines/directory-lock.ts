// Each process that wants the directory listens on a socket inside it, then looks for others that answer. The kernel
// closes a killed process's socket, so there is no stale lock to wait out and no process id to mistake for another.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, readdir, rm, symlink } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { SetupError } from '../../domain/problem.ts';

/** The path of a socket may be about a hundred bytes long. */
const LONGEST_FOLDER = 80;

/** Returns the function that lets go. Of two that start at the same moment both may be refused; both never win. */
export async function lockDirectory(directory: string): Promise<() => Promise<void>> {
  const folder = resolve(directory, 'locks');
  const own = randomBytes(6).toString('hex');
  const server = createServer((socket) => socket.destroy()).unref();
  const unlock = async (): Promise<void> => {
    server.close();
    await rm(join(folder, own), { force: true });
  };

  await mkdir(folder, { recursive: true });
  const shortcut = Buffer.byteLength(folder) > LONGEST_FOLDER ? join(tmpdir(), `allot-${own}`) : undefined;
  try {
    if (shortcut) await symlink(folder, shortcut);
    await once(server.listen(join(shortcut ?? folder, own)), 'listening');
    for (const other of (await readdir(folder)).filter((name) => name !== own)) {
      if (await answers(join(shortcut ?? folder, other))) {
        throw new SetupError(`Another Allot is using ${directory}. Stop it, or choose another --data-dir.`);
      }
      await rm(join(folder, other), { force: true });
    }
    return unlock;
  } catch (error) {
    await unlock();
    throw error;
  } finally {
    if (shortcut) await rm(shortcut, { force: true });
  }
}

async function answers(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    return !['ECONNREFUSED', 'ENOENT', 'ENOTSOCK'].includes((error as NodeJS.ErrnoException).code ?? '');
  } finally {
    socket.destroy();
  }
}
