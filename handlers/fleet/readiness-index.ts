import type { Handlers } from '../contract.ts';
import * as readinessHandlers from './readiness.ts';

export const readiness = { ...readinessHandlers } satisfies Partial<Handlers>;
