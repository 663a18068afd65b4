// The Cost and Usage Report: the hub's own, or else that of an exporter whose series are in the local store.
import { readPriceList } from '../../../../db/cost/price-lists.ts';
import { databaseTime } from '../../../../db/database.ts';
import type { PricingCURStatus } from '../../../../generated/models.ts';
import { DAY, formatTime, HOUR, MINUTE } from '../../../../platform/domain/time.ts';
import { LOCAL_DATASOURCE } from '../../../fleet/domain/binding.ts';
import { readCostReport } from '../../adapters/pricing/cost-report.ts';
import { readCurStatus } from '../../adapters/pricing/node-series.ts';
import type { EffectiveRate, EffectiveRates } from '../../domain/pricing/cost-report.ts';
import type { CostHub } from '../context.ts';
import { cached, isDue, usable, type Lifetime } from './cache.ts';

const DEFAULT_MAX_AGE = 72 * HOUR;
const EXPORTED = { name: 'exported cur status', lifetime: { freshFor: 0, retryAfter: 0, keepFor: HOUR } };

export interface CurState {
  /** Absent when no report is read. */
  status?: PricingCURStatus;
  rates: EffectiveRate[];
  problem?: string;
}

function ownReport({ options }: CostHub): { name: string; location: string; lifetime: Lifetime } | undefined {
  const { cur: location, curMaxAge: keepFor = DEFAULT_MAX_AGE } = options;
  if (location === undefined) return undefined;
  return { name: `cur ${location}`, location, lifetime: { freshFor: DAY, retryAfter: 15 * MINUTE, keepFor } };
}

/** Says whether it was time to read the report. */
export async function readCurIfDue(hub: CostHub, signal?: AbortSignal): Promise<boolean> {
  const report = ownReport(hub);
  if (!report || !isDue(await readPriceList(hub.db, report.name), report.lifetime)) return false;
  await cached(hub, report.name, report.lifetime, async () => {
    const access = { destinations: hub.destinations, endpoint: hub.options.awsEndpoint, signal };
    return readCostReport(report.location, await databaseTime(hub.db), access);
  });
  return true;
}

export async function refreshExportedCurStatus(hub: CostHub, signal?: AbortSignal): Promise<void> {
  const client = await hub.fleet.datasources.clientOf(LOCAL_DATASOURCE);
  if (!client || ownReport(hub)) return;
  const now = Math.floor(await databaseTime(hub.db));
  const read = async (): Promise<CurState['status'] | null> =>
    (await readCurStatus({ client, matchers: [], now, signal })) ?? null;
  await cached(hub, EXPORTED.name, EXPORTED.lifetime, read);
}

/** From the database alone. */
export async function curState(hub: CostHub): Promise<CurState> {
  const report = ownReport(hub);
  if (!report) return exportedState(hub);
  const stored = await readPriceList<EffectiveRates>(hub.db, report.name);
  const { rates = [], period } = usable(stored, report.lifetime.keepFor) ?? {};
  const problem = stored ? (stored.error ?? undefined) : `The cost report at ${report.location} has not been read yet.`;
  const status: PricingCURStatus = {
    lastReadOK: problem === undefined,
    lastSuccess: stored?.fetchedAt?.toISOString(),
    rates: rates.length,
    period: period && { start: formatTime(period.start), end: formatTime(period.end) },
  };
  return { status, rates, problem };
}

async function exportedState({ db }: CostHub): Promise<CurState> {
  const status = usable(await readPriceList<PricingCURStatus>(db, EXPORTED.name), EXPORTED.lifetime.keepFor);
  const problem = 'The exporter of the price series could not read its cost report. See its log.';
  return { status, rates: [], problem: status?.lastReadOK === false ? problem : undefined };
}
