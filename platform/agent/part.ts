import type { Command } from 'commander';
import type { Logger } from 'pino';
import type { ReconcilerId } from '../../generated/crds.ts';
import type { HubClient } from '../adapters/hub/client.ts';
import type { KubeClient } from '../adapters/kubernetes/client.ts';
import type { ConnectOptions } from '../adapters/kubernetes/connect.ts';
import type { Needs } from './needs.ts';
import type { ReconcilerFactory } from './reconcilers.ts';

/** What holds for every part. Durations are seconds. */
export interface AgentConfig {
  version: string;
  /** The parts that were asked for by name. Without it, every part runs that can. */
  controllers?: string[];
  kubernetes: ConnectOptions;
  /** Between pulls from the hub. */
  interval: number;
  /** Without a good pull, until the hub counts as unreachable. */
  hubGrace: number;
  leaseDuration: number;
}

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

export interface PartHealth {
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
  ports?: Record<string, number | undefined>;
  /** Runs from the start until the part has its needs and its caches. */
  whileStarting?(signal: AbortSignal): Promise<void>;
  /** On every replica: fills the caches, and follows the cluster until the signal fires. Rejects if that comes first. */
  follow?(signal: AbortSignal): Promise<void>;
  /** One term as the leader. It must end when the signal fires, and not before. */
  lead(leading: AbortSignal): Promise<void>;
  health(): PartHealth;
  stop?(): Promise<void>;
}

/** What a module hands to the agent. `allot agent --help` loads it, so it imports nothing heavy at the top. */
export interface AgentModule<Flags = object, Config = unknown, Ids extends ReconcilerId = never> {
  /** In `--controllers`, logs and metrics. */
  name: string;
  needsHub: boolean;
  addFlags?(command: Command): void;
  /** Whether a flag shows that this part is meant to run, so that going without it would be a surprise. */
  isAskedFor?(flags: Flags): boolean;
  /** Throws a UsageError for what cannot be. It is called even if the part does not run. */
  configure?(flags: Flags): Promise<Config>;
  /** Called only if the part runs. */
  load(): Promise<PartCode<Config, Ids>>;
}

export interface PartCode<Config, Ids extends ReconcilerId> {
  /** By the `operationId` annotations of their CRDs. */
  reconcilers: Record<Ids, ReconcilerFactory<never>>;
  /** Throws a SetupError for a mistake in the flags. It must work while the API server is down. */
  createPart(runtime: Runtime, config: Config): Part | Promise<Part>;
}

/** For the parts that the command line does not start without a hub. */
export function hubOf({ hub }: Runtime): NonNullable<Runtime['hub']> {
  if (!hub) throw new TypeError('This part of the agent needs a hub');
  return hub;
}
