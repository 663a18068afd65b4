import type { Handlers } from '../contract.ts';
import * as discovery from './discovery.ts';
import * as reads from './reads.ts';
import * as writes from './writes.ts';

export const coordination = { ...discovery, ...reads, ...writes } satisfies Partial<Handlers>;
