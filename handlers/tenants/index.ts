import type { Handlers } from '../contract.ts';
import * as agent from './agent.ts';
import * as budgets from './budgets.ts';
import * as selfService from './tenants.ts';

export const tenants = { ...selfService, ...budgets, ...agent } satisfies Partial<Handlers>;
