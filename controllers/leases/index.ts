import type { Reconcilers } from '../contract.ts';

export const reconcilers = {} satisfies Reconcilers<undefined>;
