// Only one process can open an embedded database. While a hub has it, `allot backup` asks that hub, through the socket
// that locks the directory. Only the hub's own user can reach that.
import type { Socket } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { linesOf } from '../../platform/domain/backup-lines.ts';
import type { BackupRecord } from '../../platform/domain/backup-records.ts';
import { SetupError } from '../../platform/domain/problem.ts';
import { messageOf } from '../../platform/domain/text.ts';
import type { Db } from '../database.ts';
import { dump } from './dump.ts';

const REQUEST = 'backup\n';
/** The dump holds the only connection, so a reader that stalls must not keep it. */
const PATIENCE_MS = 15_000;

type Reply = BackupRecord | { failure: string };

export function answerBackupRequest(socket: Socket, db?: Db): void {
  socket.setTimeout(PATIENCE_MS, () => socket.destroy());
  socket.once('data', (request) => {
    if (db && request.toString() === REQUEST) pipeline(repliesOf(db), socket).catch(() => socket.destroy());
    else socket.destroy();
  });
}

async function* repliesOf(db: Db): AsyncGenerator<string> {
  try {
    for await (const record of dump(db)) yield `${JSON.stringify(record)}\n`;
  } catch (error) {
    yield `${JSON.stringify({ failure: messageOf(error) })}\n`;
  }
}

export async function* requestBackup(socket: Socket): AsyncGenerator<BackupRecord> {
  let failure = 'it was starting or stopping';
  try {
    socket.write(REQUEST);
    for await (const line of linesOf(socket.setEncoding('utf8'))) {
      const reply = JSON.parse(line) as Reply;
      if ('failure' in reply) throw new Error(reply.failure);
      yield reply;
      if ('sequences' in reply) return;
    }
  } catch (error) {
    failure = messageOf(error);
  } finally {
    socket.destroy();
  }
  throw new SetupError(
    `The hub that uses the directory broke the backup off: ${failure}. Try again, or stop it first.`,
  );
}
