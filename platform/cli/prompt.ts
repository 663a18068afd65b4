import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';

export interface Prompt {
  /** Otherwise the answers are the lines of standard input, and no question is shown. */
  isInteractive: boolean;
  /** Undefined at the end of the input. */
  ask(question: string, options?: { secret: boolean }): Promise<string | undefined>;
}

export async function withPrompt<T>(work: (prompt: Prompt) => Promise<T>): Promise<T> {
  const isInteractive = process.stdin.isTTY;
  // The terminal's own echo is off throughout, so that a password typed ahead of its question is not shown either.
  let echoes = false;
  const output = new Writable({
    write(chunk: Buffer, _encoding, done): void {
      if (echoes) process.stderr.write(chunk);
      done();
    },
  });
  const reader = createInterface({ input: process.stdin, output, terminal: isInteractive, historySize: 0 });
  reader.on('SIGINT', () => {
    reader.close();
    process.stderr.write('\n');
    process.kill(process.pid, 'SIGINT');
  });
  const lines: AsyncIterator<string, undefined> = reader[Symbol.asyncIterator]();

  const ask: Prompt['ask'] = async (question, { secret } = { secret: false }) => {
    if (!isInteractive) return (await lines.next()).value;
    reader.setPrompt(question);
    process.stderr.write(question);
    echoes = !secret;
    const { value } = await lines.next();
    echoes = false;
    if (secret || value === undefined) process.stderr.write('\n');
    return value;
  };
  try {
    return await work({ isInteractive, ask });
  } finally {
    reader.close();
  }
}
