import type { Reconcilers } from '../../../platform/agent/reconcilers.ts';
import type { TenantTerm } from './pass.ts';
import { reconcileTenant } from './tenants.ts';

export const reconcilers = { reconcileTenant } satisfies Reconcilers<TenantTerm>;
