import type { ReactNode } from 'react';
import type { RealizedCoverage, RealizedSavings } from '../../../../generated/models.ts';
import { parseTime } from '../../../../platform/domain/time.ts';
import { TimeChart } from '../../../kit/chart.tsx';
import {
  Card,
  Empty,
  format,
  LinkButton,
  Loaded,
  Page,
  Segments,
  Stat,
  Time,
  useApi,
  useUrlState,
} from '../../../kit/index.ts';
import { ClusterFilter, TeamFilter, useDaysAgo } from '../../shared/filters.tsx';
import { TrendChart } from './trend-chart.tsx';

const RANGES = { '30d': 30, '90d': 90, '1y': 365 };
const RANGE_NAMES = ['30d', '90d', '1y'] as const;
const GROUPS = [
  { value: 'none', label: 'Total' },
  { value: 'cluster', label: 'By cluster' },
  { value: 'team', label: 'By team' },
] as const;

export default function Savings(): ReactNode {
  const url = useUrlState();
  const range = url.oneOf('range', RANGE_NAMES) ?? '30d';
  const groupBy = url.oneOf('by', ['none', 'cluster', 'team']) ?? 'cluster';
  const query = { cluster: url.all('cluster'), team: url.all('team'), from: useDaysAgo(RANGES[range]) };
  const trend = useApi('getSavingsTrend', { query: { ...query, groupBy } }, { keepPrevious: true });
  const realized = useApi(
    'getRealizedSavings',
    { query: { ...query, step: range === '1y' ? 'month' : 'day' } },
    { keepPrevious: true },
  );

  return (
    <Page
      title="Savings"
      description="What applied changes have saved, and what is still to be had. The two are never added up."
    >
      <div className="row">
        <ClusterFilter />
        <TeamFilter />
        <Segments label="Range" options={RANGE_NAMES} value={range} onChange={(chosen) => url.set({ range: chosen })} />
      </div>
      <Loaded read={realized}>{(data) => <Realized realized={data} />}</Loaded>
      <Card
        title="Estimated"
        description="What following every recommendation would save a month, less the needed increases. It falls as they are applied."
        actions={<Segments label="Grouping" options={GROUPS} value={groupBy} onChange={(by) => url.set({ by })} />}
      >
        <Loaded read={trend}>{(data) => <TrendChart trend={data} />}</Loaded>
      </Card>
    </Page>
  );
}

function Realized({ realized }: { realized: RealizedSavings }): ReactNode {
  const { since, computedThrough, total, inRange, releasedNow, points, step, coverage } = realized;
  if (since === undefined) {
    return (
      <Card title="Realized">
        <Empty
          title="Nothing has been saved yet"
          action={<LinkButton to="/opportunities">Find an opportunity</LinkButton>}
        >
          Savings count from the hour in which an agent applies a change.
        </Empty>
      </Card>
    );
  }
  const bars = points.map((point) => [parseTime(point.time), point.total] as const);
  return (
    <>
      <div className="stats">
        <Stat label="Realized in this range" value={format.roundDollars(inRange.total)}>
          {format.roundDollars(inRange.cpu)} CPU, {format.roundDollars(inRange.memory)} memory
        </Stat>
        <Stat label="Realized in all" value={format.roundDollars(total.total)}>
          since {format.utcDate(parseTime(since))}
        </Stat>
        <Stat label="CPU released" value={format.cores(releasedNow.cpuCores)}>
          no longer requested
        </Stat>
        <Stat label="Memory released" value={format.bytes(releasedNow.memoryBytes)}>
          no longer requested
        </Stat>
      </div>
      <Card title="Realized" description="The worth of the requests that were given up. The bill falls once nodes go.">
        <TimeChart
          label={`Realized savings by ${step}`}
          bucket={step}
          format={format.roundDollars}
          series={[{ label: `Saved in the ${step} (UTC)`, color: 'green', style: 'bars', points: bars }]}
        />
        <p className="sub">
          Computed up to <Time value={computedThrough} exact />. {caveatsOf(coverage)}
        </p>
      </Card>
    </>
  );
}

function caveatsOf({
  workloadHours,
  replicasFromRecommendations,
  withoutReplicas,
  defaultPricing,
}: RealizedCoverage): string {
  const caveats = [
    [replicasFromRecommendations, 'take their replicas from a recommendation and not from the metrics store'],
    [withoutReplicas, 'count as zero for lack of a replica count'],
    [defaultPricing, 'are priced at the built-in rates'],
  ] as const;
  const said = caveats.filter(([hours]) => hours > 0).map(([hours, what]) => `${format.number(hours)} ${what}`);
  return said.length > 0 ? `Of ${format.count(workloadHours, 'workload-hour')}, ${said.join('; ')}.` : '';
}
