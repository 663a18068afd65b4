import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import type { Readable } from 'node:stream';
import type { ReportFile } from '../../domain/pricing/report-files.ts';

/** Where a cost report lies. */
export interface ReportStore {
  list(): Promise<ReportFile[]>;
  /** `end` is the first byte that is not read. */
  open(file: ReportFile, range?: { start: number; end: number }): Promise<Readable>;
  close(): void;
}

/** A folder with all that is below it, or a single file. */
export async function openFolder(location: string): Promise<ReportStore> {
  const isFolder = (await stat(location)).isDirectory();
  const root = isFolder ? location : dirname(location);
  return {
    list: async () => {
      const files: ReportFile[] = [];
      for (const name of isFolder ? (await readdir(root, { recursive: true })).sort() : [basename(location)]) {
        const found = await stat(join(root, name));
        if (found.isFile())
          files.push({ path: name.replaceAll(sep, '/'), size: found.size, modified: found.mtimeMs / 1000 });
      }
      return files;
    },
    open: ({ path }, range) =>
      Promise.resolve(createReadStream(join(root, path), range && { start: range.start, end: range.end - 1 })),
    close: () => undefined,
  };
}
