import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

type CrdFile = `crds/${string}`;

/** Found through the package's own exports, which works from the source tree and from `dist` alike. */
function locate(file: string): string {
  return createRequire(import.meta.url).resolve(`allot/${file}`);
}

export function readContract(file: 'openapi.json' | 'openapi.yaml' | CrdFile): Promise<string> {
  return readFile(locate(file), 'utf8');
}

export function listCrdFiles(): CrdFile[] {
  return readdirSync(join(dirname(locate('package.json')), 'crds')).map((name) => `crds/${name}` as const);
}
