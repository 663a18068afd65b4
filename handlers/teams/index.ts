import type { Handlers } from '../contract.ts';

export const teams = {} satisfies Partial<Handlers>;
