import { readFileSync } from 'node:fs';
import { eventually, start } from '../test/support/programs.ts';

/** The resident set of a process, now and at its highest, in megabytes of a million bytes. */
export function memoryOf(pid) {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const megabytes = (field) => (Number(new RegExp(`^${field}:\\s+(\\d+) kB`, 'm').exec(status)[1]) * 1024) / 1e6;
  return { now: megabytes('VmRSS'), peak: megabytes('VmHWM') };
}

export async function memoryOfIdleNode() {
  const idle = start(process.execPath, ['-e', 'console.log("idle"); setInterval(() => {}, 1e6)'], { env: {} });
  await eventually(() => idle.stdout);
  const { now } = memoryOf(idle.pid);
  await idle.stop();
  return now;
}
