import { createRequire } from 'node:module';

export const { version: VERSION } = createRequire(import.meta.url)('allot/package.json') as { version: string };
