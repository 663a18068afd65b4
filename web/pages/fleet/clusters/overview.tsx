import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ClusterAdmin, ClusterInfo, MetricsBinding } from '../../../../generated/models.ts';
import { splitIn } from '../../../../modules/rightsizing/domain/sizing/split.ts';
import { Card, Facts, format, Notice, Stat, Time, useApi, withQuery } from '../../../kit/index.ts';
import { Requests } from '../../rightsizing/overview/totals.tsx';
import { LastRun, RecomputeButton } from '../../shared/runs.tsx';
import { POLICY_SOURCES } from './identity-fields.tsx';
import { describeFaults, STATE_NAMES } from './status.tsx';

interface Props {
  cluster: ClusterAdmin;
  info?: ClusterInfo;
}

export function Overview({ cluster, info }: Props): ReactNode {
  const { name, readiness } = cluster;
  const summary = useApi('getSummary', {}, { everySeconds: 30 }).data?.clusters.find((one) => one.cluster === name);
  const { counts, lastRun } = info ?? {};
  const linkTo = (path: string, text: string): ReactNode => <Link to={withQuery(path, { cluster: name })}>{text}</Link>;
  const increases = splitIn(summary ?? {}).increases.total;
  return (
    <>
      {lastRun?.error && <Notice tone="bad">The last run failed: {lastRun.error}</Notice>}
      {lastRun?.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      <div className="stats">
        <Stat
          label="Estimated savings"
          value={summary ? format.roundDollars(splitIn(summary).savings.total) : '–'}
          unit="a month"
        >
          {increases > 0 && `Beside ${format.roundDollars(increases)} of needed increases. `}
          {linkTo('/opportunities', 'See the opportunities')}
        </Stat>
        <Stat label="Workloads" value={counts ? format.number(counts.workloads) : '–'}>
          {counts && `${format.number(counts.withRecommendation)} with a recommendation`}
        </Stat>
        <Stat label="On auto-patch" value={counts ? format.number(counts.autoPatch) : '–'}>
          {linkTo('/admin/policies', 'Policies')} · {linkTo('/activity', 'Activity')}
        </Stat>
        <Stat label="Readiness" value={STATE_NAMES[readiness.state]}>
          <Link to="?tab=readiness">{describeFaults(readiness) || 'See the checks'}</Link>
        </Stat>
      </div>
      <div className="columns">
        <Settings cluster={cluster} info={info} />
        {summary && summary.workloads > 0 && <Requests summary={summary} />}
      </div>
    </>
  );
}

function Settings({ cluster, info }: Props): ReactNode {
  const { name, owner, provider, region, policySource, metrics, createdAt } = cluster;
  const datasource = useApi('listDatasources').data?.items.find(({ id }) => id === metrics.datasourceId);
  return (
    <Card title="About" actions={<RecomputeButton small cluster={name} />}>
      <Facts
        facts={{
          Owner: owner || undefined,
          Provider: provider || undefined,
          Region: region || undefined,
          'Policies come from': POLICY_SOURCES[policySource],
          Datasource: datasource?.name ?? metrics.datasourceId,
          Series: describeSeries(metrics),
          'Last sized': info && <LastRun run={info.lastRun} />,
          Registered: createdAt && <Time exact value={createdAt} />,
        }}
      />
    </Card>
  );
}

function describeSeries({ clusterLabel, clusterLabelValue, extraMatchers = [] }: MetricsBinding): ReactNode {
  const matchers = [
    ...(clusterLabel ? [`${clusterLabel}=${JSON.stringify(clusterLabelValue)}`] : []),
    ...extraMatchers,
  ];
  return matchers.length > 0 ? <code>{matchers.join(', ')}</code> : 'all that it holds';
}
