import type { Logger } from 'pino';
import type { HubClient } from '../adapters/hub/client.ts';
import type { KubeClient } from '../adapters/kubernetes/client.ts';
import type { Needs } from './needs.ts';
import type { AgentConfig } from '../../apps/agent/config.ts';

/** What the parts of one agent share. */
export interface Runtime {
  config: AgentConfig;
  client: KubeClient;
  /** Of the agent's own objects. */
  namespace: string;
  /** With this cluster's name there. */
  hub?: { client: HubClient; cluster: string };
  log: Logger;
  clock: () => number;
}

export interface PartVitals {
  /** Every watch follows the cluster. */
  following: boolean;
  /** Only while this replica leads. */
  leader?: { hubReachable: boolean; queueDepth: number; unsentEvents?: number };
}

/** What `--controllers` selects. Each has its own election, so that it can run as a deployment of its own. */
export interface Part {
  /** The name of its election's Lease. The right to hold that is added to `needs`. */
  lease: string;
  /** It does not start without these. */
  needs: Needs;
  /** Of what it serves on every replica. */
  ports?: { webhook?: number };
  /** Runs from the start until the part has its needs and its caches. */
  whileStarting?(signal: AbortSignal): Promise<void>;
  /** On every replica: fills the caches, and follows the cluster until the signal fires. Rejects if that comes first. */
  follow?(signal: AbortSignal): Promise<void>;
  /** One term as the leader. It must end when the signal fires, and not before. */
  lead(leading: AbortSignal): Promise<void>;
  vitals(): PartVitals;
  stop?(): Promise<void>;
}

/** Throws a SetupError for a mistake in the flags. It must work while the API server is down. */
export type PartFactory = (runtime: Runtime) => Part | Promise<Part>;

/** For the parts that the command line does not start without a hub. */
export function hubOf({ hub }: Runtime): NonNullable<Runtime['hub']> {
  if (!hub) throw new TypeError('This part of the agent needs a hub');
  return hub;
}
