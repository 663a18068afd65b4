import { client } from './client.ts';
import type { Service, ServiceName } from './contract.ts';
import { controller } from './controller.ts';
import { health } from './health.ts';
import { router } from './router.ts';

export const rpcs: { [Name in ServiceName]: Service<Name> } = { client, controller, router, health };
