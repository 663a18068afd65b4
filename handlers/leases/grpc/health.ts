import { setTimeout as sleep } from 'node:timers/promises';
import { isReachable } from '../../../db/database.ts';
import { HealthCheckResponse_ServingStatus as Status } from '../../../generated/proto/grpc/health/v1/health.ts';
import type { LeasesHub } from '../../../modules/leases/hub/context.ts';
import { services, type Service } from '../../../modules/leases/hub/grpc/contract.ts';
import type { Router } from '../../../modules/leases/hub/tunnels/router.ts';
import { Problem } from '../../../platform/domain/problem.ts';

const KNOWN = ['', ...Object.values(services).map(({ fullName }) => fullName)];
const WATCH_EVERY_MS = 5000;

export const health: Service<'health'> = {
  check: {
    allow: 'anyone',
    async handle({ request, router }, hub) {
      const status = await statusOf(request.service, router, hub);
      if (status === Status.SERVICE_UNKNOWN) throw new Problem(404, 'not_found', 'The hub has no such service.');
      return { status };
    },
  },

  watch: {
    allow: 'anyone',
    async *handle({ request, router, signal }, hub) {
      let told: Status | undefined;
      while (!signal.aborted) {
        const status = await statusOf(request.service, router, hub);
        if (status !== told) yield { status };
        told = status;
        await sleep(WATCH_EVERY_MS, undefined, { signal });
      }
    },
  },
};

async function statusOf(service: string, router: Router, { db }: LeasesHub): Promise<Status> {
  if (!KNOWN.includes(service)) return Status.SERVICE_UNKNOWN;
  return !router.isDraining && (await isReachable(db)) ? Status.SERVING : Status.NOT_SERVING;
}
