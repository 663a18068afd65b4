import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

export function databaseFolder(dataDir: string): string {
  return resolve(dataDir, 'postgres');
}

export function hasEmbeddedDatabase(dataDir: string): boolean {
  return existsSync(databaseFolder(dataDir));
}
