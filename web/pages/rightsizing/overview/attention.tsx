import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ClusterInfo, Summary } from '../../../../generated/models.ts';
import { Card, clusterPath, format, Loaded, useApi, useCan, withQuery, type Tone } from '../../../kit/index.ts';

interface Concern {
  tone: Tone;
  text: string;
  to?: string;
}

const MOST_SHOWN = 7;

export function Attention({ fleet }: { fleet: Summary }): ReactNode {
  const opensClusters = useCan()('getClusterReadiness');
  return (
    <Card title="Needs attention">
      <Loaded read={useApi('listClusters')}>
        {({ items }) => {
          const ofClusters = items
            .flatMap((cluster) => concernOf(cluster) ?? [])
            .map((one) => ({ ...one, to: opensClusters ? one.to : undefined }));
          const concerns = [...ofClusters, ...workloadConcerns(fleet)].sort(
            (a, b) => Number(b.tone === 'bad') - Number(a.tone === 'bad'),
          );
          if (concerns.length === 0) return <p className="muted">Nothing does.</p>;
          return (
            <ul className="concerns">
              {concerns.slice(0, MOST_SHOWN).map(({ tone, text, to }) => (
                <li key={text} className={tone}>
                  {to ? <Link to={to}>{text}</Link> : text}
                </li>
              ))}
              {concerns.length > MOST_SHOWN && (
                <li className="neutral muted">and {concerns.length - MOST_SHOWN} more</li>
              )}
            </ul>
          );
        }}
      </Loaded>
    </Card>
  );
}

/** The gravest one. */
function concernOf({ name, lastRun, agentStatus, paused, readiness, sample }: ClusterInfo): Concern | undefined {
  const to = withQuery(clusterPath(name), { tab: 'readiness' });
  if (lastRun?.error) return { tone: 'bad', text: `${name} could not be sized`, to: clusterPath(name) };
  if (agentStatus === 'stale') return { tone: 'bad', text: `The agent of ${name} has gone silent`, to };
  if (paused) return { tone: 'warn', text: `Automation is paused in ${name}`, to: '/admin' };
  if (sample || readiness?.state === 'AutomationReady') return undefined;
  if (agentStatus === 'never')
    return { tone: 'neutral', text: `${name} has no agent, so nothing is applied there`, to };
  return { tone: 'warn', text: `${name} is not ready for automatic changes`, to };
}

function workloadConcerns({ workloadsByRiskFlag: risks, workloadsByPhase: phases = {} }: Summary): Concern[] {
  const found = [
    [risks['oom-killed'], 'bad', 'ran out of memory this week', '/opportunities?riskFlag=oom-killed'],
    [risks.throttled, 'bad', 'had too little CPU this week', '/opportunities?riskFlag=throttled'],
    [phases.RolledBack, 'bad', 'had a change rolled back', '/activity?type=rolled_back'],
    [risks.restarting, 'warn', 'kept restarting', '/opportunities?riskFlag=restarting'],
    [phases.Blocked, 'warn', 'had a change blocked by a guardrail', '/activity?type=blocked'],
  ] as const;
  return found.flatMap(([count, tone, what, to]) =>
    count ? { tone, to, text: `${format.count(count, 'workload')} ${what}` } : [],
  );
}
