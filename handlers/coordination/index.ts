import type { Handlers } from '../../modules/coordination/hub/context.ts';
import * as discovery from './discovery.ts';
import * as reads from './reads.ts';
import * as writes from './writes.ts';

export const handlers = { ...discovery, ...reads, ...writes } satisfies Partial<Handlers>;
