import type { Handlers } from '../contract.ts';

export const settings = {} satisfies Partial<Handlers>;
