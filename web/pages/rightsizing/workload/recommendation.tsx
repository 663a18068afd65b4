import type { ReactNode } from 'react';
import {
  ResourceName,
  type GPUUsage,
  type WorkloadDetail,
  type WorkloadRecommendation,
} from '../../../../generated/models.ts';
import {
  describeAutoscaler,
  describeConfidence,
  describePricing,
  inWords,
  RISKS,
} from '../../../../modules/rightsizing/domain/explaining/calculation.ts';
import {
  describeNodeGroup,
  NODE_GROUPS_EXPLAINED,
} from '../../../../modules/rightsizing/domain/explaining/node-groups.ts';
import { describeSplit } from '../../../../modules/rightsizing/domain/explaining/status.ts';
import { splitIn } from '../../../../modules/rightsizing/domain/sizing/split.ts';
import { Badge, Card, Facts, format, Segments, Stat, Time, useApi, useUrlState } from '../../../kit/index.ts';
import { describeRealizedSince, RiskBadges, SavingsStats } from '../../shared/cells.tsx';
import { RANGE_NAMES, Sizing } from './sizing.tsx';

export function Recommendation({
  workload: { id, status, nextStep },
  recommendation,
}: {
  workload: WorkloadDetail;
  recommendation: WorkloadRecommendation;
}): ReactNode {
  const url = useUrlState();
  const { containers, riskFlags, hpa, gpu, nodeGroups } = recommendation;
  const container = containers.find(({ name }) => name === url.get('container')) ?? containers[0];
  const range = url.oneOf('range', RANGE_NAMES) ?? '7d';
  const factors = container?.explanation?.confidenceFactors;
  return (
    <>
      <Figures id={id} recommendation={recommendation} />
      {riskFlags.length > 0 && (
        <Card title="Risks">
          {riskFlags.map((flag) => (
            <p key={flag}>
              <RiskBadges flags={[flag]} /> {RISKS[flag]} {flag === 'hpa-coupled' && hpa && describeAutoscaler(hpa)}
            </p>
          ))}
        </Card>
      )}
      <div className="row">
        <span className="muted">Container</span>
        {containers.length > 1 ? (
          <Segments
            label="Container"
            options={containers.map(({ name }) => name)}
            value={container?.name}
            onChange={(name) => url.set({ container: name })}
          />
        ) : (
          <strong>{container?.name}</strong>
        )}
        <span className="push" />
        <Segments
          label="Range of the charts"
          options={RANGE_NAMES}
          value={range}
          onChange={(chosen) => url.set({ range: chosen })}
        />
      </div>
      <div className="columns">
        {container &&
          ResourceName.map((resource) => (
            <Sizing
              key={resource}
              id={id}
              container={container}
              resource={resource}
              range={range}
              progress={{ live: status?.live, nextStep }}
            />
          ))}
      </div>
      {nodeGroups && (
        <Card title="Node groups" description={NODE_GROUPS_EXPLAINED}>
          {nodeGroups.map((group) => (
            <p key={group.name}>{describeNodeGroup(group)}</p>
          ))}
        </Card>
      )}
      {gpu && <Gpus gpu={gpu} />}
      <Card title="Behind the figures">
        <p>
          The change saves {describeSplit(splitIn(recommendation), format.dollars)}
          {describePricing(recommendation)}.
        </p>
        {factors && <p>{describeConfidence(factors)}</p>}
      </Card>
    </>
  );
}

function Figures({ id, recommendation }: { id: string; recommendation: WorkloadRecommendation }): ReactNode {
  const { confidence, dataCoverage, settings, generatedAt, averageReplicas } = recommendation;
  const realized = useApi('getWorkloadRealizedSavings', { path: { id } }).data;
  return (
    <div className="stats">
      <SavingsStats split={splitIn(recommendation)} dollars={format.dollars} />
      <Stat label="Realized savings" value={realized ? format.dollars(realized.total.total) : '–'}>
        {realized && describeRealizedSince(realized.since)}
      </Stat>
      <Stat label="Confidence" value={format.percent(confidence)}>
        from {inWords(dataCoverage.covered ?? dataCoverage.window)} of usage
      </Stat>
      <Stat label="Average replicas" value={averageReplicas === undefined ? '–' : format.number(averageReplicas)}>
        {settings.profile ?? 'default'} profile, sized <Time value={generatedAt} />
      </Stat>
    </div>
  );
}

function Gpus({ gpu }: { gpu: GPUUsage }): ReactNode {
  const {
    status,
    gpus,
    model,
    utilizationP95,
    utilizationAvg = 0,
    memoryUsedP95Bytes,
    memoryTotalBytes = 0,
    priced,
  } = gpu;
  return (
    <Card
      title="GPUs"
      description="Their cost is never part of the savings above."
      actions={<Badge tone={status === 'ok' ? 'good' : 'warn'}>{status}</Badge>}
    >
      <Facts
        facts={{
          Holds: `${format.count(gpus, 'GPU')}${model ? `, ${model}` : ''}`,
          Utilization:
            utilizationP95 === undefined
              ? undefined
              : `${Math.round(utilizationAvg)}% on average, up to ${Math.round(utilizationP95)}% for 95% of the time`,
          Memory:
            memoryUsedP95Bytes === undefined
              ? undefined
              : `${format.bytes(memoryUsedP95Bytes)} of ${format.bytes(memoryTotalBytes)}`,
          Cost: priced
            ? `${format.roundDollars(gpu.monthlyCostUSD)} a month, of which ${format.roundDollars(gpu.unusedMonthlyCostUSD)} goes unused`
            : 'No price is known',
        }}
      />
      {gpu.suggestions.map(({ kind, message, monthlySavingsUSD }) => (
        <p key={kind}>
          <Badge tone="info">{kind}</Badge> {message}{' '}
          {monthlySavingsUSD ? `That would save ${format.roundDollars(monthlySavingsUSD)} a month.` : ''}
        </p>
      ))}
    </Card>
  );
}
