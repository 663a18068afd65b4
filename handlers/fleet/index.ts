import type { Handlers } from '../contract.ts';
import * as datasourcesHandlers from './datasources.ts';
import * as proxyHandlers from './proxy.ts';

export const datasources = { ...datasourcesHandlers, ...proxyHandlers } satisfies Partial<Handlers>;
