import type { Reconcilers } from '../../rightsizing/agent/term.ts';
import type { TenantTerm } from './pass.ts';
import { reconcileTenant } from './tenants.ts';

export const reconcilers = { reconcileTenant } satisfies Reconcilers<TenantTerm>;
