import process from 'node:process';
import Mocha from 'mocha';

const clip = (lines, most) => lines.slice(0, most).map((line) => `    ${line.trim().slice(0, 400)}\n`);

function inBrief(test) {
  const { message = '', stack = '' } = test.err;
  const frames = stack.split('\n').filter((line) => /^\s+at /.test(line));
  return [`  ${test.fullTitle()}\n`, ...clip(String(message).split('\n'), 6), ...clip(frames, 4)].join('');
}

/** The usual listing, closed by each failure in brief and one line that any tool can read. */
export default class extends Mocha.reporters.Spec {
  epilogue() {
    super.epilogue();
    const { passes, failures, pending } = this.stats;
    if (failures > 0) process.stdout.write(`Failures in brief:\n${this.failures.map(inBrief).join('')}`);
    process.stdout.write(`${passes} passed, ${failures} failed${pending > 0 ? `, ${pending} skipped` : ''}\n`);
  }
}
