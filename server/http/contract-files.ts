import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';

/** Found through the package's own exports, which works from the source tree and from `dist` alike. */
export function readContract(file: 'openapi.json' | 'openapi.yaml' | `crds/${string}.yaml`): Promise<string> {
  return readFile(createRequire(import.meta.url).resolve(`allot/${file}`), 'utf8');
}
