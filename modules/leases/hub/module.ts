import { pruneLeases } from '../../../db/leases/leases.ts';
import { rpcs } from '../../../handlers/leases/grpc/index.ts';
import { handlers } from '../../../handlers/leases/index.ts';
import type { Job } from '../../../platform/hub/jobs.ts';
import { moduleOf } from '../../../platform/hub/module.ts';
import { place } from '../../../platform/hub/secrets.ts';
import { identity } from '../../identity/hub/module.ts';
import { findClientCaller } from './authentication.ts';
import { DEFAULT_HISTORY, settingsOf, type LeasesHub } from './context.ts';
import { deviceTokenContext } from './credentials.ts';
import { Deadlines, PASS_EVERY } from './deadlines.ts';
import { leaseFlags } from './flags.ts';
import { leaseFamilies } from './gauges.ts';
import { grpcFlags } from './grpc/flags.ts';
import { startGrpc } from './grpc/start.ts';
import { Labs } from './labs.ts';
import { addSampleLab, playExporters } from './sample.ts';
import { AUTHORITY_CONTEXT } from './tunnels/authority.ts';
import { Watchers } from './watchers.ts';

export const leases = moduleOf<LeasesHub>()({
  needs: { identity },
  flags: [grpcFlags, leaseFlags],
  create(given) {
    const { db, turns, hints, identity, log, options } = given;
    const settings = settingsOf(options);
    const labs = new Labs({ db, turns, hints, identity, settings, endpoint: () => hub.grpc?.endpoint });
    const watchers = new Watchers(labs, hints, (error) => {
      log.warn({ err: error }, 'could not read a lease namespace, and will try again');
    });
    const hub: LeasesHub = { ...given, labs, watchers, streams: new Set(), uses: new Set() };
    identity.extensions.add({ findCaller: findClientCaller });
    return hub;
  },
  handlers,
  listen: async (hub, api) => hub.options.grpc && startGrpc(hub, hub.options.grpc, { api, rpcs }),
  jobs: jobsOf,
  gauges: { leases: leaseFamilies },
  retention: ({ db, options, auditRetention }, stopping) =>
    pruneLeases(db, { shownFor: options.history ?? DEFAULT_HISTORY, keptFor: auditRetention }, stopping),
  sealed: [
    place('lease_clients', 'token_sealed', { uid: 'uid' }, deviceTokenContext),
    place('lease_exporters', 'token_sealed', { uid: 'uid' }, deviceTokenContext),
    place('grpc_authorities', 'sealed_key', {}, () => AUTHORITY_CONTEXT),
  ],
  addSample: addSampleLab,
});

function jobsOf(hub: LeasesHub): Job[] {
  const deadlines = new Deadlines(hub);
  const standIn: Job = { name: 'sample-exporters', every: 1, onEveryReplica: true, run: () => playExporters(hub) };
  return [
    {
      name: 'lease-deadlines',
      every: PASS_EVERY,
      onEveryReplica: true,
      run: () => deadlines.pass(),
      settled: () => deadlines.settled(),
    },
    ...(hub.sample ? [standIn] : []),
  ];
}
