import type { Handlers } from '../contract.ts';

export const ledger = {} satisfies Partial<Handlers>;
