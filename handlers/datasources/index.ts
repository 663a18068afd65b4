import type { Handlers } from '../contract.ts';

export const datasources = {} satisfies Partial<Handlers>;
