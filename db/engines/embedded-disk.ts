// PGlite's file system ignores fsync, and knows nothing of a full disk. This one replaces two of Emscripten's operations.
import { fdatasyncSync, fstatSync, fsyncSync, writeSync } from 'node:fs';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { isOutOfRoom, type Reserve } from './embedded-reserve.ts';

export const SEGMENT_BYTES = 16 * 2 ** 20;
export const SEGMENT_NAME = /^[\dA-F]{24}$/;
export const RESERVE_BYTES = 5 * SEGMENT_BYTES;
/** A running database leaves this much of the reserve to the next start, which may have to recover. */
const KEPT_FOR_RECOVERY = 2 * SEGMENT_BYTES;

interface Stream {
  nfd: number;
  path: string;
  node: { name: string };
}

interface EmscriptenNodeFs {
  /** Turns Node's errors into an errno. */
  tryFSOperation<T>(operation: () => T): T;
  stream_ops: {
    fsync?: (stream: Stream) => number;
    write: (stream: Stream, ...range: [heap: Int8Array, offset: number, length: number, position: number]) => number;
  };
}

export class Disk extends NodeFS {
  /** The WAL segments that have been written to since this was cleared. */
  readonly writtenSegments = new Set<string>();
  isStarting = true;
  readonly #reserve: Reserve;

  constructor(folder: string, reserve: Reserve) {
    super(folder);
    this.#reserve = reserve;
  }

  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...args);
    const patch = (module: unknown): void => {
      const files = (module as { NODEFS: EmscriptenNodeFs }).NODEFS;
      files.stream_ops.fsync = (stream) => files.tryFSOperation(() => sync(stream));
      files.stream_ops.write = (stream, ...[heap, offset, length, position]) =>
        files.tryFSOperation(() => this.#write(stream, heap.subarray(offset, offset + length), position));
    };
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), patch] } };
  }

  #write(stream: Stream, bytes: Int8Array, position: number): number {
    if (SEGMENT_NAME.test(stream.node.name)) this.writtenSegments.add(stream.node.name);
    for (let written = 0; written < bytes.length;) {
      try {
        written += writeSync(stream.nfd, bytes, written, bytes.length - written, position + written);
      } catch (error) {
        if (!isOutOfRoom(error)) throw error;
        // PostgreSQL reports a full disk for this code alone, and not for a quota.
        if (!this.#makeRoom(stream, position + bytes.length)) throw Object.assign(new Error(), { code: 'ENOSPC' });
      }
    }
    return bytes.length;
  }

  /** When a table cannot grow, one statement fails. Any other write that fails is a PANIC, or stops all checkpoints. */
  #makeRoom({ nfd, path }: Stream, end: number): boolean {
    if (this.isStarting) return this.#reserve.release(0);
    const growsTable = path.includes('/base/') && end > fstatSync(nfd).size;
    return !growsTable && this.#reserve.release(KEPT_FOR_RECOVERY);
  }
}

function sync({ nfd, node }: Stream): number {
  (SEGMENT_NAME.test(node.name) ? fdatasyncSync : fsyncSync)(nfd);
  return 0;
}
