import type { Handlers } from '../contract.ts';

export const readiness = {} satisfies Partial<Handlers>;
