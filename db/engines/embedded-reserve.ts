import { randomBytes } from 'node:crypto';
import { appendFileSync, statfsSync, statSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';

const STEP = 2 ** 20;
/** Refilling leaves this much free, so that tables can grow as soon as somebody has made room. */
const HEADROOM = 8 * STEP;

/** A file that holds room on the disk, for the writes that PostgreSQL cannot do without. */
export class Reserve {
  readonly #path: string;
  readonly #fullSize: number;
  #size: number;

  constructor(path: string, fullSize: number) {
    this.#path = path;
    this.#fullSize = fullSize;
    this.#size = this.#sizeOnDisk();
  }

  get isShort(): boolean {
    return this.#size < this.#fullSize;
  }

  /** Frees a little, so that little is left for others to take. False once only `kept` bytes remain. */
  release(kept: number): boolean {
    this.#size = this.#sizeOnDisk();
    if (this.#size <= kept) return false;
    this.#size = Math.max(kept, this.#size - STEP);
    truncateSync(this.#path, this.#size);
    return true;
  }

  /** Takes back as much as there is room for. */
  refill(): void {
    if (!this.isShort) return;
    const { bavail, bsize } = statfsSync(dirname(this.#path));
    const wanted = Math.min(this.#fullSize - this.#size, bavail * bsize - HEADROOM);
    if (wanted <= 0) return;
    // Zeros would hold no room on a file system that compresses.
    const filler = randomBytes(STEP);
    try {
      for (let left = wanted; left > 0; left -= STEP) {
        appendFileSync(this.#path, filler.subarray(0, left), { mode: 0o600 });
      }
    } catch (error) {
      if (!isOutOfRoom(error)) throw error;
    } finally {
      this.#size = this.#sizeOnDisk();
    }
  }

  #sizeOnDisk(): number {
    return statSync(this.#path, { throwIfNoEntry: false })?.size ?? 0;
  }
}

export function isOutOfRoom(error: unknown): boolean {
  return ['ENOSPC', 'EDQUOT'].includes((error as NodeJS.ErrnoException).code ?? '');
}
