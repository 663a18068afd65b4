import process from 'node:process';
import Mocha from 'mocha';

/** The usual listing, closed by one line that any tool can read. */
export default class extends Mocha.reporters.Spec {
  epilogue() {
    super.epilogue();
    const { passes, failures, pending } = this.stats;
    process.stdout.write(`${passes} passed, ${failures} failed${pending > 0 ? `, ${pending} skipped` : ''}\n`);
  }
}
