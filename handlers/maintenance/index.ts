import type { Handlers } from '../contract.ts';

export const maintenance = {} satisfies Partial<Handlers>;
