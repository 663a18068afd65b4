import type { Rpcs } from '../../../modules/leases/hub/grpc/contract.ts';
import { client } from './client.ts';
import { controller } from './controller.ts';
import { health } from './health.ts';
import { router } from './router.ts';

export const rpcs: Rpcs = { client, controller, router, health };
