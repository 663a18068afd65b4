import type { Handlers } from '../contract.ts';

export const savings = {} satisfies Partial<Handlers>;
