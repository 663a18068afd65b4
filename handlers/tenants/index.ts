import type { Handlers } from '../contract.ts';

export const tenants = {} satisfies Partial<Handlers>;
