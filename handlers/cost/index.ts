import type { Handlers } from '../../modules/cost/hub/context.ts';
import * as ledger from './ledger.ts';
import * as nodes from './nodes.ts';
import * as realized from './realized.ts';
import * as settings from './settings.ts';

export const handlers = { ...ledger, ...nodes, ...realized, ...settings } satisfies Partial<Handlers>;
