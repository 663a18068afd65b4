import type { Service, ServiceName } from './contract.ts';
import { health } from './health.ts';
import { router } from './router.ts';

export const rpcs: { [Name in ServiceName]: Service<Name> } = { router, health };
