import type { ReactNode } from 'react';
import type {
  ContainerRecommendation,
  ContainerSeries,
  Point,
  ResourceName,
  UsageSeries,
} from '../../../../generated/models.ts';
import {
  limitChange,
  requestChange,
  RESOURCE_TITLES,
} from '../../../../modules/rightsizing/domain/explaining/amounts.ts';
import { describeSteps } from '../../../../modules/rightsizing/domain/explaining/calculation.ts';
import { containerProgress, type Progress } from '../../../../modules/rightsizing/domain/explaining/status.ts';
import { describeTrial } from '../../../../modules/rightsizing/domain/explaining/trial.ts';
import { amountIn } from '../../../../platform/domain/kubernetes/sizes.ts';
import { AMOUNT_PER_UNIT } from '../../../../platform/domain/quantity.ts';
import { parseDuration } from '../../../../platform/domain/time.ts';
import { TimeChart, type Series } from '../../../kit/chart.tsx';
import { Badge, Card, Empty, Loaded, useApi } from '../../../kit/index.ts';
import { AMOUNT_FORMATS } from '../../shared/cells.tsx';
import { useDaysAgo } from '../../shared/filters.tsx';

export const RANGE_NAMES = ['24h', '7d', '14d', '30d'] as const;
const DAYS = { '24h': 1, '7d': 7, '14d': 14, '30d': 30 };
const TRIAL_TONES = { held: 'good', exceeded: 'warn', untried: 'neutral' } as const;

interface Props {
  id: string;
  container: ContainerRecommendation;
  resource: ResourceName;
  range: keyof typeof DAYS;
  progress: Progress;
}

/** One resource of one container: the change, the usage that it follows from, and the steps between the two. */
export function Sizing({ id, container, resource, range, progress }: Props): ReactNode {
  const usage = useApi(
    'getWorkloadUsage',
    { path: { id }, query: { resource, from: useDaysAgo(DAYS[range]) } },
    { keepPrevious: true },
  );
  const steps = describeSteps(container, resource);
  const trial = describeTrial(container, resource);
  const { live, nextStep } = containerProgress(container, progress, resource);
  return (
    <Card title={RESOURCE_TITLES[resource]}>
      <dl className="sizing">
        <div>
          <dt>Request</dt>
          <dd>{requestChange(container, resource)}</dd>
        </div>
        <div>
          <dt>Limit</dt>
          <dd>{limitChange(container, resource)}</dd>
        </div>
      </dl>
      {live && (
        <p className="muted">
          Live now: {live}.{nextStep && ` The agent's next step is capped: ${nextStep}.`}
        </p>
      )}
      <Loaded read={usage}>{(data) => <UsageChart usage={data} container={container} />}</Loaded>
      {steps.length > 0 && (
        <ol className="reasoning" aria-label={`How the ${RESOURCE_TITLES[resource]} request is worked out`}>
          {steps.map((step) => (
            <li key={step}>{step}</li>
          ))}
        </ol>
      )}
      {trial && (
        <p className="hindsight" role="note" aria-label={`How the ${RESOURCE_TITLES[resource]} rule would have fared`}>
          <Badge tone={TRIAL_TONES[trial.outcome]}>{trial.verdict}</Badge> {trial.detail}
        </p>
      )}
    </Card>
  );
}

function UsageChart({ usage, container }: { usage: UsageSeries; container: ContainerRecommendation }): ReactNode {
  const { resource } = usage;
  const own = usage.containers.find(({ name }) => name === container.name);
  if (!own || own.usage.length === 0) return <Empty title="No usage in this range">Try a longer one.</Empty>;
  const amount = amountIn(container.recommended.requests, resource);
  const series = seriesOf(own, parseDuration(usage.step) ?? Infinity, amount && amount / AMOUNT_PER_UNIT[resource]);
  return (
    <TimeChart
      label={`${RESOURCE_TITLES[resource]} usage against the request, the limit and the recommendation`}
      series={series}
      format={AMOUNT_FORMATS[resource]}
      binary={resource === 'memory'}
    />
  );
}

function seriesOf(
  { usage, usageAvg = [], request, limit }: ContainerSeries,
  step: number,
  recommended: number | undefined,
): Series[] {
  const busiest = withGaps(usage, step);
  // Today's recommendation across the whole range, since the question is whether past usage would have fitted.
  const level = recommended === undefined ? [] : busiest.map(([time]) => [time, recommended] as const);
  const hasOnePod = usageAvg.every(([, value], index) => value === usage[index]?.[1]);
  const series: Series[] = [
    { label: hasOnePod ? 'Used' : 'Busiest pod', color: 'blue', style: 'area', points: busiest },
    { label: 'Mean pod', color: 'gray', points: hasOnePod ? [] : withGaps(usageAvg, step) },
    { label: 'Request', color: 'orange', style: 'steps', points: withGaps(request, step) },
    { label: 'Limit', color: 'red', style: 'dashed', points: withGaps(limit, step) },
    { label: 'Recommended', color: 'green', style: 'dashed', points: level },
  ];
  return series.filter(({ points }) => points.length > 0);
}

/** The hub leaves out the steps without a sample, and a line must not bridge them. */
function withGaps(points: Point[], step: number): Series['points'] {
  return points.flatMap(([time = 0, value = 0], index): Series['points'] => {
    const isBeforeGap = (points[index + 1]?.[0] ?? time) > time + step;
    return isBeforeGap
      ? [
          [time, value],
          [time + step, null],
        ]
      : [[time, value]];
  });
}
