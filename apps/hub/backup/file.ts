// A backup is gzipped JSON lines: a heading, the records, and the SHA-256 of those lines.
import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { pipeline as pipe, type Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { linesOf } from '../../../platform/domain/backup-lines.ts';
import type { BackupRecord } from '../../../platform/domain/backup-records.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { messageOf } from '../../../platform/domain/text.ts';

const FORMAT = 'allot-backup';
const VERSION = 1;
const HEADING = new RegExp(`^\\{"format":"${FORMAT}","version":(\\d+)[,}]`);
const CHARACTERS_AT_ONCE = 65_536;

/** It holds hashes of passwords and tokens, so only its owner may read it. */
export async function writeBackup(path: string, records: AsyncIterable<BackupRecord>): Promise<void> {
  await pipeline(textOf(records), createGzip(), createWriteStream(path, { flags: 'wx', mode: 0o600, flush: true }));
}

async function* textOf(records: AsyncIterable<BackupRecord>): AsyncGenerator<string> {
  const hash = createHash('sha256');
  let text = `${JSON.stringify({ format: FORMAT, version: VERSION })}\n`;
  for await (const record of records) {
    const line = `${JSON.stringify(record)}\n`;
    hash.update(line);
    text += line;
    if (text.length < CHARACTERS_AT_ONCE) continue;
    yield text;
    text = '';
  }
  yield `${text}${JSON.stringify({ sha256: hash.digest('hex') })}\n`;
}

/** Throws at the end if the file is not whole. So read it through once before acting on any record. */
export async function* readBackup(path: string, name = path): AsyncGenerator<BackupRecord> {
  const lines = linesOf(await openText(path, name));
  const hash = createHash('sha256');
  let stated: string | undefined;
  try {
    checkHeading((await lines.next()).value as string | undefined, name);
    for await (const line of lines) {
      const record = JSON.parse(line) as BackupRecord | { sha256: string };
      if (stated !== undefined) throw new Error('something follows its end');
      if ('sha256' in record) stated = record.sha256;
      else yield record;
      if (stated === undefined) hash.update(`${line}\n`);
    }
    if (stated === undefined) throw new Error('its end is missing');
    if (stated !== hash.digest('hex')) throw new Error('its checksum does not match');
  } catch (error) {
    if (error instanceof SetupError) throw error;
    // The parser's own message would quote the line.
    const cause = error instanceof SyntaxError || error instanceof TypeError ? 'a line is garbled' : messageOf(error);
    throw new SetupError(`${name} is cut off or damaged: ${cause}. Copy it again, or use another backup.`);
  } finally {
    await lines.return(undefined);
  }
}

/** A browser or an archiver may have unpacked it on the way. */
async function openText(path: string, name: string): Promise<Readable> {
  let isPacked;
  try {
    const file = await open(path);
    const { buffer } = await file.read(Buffer.alloc(2), 0, 2, 0).finally(() => file.close());
    isPacked = buffer.toString('hex') === '1f8b';
  } catch (error) {
    throw new SetupError(`Cannot read ${name}: ${messageOf(error)}.`);
  }
  const stream = createReadStream(path);
  // A failure of either stream reaches the reader through the last.
  return (isPacked ? pipe(stream, createGunzip(), () => undefined) : stream).setEncoding('utf8');
}

function checkHeading(line: string | undefined, name: string): void {
  const version = HEADING.exec(line ?? '')?.[1];
  if (version === undefined)
    throw new SetupError(`${name} is no backup of Allot. Give a file that allot backup wrote.`);
  if (Number(version) > VERSION) {
    throw new SetupError(`${name} has format ${version}, from a newer Allot. Restore it with that version.`);
  }
}
