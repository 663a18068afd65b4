import { printable } from '../../../../platform/cli/terminal.ts';

const WIDTH = 30;
const SPINNER = '|/-\\';

export type OnProgress = (workloadsDone: number, workloads: number) => void;

/** The bar is gone by the time that the result, or an error, can be printed. */
export async function withProgressBar<T>(work: (onProgress: OnProgress) => Promise<T>): Promise<T> {
  const bar = new ProgressBar();
  try {
    return await work(bar.update);
  } finally {
    bar.stop();
  }
}

/** Lines for the person who waits. They take the place of the bar, which is drawn again below them. */
export function say(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${text.split('\n').map(printable).join('\n')}\n`);
}

/** Drawn only on a terminal, and on standard error, so that the report itself can be piped. */
class ProgressBar {
  readonly #timer: NodeJS.Timeout | undefined;
  #status = 'Finding workloads';
  #frame = 0;

  constructor() {
    if (!process.stderr.isTTY) return;
    this.#draw();
    this.#timer = setInterval(this.#draw.bind(this), 120);
  }

  readonly update = (done: number, total: number): void => {
    const filled = total > 0 ? Math.round((WIDTH * done) / total) : 0;
    this.#status = `[${'#'.repeat(filled).padEnd(WIDTH, '.')}] ${Math.floor(done)} of ${total} workloads`;
    if (this.#timer) this.#draw();
  };

  stop(): void {
    clearInterval(this.#timer);
    if (this.#timer) process.stderr.write('\r\x1b[K');
  }

  #draw(): void {
    process.stderr.write(`\r${SPINNER.charAt(this.#frame++ % SPINNER.length)} ${this.#status}\x1b[K`);
  }
}
