import type { Handlers } from '../../modules/tenants/hub/context.ts';
import * as agent from './agent.ts';
import * as budgets from './budgets.ts';
import * as selfService from './tenants.ts';

export const handlers = { ...selfService, ...budgets, ...agent } satisfies Partial<Handlers>;
