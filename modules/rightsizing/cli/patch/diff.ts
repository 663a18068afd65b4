import { realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { Revision } from '../../../../platform/adapters/yaml/write.ts';

/** For `git apply` in the working directory, or in `directory` when that is not below it. */
export function toDiff(revisions: readonly Revision[], directory: string): string {
  const folder = realpathSync(directory);
  const way = relative(process.cwd(), folder);
  const base = isAbsolute(way) || way.split(sep)[0] === '..' ? folder : process.cwd();
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  return revisions
    .map(({ file, before, after }) => {
      const path = relative(base, file).replaceAll(sep, '/');
      return createTwoFilesPatch(`a/${path}`, `b/${path}`, before, after, undefined, undefined, options);
    })
    .join('');
}
