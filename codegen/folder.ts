import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';

/** The text of every file in a folder and below it, by relative path. */
export async function readFolder(folder: string): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  for (const name of (await readdir(folder, { recursive: true })).sort()) {
    const path = join(folder, name);
    if ((await stat(path)).isFile()) files[name] = await readFile(path, 'utf8');
  }
  return files;
}
