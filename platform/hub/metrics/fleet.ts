// The part of /metrics that comes from the database, and so is the same on every replica.
import type { Hub } from '../hub.ts';
import { operationsGauges } from '../../../modules/notifications/hub/gauges.ts';
import { pricingGauges } from '../../../modules/cost/hub/pricing/gauges.ts';
import { contactFamilies, readinessFamilies, totalFamilies } from '../../../modules/cost/hub/gauges/clusters.ts';
import { render, type Family } from './families.ts';
import { leaseFamilies } from '../../../modules/leases/hub/gauges.ts';
import { CachedPart } from './part.ts';
import { tenantFamilies } from '../../../modules/tenants/hub/gauges.ts';
import { workloadFamilies } from '../../../modules/cost/hub/gauges/workloads.ts';

const PARTS: Record<string, (hub: Hub) => Promise<Family[]>> = {
  operations: operationsGauges,
  readiness: readinessFamilies,
  totals: totalFamilies,
  pricing: pricingGauges,
  workloads: workloadFamilies,
  clusters: contactFamilies,
  leases: leaseFamilies,
  tenants: tenantFamilies,
};

export class FleetMetrics {
  readonly #parts: { part: string; cache: CachedPart }[];

  constructor(hub: Hub) {
    this.#parts = Object.entries(PARTS).map(([part, read]) => {
      const complain = (err: unknown): void => {
        hub.log.warn({ err, part }, 'could not read a part of /metrics');
      };
      return { part, cache: new CachedPart(() => read(hub), complain) };
    });
  }

  async text(): Promise<string> {
    const parts = await Promise.all(this.#parts.map(async ({ part, cache }) => ({ part, ...(await cache.get()) })));
    return (await renderHealth(parts)) + parts.map(({ text }) => text).join('');
  }
}

/** Says that no part can be read, and nothing more. */
export function unreadableFleet(): Promise<string> {
  return renderHealth(Object.keys(PARTS).map((part) => ({ part, isUp: false })));
}

function renderHealth(parts: { part: string; isUp: boolean }[]): Promise<string> {
  return render([
    {
      name: 'allot_metrics_part_up',
      help: '0 while a part of this page cannot be read. Its series are then old or missing.',
      samples: parts.map(({ part, isUp }) => ({ labels: { part }, value: Number(isUp) })),
    },
  ]);
}
