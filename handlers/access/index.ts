import type { Handlers } from '../contract.ts';

export const access = {} satisfies Partial<Handlers>;
