import type { Handlers } from '../contract.ts';

export const notifications = {} satisfies Partial<Handlers>;
