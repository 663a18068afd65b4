import { setTimeout as sleep } from 'node:timers/promises';
import { vacuum } from '../../db/database.ts';
import { hasUnfinishedRuns } from '../../db/rightsizing/schedule.ts';
import { EVERYTHING } from '../../platform/domain/caller.ts';
import { SourceError } from '../../modules/rightsizing/domain/sizing/usage-source.ts';
import { HOUR, MINUTE } from '../../platform/domain/time.ts';
import { noteExpiredApprovals } from '../../modules/rightsizing/hub/automation/lapses.ts';
import { resumeEndedPauses } from '../../modules/rightsizing/hub/automation/pauses.ts';
import { discoverClusters } from '../../modules/fleet/hub/clusters/first-clusters.ts';
import { LeaseKeeper, PASS_EVERY } from '../../modules/leases/hub/keeper.ts';
import { playExporters } from '../../modules/leases/hub/sample/exporters.ts';
import { playTenantController } from '../../modules/tenants/hub/sample.ts';
import { setStartInterval } from '../../modules/rightsizing/hub/settings/read.ts';
import type { HubConfig } from './config.ts';
import { allJobs } from './jobs.ts';
import { JobRunner } from '../../platform/hub/jobs/runner.ts';
import { Loop } from '../../platform/adapters/loop.ts';
import { Runs, type JobContext } from '../../modules/rightsizing/hub/recommender/runs.ts';

/** Seconds. Work that this replica queues starts at once; polling finds what falls due or comes from other replicas. */
const POLL_EVERY = 2;
const STAND_IN_EVERY = 1;
const DISCOVER_EVERY = 15;
/** The first one waits, as it holds the only connection, and has more to learn once the first runs are stored. */
const VACUUM = { after: MINUTE, every: HOUR };

/** The hub's work outside requests. */
export class Background {
  readonly recommender = new Loop();
  readonly jobs = new JobRunner();
  readonly #discovery = new Loop();
  readonly #pauses = new Loop();
  readonly #approvals = new Loop();
  readonly #leases = new Loop();
  readonly #upkeep = new Loop();
  readonly #standIns = new Loop();
  #keeper: LeaseKeeper | undefined;
  #runs: Runs | undefined;
  #isDiscovering = false;
  #isStopped = false;
  /** Why the last look at the metrics store registered no cluster. */
  #discoveryError: string | undefined;

  start(context: JobContext, { clusterLabel, storage }: HubConfig): void {
    const { hub, log } = context;
    const onError = (error: unknown): void => {
      if (error instanceof SourceError) log.error({ error: error.message }, 'found no clusters to register');
      else log.error({ err: error }, 'background work failed and will be tried again');
    };
    setStartInterval(hub, context.interval);
    this.jobs.start(hub, allJobs(hub));
    const runs = (this.#runs = new Runs(context, this.recommender.wake.bind(this.recommender)));
    this.recommender.start({ every: POLL_EVERY, pass: (stopping) => runs.startDue(stopping), onError });
    this.#pauses.start({ every: POLL_EVERY, pass: () => resumeEndedPauses(hub.db), onError });
    this.#approvals.start({ every: POLL_EVERY, pass: () => noteExpiredApprovals(hub.db), onError });
    const keeper = (this.#keeper = new LeaseKeeper(hub));
    this.#leases.start({ every: PASS_EVERY, pass: () => keeper.pass(), onError });
    if (hub.sample) {
      const standIn = (): Promise<void> => playExporters(hub).then(() => playTenantController(hub));
      this.#standIns.start({ every: STAND_IN_EVERY, pass: standIn, onError });
    }
    if ('dataDir' in storage) this.#upkeep.start({ ...VACUUM, pass: () => vacuum(hub.db), onError });

    if (!hub.datasources.localOptions) return;
    const pass = async (stopping: AbortSignal): Promise<void> => {
      this.#isDiscovering = true;
      this.#discoveryError = undefined;
      try {
        await discoverClusters(hub, clusterLabel, stopping);
      } catch (error) {
        if (error instanceof SourceError) this.#discoveryError = error.message;
        throw error;
      } finally {
        this.#isDiscovering = false;
      }
    };
    this.#discovery.start({ every: DISCOVER_EVERY, pass, onError });
  }

  /** Waits until no run is due or under way. Undefined when the hub is stopped first. */
  async settled({ db }: JobContext['hub']): Promise<{ discoveryError?: string } | undefined> {
    while (!this.#isStopped) {
      if (!this.#isDiscovering && !(await hasUnfinishedRuns(db, EVERYTHING)))
        return { discoveryError: this.#discoveryError };
      await sleep(100);
    }
    return undefined;
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await Promise.all(
      [
        this.recommender,
        this.jobs,
        this.#discovery,
        this.#pauses,
        this.#approvals,
        this.#leases,
        this.#upkeep,
        this.#standIns,
      ].map((loop) => loop.stop()),
    );
    await Promise.all([this.#runs?.settled(), this.#keeper?.settled()]);
  }
}
