import type { Handlers } from '../../modules/cost/hub/context.ts';
import * as ledger from './ledger.ts';
import * as savings from './savings.ts';
import * as settings from './settings.ts';

export const handlers = { ...ledger, ...savings, ...settings } satisfies Partial<Handlers>;
