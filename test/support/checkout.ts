import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './cleanup.ts';
import { mustRun, ROOT } from './programs.ts';

/** What a clone would hold if the working tree were committed now. */
export async function copyOfProject() {
  const folder = scratchFolder();
  const { stdout } = await mustRun('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: ROOT,
  });
  for (const file of stdout.split('\0')) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(folder, file));
  }
  return folder;
}
