import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

export function databaseFolder(dataDir: string): string {
  return resolve(dataDir, 'postgres');
}

export function hasEmbeddedDatabase(dataDir: string): boolean {
  return existsSync(databaseFolder(dataDir));
}

export function diskIsFull(dataDir: string): string {
  return `The disk that holds ${dataDir} is full. Enlarge it or free 200 MB on it, and start again. Delete nothing in that folder.`;
}
