import type { Handlers } from '../contract.ts';

export const clusterLeases = {} satisfies Partial<Handlers>;
