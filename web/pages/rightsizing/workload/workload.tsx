import './workload.css';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import type { WorkloadDetail } from '../../../../generated/models.ts';
import { describeExclusion } from '../../../../modules/rightsizing/domain/explaining/status.ts';
import { parseTime } from '../../../../platform/domain/time.ts';
import {
  Badge,
  Card,
  DialogButton,
  Empty,
  format,
  hasCode,
  LinkButton,
  Loaded,
  Notice,
  Page,
  Tabs,
  Time,
  useApi,
  useCan,
  withQuery,
  type Tone,
} from '../../../kit/index.ts';
import { PhaseBadge, PolicyBadges } from '../../shared/cells.tsx';
import { useDaysAgo } from '../../shared/filters.tsx';
import { Patches } from '../patch/patches.tsx';
import { ApproveForm } from './approve-form.tsx';
import { OverrideForm } from './override-form.tsx';
import { Policy } from './policy.tsx';
import { Recommendation } from './recommendation.tsx';
import { Timeline } from './timeline.tsx';

export default function Workload(): ReactNode {
  const { cluster = '', namespace = '', kind = '', name = '' } = useParams();
  const read = useApi(
    'getWorkload',
    { path: { id: [cluster, namespace, kind, name].join('/') } },
    { everySeconds: 30 },
  );
  const workload = read.data;
  const crumbs = [
    { label: 'Opportunities', to: '/opportunities' },
    { label: cluster, to: withQuery('/opportunities', { cluster }) },
    { label: namespace, to: withQuery('/opportunities', { cluster, namespace }) },
  ];
  if (hasCode(read.error, 'workload_not_found', 'invalid_workload_id')) {
    return (
      <Page title={name} crumbs={crumbs}>
        <Empty
          title="There is no such workload"
          action={<LinkButton to={withQuery('/opportunities', { q: name })}>Search for it</LinkButton>}
        >
          It may have been deleted, or belong to a team that you cannot see.
        </Empty>
      </Page>
    );
  }
  return (
    <Page
      title={name}
      crumbs={crumbs}
      badges={workload && <Badges workload={workload} />}
      actions={workload && <Actions workload={workload} />}
    >
      <Loaded read={read}>{(data) => <Content workload={data} />}</Loaded>
    </Page>
  );
}

function Badges({ workload }: { workload: WorkloadDetail }): ReactNode {
  const { kind, team, phase, override } = workload;
  return (
    <span className="badges">
      <Badge>{kind}</Badge>
      {team && <Badge>team {team}</Badge>}
      <PolicyBadges workload={workload} />
      <PhaseBadge phase={phase} />
      {override && <Badge tone="info">has an override</Badge>}
    </span>
  );
}

function Actions({ workload }: { workload: WorkloadDetail }): ReactNode {
  const can = useCan();
  const { name, team, modes, recommendation } = workload;
  const isAudited = modes.cpu === 'audit' || modes.memory === 'audit';
  return (
    <>
      {recommendation && (
        <DialogButton label="Copy as a patch" title={`Patch ${name}`} wide>
          <Patches workloads={[workload]} />
        </DialogButton>
      )}
      {can('putWorkloadOverride', team) && (
        <DialogButton label="Override" title={`Override the policy for ${name}`} wide>
          <OverrideForm workload={workload} />
        </DialogButton>
      )}
      {recommendation && isAudited && can('approveRecommendation', team) && (
        <DialogButton variant="primary" label="Approve" title={`Approve the change to ${name}`}>
          <ApproveForm workload={workload} latest={recommendation} />
        </DialogButton>
      )}
    </>
  );
}

function Content({ workload }: { workload: WorkloadDetail }): ReactNode {
  const { recommendation } = workload;
  const advice = recommendation ? (
    <Recommendation workload={workload} recommendation={recommendation} />
  ) : (
    <Card>
      <Empty title="No recommendation yet">
        No run has found usage of this workload. It needs running pods that the metrics store has seen.
      </Empty>
    </Card>
  );
  return (
    <>
      <Conditions workload={workload} />
      <Tabs
        label="Workload"
        tabs={[
          { id: 'recommendation', label: 'Recommendation', content: advice },
          { id: 'policy', label: 'Policy', content: <Policy workload={workload} /> },
          { id: 'timeline', label: 'Timeline', content: <Timeline id={workload.id} /> },
        ]}
      />
    </>
  );
}

const HELD_UP: Partial<Record<WorkloadDetail['phase'], Tone>> = {
  Blocked: 'warn',
  RolledBack: 'bad',
  Deferred: 'info',
  Applying: 'info',
};

function Conditions({ workload }: { workload: WorkloadDetail }): ReactNode {
  const { approval, status, phase, exclusion } = workload;
  const tone = HELD_UP[phase];
  // An older lapse is left to the timeline.
  const recently = useDaysAgo(7);
  const isExcluded = exclusion === 'excluded';
  return (
    <>
      {describeExclusion(workload) && (
        <Notice tone={isExcluded ? 'info' : 'warn'}>
          <strong>{isExcluded ? 'Excluded.' : 'It may be excluded.'}</strong> {describeExclusion(workload)}
        </Notice>
      )}
      {approval?.lapsedAt && parseTime(approval.lapsedAt) > parseTime(recently) && (
        <Notice tone="warn">
          <strong>The approval by {approval.approvedBy.name} has lapsed.</strong> {approval.lapseReason}
          <span className="sub">
            That was <Time value={approval.lapsedAt} />.
          </span>
        </Notice>
      )}
      {approval?.state === 'pending' && (
        <Notice tone="good">
          <strong>Approved by {approval.approvedBy.name}:</strong> {approval.reason}
          <span className="sub">
            The agent may apply it once, until <Time value={approval.expiresAt} exact /> or until a run advises other
            values.
          </span>
        </Notice>
      )}
      {tone && status && (
        <Notice tone={tone}>
          <strong>{format.words(phase)}.</strong> {status.message ?? format.words(status.reason ?? '')}{' '}
          {status.nextWindow && (
            <>
              The next window opens <Time value={status.nextWindow} />.
            </>
          )}
        </Notice>
      )}
    </>
  );
}
