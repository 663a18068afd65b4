import type { Hub } from '../../../platform/hub/hub.ts';
import { Followers } from './followers.ts';
import { Labs } from './labs.ts';
import { settingsOf } from './options.ts';

/** What one replica holds in memory for device leases. None of it has to survive. */
export interface LeaseRuntime {
  labs: Labs;
  followers: Followers;
  /** The exporters' Status streams that end here. */
  streams: Set<string>;
  /** One entry for each tunnel that is open here, or has closed since activity was last stored. */
  uses: Set<{ namespace: string; name: string; uid: string; isOver: boolean }>;
}

const runtimes = new WeakMap<Hub, LeaseRuntime>();

export function leaseRuntimeOf(hub: Hub): LeaseRuntime {
  let runtime = runtimes.get(hub);
  if (!runtime) runtimes.set(hub, (runtime = create(hub)));
  return runtime;
}

export function labsOf(hub: Hub): Labs {
  return leaseRuntimeOf(hub).labs;
}

function create(hub: Hub): LeaseRuntime {
  const { db, hints, log, options } = hub;
  const labs = new Labs({ db, hints, settings: settingsOf(options.leases), endpoint: () => hub.grpc?.endpoint });
  const followers = new Followers(labs, hints, (error) => {
    log.warn({ err: error }, 'could not read a lease namespace, and will try again');
  });
  return { labs, followers, streams: new Set(), uses: new Set() };
}
