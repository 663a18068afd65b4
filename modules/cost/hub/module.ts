import { recordWorkloadPeriods } from '../../../db/cost/workload-periods.ts';
import { makeJobDue } from '../../../db/jobs.ts';
import { deleteExpired } from '../../../db/retention.ts';
import { handlers } from '../../../handlers/cost/index.ts';
import { MINUTE } from '../../../platform/domain/time.ts';
import type { Job } from '../../../platform/hub/jobs.ts';
import { moduleOf } from '../../../platform/hub/module.ts';
import { fleet } from '../../fleet/hub/module.ts';
import { identity } from '../../identity/hub/module.ts';
import { notifications } from '../../notifications/hub/module.ts';
import { rightsizing } from '../../rightsizing/hub/module.ts';
import type { CostHub } from './context.ts';
import { gaugeFlags, pricingFlags } from './flags.ts';
import { totalFamilies } from './gauges/clusters.ts';
import { workloadFamilies } from './gauges/workloads.ts';
import { readCurIfDue } from './pricing/cur.ts';
import { pricingGauges } from './pricing/gauges.ts';
import { pricesForRun } from './pricing/prices.ts';
import { priceCoverage } from './pricing/rates.ts';
import { deleteOldPrices, REFRESH_EVERY, REFRESH_JOB, refreshPrices } from './pricing/refresh.ts';
import { computeRealized } from './savings/compute.ts';
import { noteRealizedEvents, noteRunRates, REALIZED_SAVINGS_JOB } from './savings/inputs.ts';
import { digestOfSavings } from './savings/realized.ts';
import { compactRealized } from './savings/upkeep.ts';

export const cost = moduleOf<CostHub>()({
  needs: { identity, fleet, notifications, rightsizing },
  flags: [pricingFlags, gaugeFlags],
  create(hub) {
    hub.fleet.extensions.add({ priceCoverage: (cluster, signal) => priceCoverage(hub, cluster, signal) });
    hub.notifications.extensions.add({ digestOfSavings });
    hub.rightsizing.extensions.add({
      pricesForRun: (cluster, found) => pricesForRun(hub, cluster, found),
      onRunStored: noteRunRates,
      onEvents: noteRealizedEvents,
      onTotalsChanged: recordWorkloadPeriods,
    });
    return hub;
  },
  handlers,
  jobs: jobsOf,
  gauges: { totals: totalFamilies, pricing: pricingGauges, workloads: workloadFamilies },
  async retention(hub, stopping) {
    const { db, auditRetention: keepFor } = hub;
    await deleteOldPrices(hub, stopping);
    await compactRealized(db, stopping);
    await deleteExpired(db, { table: 'workload_periods', column: 'started_at', keepFor }, stopping);
  },
});

function jobsOf(hub: CostHub): Job[] {
  // A large report takes minutes, so it has a job of its own. The stored result says when a read is due.
  const costReport: Job = {
    name: 'cost-report',
    every: MINUTE,
    run: async (stopping) => {
      if (!(await readCurIfDue(hub, stopping))) return;
      await makeJobDue(hub.db, REFRESH_JOB);
      hub.wakeJobs();
    },
  };
  return [
    { name: REFRESH_JOB, every: REFRESH_EVERY, run: (stopping) => refreshPrices(hub, stopping) },
    { name: REALIZED_SAVINGS_JOB, every: 10 * MINUTE, run: (stopping) => computeRealized(hub, stopping) },
    ...(hub.options.cur === undefined ? [] : [costReport]),
  ];
}
