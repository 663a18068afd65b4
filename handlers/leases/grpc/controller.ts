import * as session from '../../../modules/leases/hub/exporter-session.ts';
import type { Service } from '../../../modules/leases/hub/grpc/contract.ts';
import { dial, listen } from '../../../modules/leases/hub/tunnels/dial.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { stateOf } from './messages.ts';

export const controller: Service<'controller'> = {
  register: {
    allow: 'Exporter',
    // Its labels are not taken: an exporter that could set them could choose the policies that apply to it.
    async handle({ request, caller }, hub) {
      const devices = request.reports.map(({ uuid, parentUuid, labels }) => ({
        uuid,
        parent_uuid: parentUuid,
        labels,
      }));
      await session.register(hub, caller, devices);
      return { uuid: caller.uid };
    },
  },

  unregister: {
    allow: 'Exporter',
    async handle({ caller }, hub) {
      await session.unregister(hub, caller);
      return {};
    },
  },

  reportStatus: {
    allow: 'Exporter',
    async handle({ request: { status, message, releaseLease }, caller }, hub) {
      const state = stateOf(status);
      if (!state) throw new Problem(400, 'invalid_request', `There is no exporter status ${status}.`);
      await session.reportState(hub, caller, { state, message, releases: releaseLease });
      return {};
    },
  },

  status: {
    allow: 'Exporter',
    async *handle({ caller, signal }, hub) {
      for await (const assignment of session.followAssignments(hub, caller, signal)) {
        yield assignment.leased
          ? { leased: true, leaseName: assignment.lease, clientName: assignment.client, context: assignment.context }
          : { leased: false, context: {} };
      }
    },
  },

  listen: {
    allow: 'Exporter',
    async *handle({ request: { leaseName }, caller: identity, router, signal }, hub) {
      for await (const routerToken of listen(hub, { identity, leaseName, signal })) {
        yield { routerEndpoint: router.endpoint, routerToken };
      }
    },
  },

  dial: {
    allow: 'Client',
    handle: async ({ request: { leaseName }, caller: identity, router, signal }, hub) => ({
      routerEndpoint: router.endpoint,
      routerToken: await dial(hub, router, { identity, leaseName, signal }),
    }),
  },

  releaseLease: {
    allow: 'Exporter',
    async handle({ request, caller }, hub) {
      await session.releaseAsExporter(hub, caller, request.name);
      return {};
    },
  },
};
