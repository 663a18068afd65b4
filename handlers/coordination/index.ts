import type { Handlers } from '../contract.ts';

export const coordination = {} satisfies Partial<Handlers>;
