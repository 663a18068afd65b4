// Writes the hub's tenants into the cluster, and tells the hub of every tenant there.
import type { Logger } from 'pino';
import type { TenantConfig } from '../../../../generated/models.ts';
import { bodyOf, HubError } from '../../../../platform/adapters/hub/client.ts';
import { backoffDelay, pause } from '../../../../platform/adapters/waiting.ts';
import { Controller, type Outcome } from '../../../../platform/agent/controller.ts';
import { messageOf } from '../../../../platform/domain/text.ts';
import { etagOf } from '../../../../platform/domain/versions.ts';
import { applyConfig, type SyncContext } from './apply.ts';
import { Reporter } from './reporter.ts';

/** One pass covers all tenants, so the queue has this one key. */
const ALL = 'all';
const NOT_MODIFIED = 304;

// In seconds.
const LONG_POLL = 20;
const HUB_BACKOFF = { first: 0.5, longest: 10 };
const RESYNC = 15;
const RETRY = 2;
/** Gathers a burst of changes into one report. */
const BETWEEN_PASSES = 0.2;

export interface RunningSync {
  ended: Promise<unknown>;
  isHubReachable(): boolean;
}

/** Runs until the signal fires. While the hub is away it changes nothing. */
export function runTenantSync(context: SyncContext, signal: AbortSignal): RunningSync {
  const { tenants, log } = context;
  const reporter = new Reporter(context);
  const complaints = new Complaints(log, 'cannot report tenants to the hub');
  let latest: TenantConfig | undefined;

  const reconcile = async (): Promise<Outcome> => {
    const config = latest;
    if (!config || !tenants.healthy) return { kind: 'after', seconds: RETRY };
    const { outcomes, isUnfinished } = await applyConfig(context, config);
    try {
      await reporter.report(config, outcomes, signal);
      complaints.clear();
    } catch (error) {
      if (!(error instanceof HubError)) throw error;
      return { kind: 'after', seconds: complaints.add(error) };
    }
    await pause(BETWEEN_PASSES, signal);
    return { kind: 'after', seconds: isUnfinished ? RETRY : RESYNC };
  };
  const controller = new Controller({ name: 'tenant-sync', workers: 1, reconcile, log });
  const stopListening = tenants.onChange(() => {
    controller.enqueue(ALL);
  });
  const following = followHub(context, signal, (config) => {
    latest = config;
    controller.enqueue(ALL);
  });
  const ended = Promise.all([controller.run(signal), following]).finally(stopListening);
  return { ended, isHubReachable: () => latest !== undefined };
}

/** Tells of each new configuration, and with undefined that the last one can no longer be trusted. */
async function followHub(
  { hub, cluster, log }: SyncContext,
  signal: AbortSignal,
  tell: (config: TenantConfig | undefined) => void,
): Promise<void> {
  const complaints = new Complaints(log, "cannot follow the hub's tenants");
  let version: string | undefined;
  const poll = async (): Promise<void> => {
    const params = {
      path: { cluster },
      query: { wait: LONG_POLL },
      header: { 'If-None-Match': version && etagOf(version) },
    };
    const reply = await hub.GET('/v1/clusters/{cluster}/tenant-config', { params, signal });
    if (reply.response.status !== NOT_MODIFIED) {
      const config = await bodyOf(reply);
      version = config.version;
      tell(config);
    }
    complaints.clear();
    // A hub that is stopping answers at once.
    await pause(BETWEEN_PASSES, signal);
  };
  while (!signal.aborted) {
    await poll().catch(async (error: unknown) => {
      version = undefined;
      tell(undefined);
      if (!signal.aborted) await pause(complaints.add(error), signal);
    });
  }
}

/** Logs a failure when it is new, and counts those in a row. */
class Complaints {
  readonly #log: Logger;
  readonly #subject: string;
  #last?: string;
  #count = 0;

  constructor(log: Logger, subject: string) {
    this.#log = log;
    this.#subject = subject;
  }

  /** Returns the seconds to wait. */
  add(failure: unknown): number {
    const error = messageOf(failure);
    if (error !== this.#last) this.#log.warn({ error }, this.#subject);
    this.#last = error;
    return backoffDelay(HUB_BACKOFF, ++this.#count);
  }

  clear(): void {
    this.#last = undefined;
    this.#count = 0;
  }
}
