import { useState, type ReactNode } from 'react';
import { ResourceName, type WorkloadDetail, type WorkloadRecommendation } from '../../../../generated/models.ts';
import {
  limitChange,
  requestChange,
  RESOURCE_TITLES,
} from '../../../../modules/rightsizing/domain/explaining/amounts.ts';
import { containerProgress } from '../../../../modules/rightsizing/domain/explaining/status.ts';
import {
  Button,
  call,
  DateTimeField,
  hasCode,
  Notice,
  refresh,
  Table,
  useDraft,
  WriteForm,
  type Write,
} from '../../../kit/index.ts';

export function ApproveForm({
  workload: { id, cluster, modes, nextStep },
  latest,
}: {
  workload: WorkloadDetail;
  latest: WorkloadRecommendation;
}): ReactNode {
  // What is approved is what was looked at, even if a run ends meanwhile.
  const [reviewed, setReviewed] = useState(latest);
  const { draft, bind } = useDraft<{ expiresAt?: string }>({});
  const rows = reviewed.containers.flatMap((container) =>
    ResourceName.filter((resource) => modes[resource] === 'audit').map((resource) => ({ container, resource })),
  );

  const approve = async ({ reason, overrideReadiness }: Write): Promise<void> => {
    try {
      await call('approveRecommendation', {
        path: { id },
        body: { ...draft, recommendationID: reviewed.id, reason, overrideReadiness },
      });
    } catch (error) {
      if (hasCode(error, 'recommendation_stale')) await refresh();
      throw error;
    }
  };

  return (
    <WriteForm
      submit="Approve"
      done="Approved. The agent takes it up with its next pull."
      clusters={[cluster]}
      automates
      disabled={reviewed.id !== latest.id}
      onSubmit={approve}
    >
      <p>
        The agent applies this once, within the policy's guardrails, which may make the step smaller. It rolls back a
        change that does harm.
      </p>
      <Table
        label="The change"
        rows={rows}
        rowKey={({ container, resource }) => `${container.name}/${resource}`}
        columns={[
          { title: 'Container', cell: ({ container }) => container.name },
          { title: 'Resource', cell: ({ resource }) => RESOURCE_TITLES[resource] },
          { title: 'Request', align: 'right', cell: ({ container, resource }) => requestChange(container, resource) },
          { title: 'Limit', align: 'right', cell: ({ container, resource }) => limitChange(container, resource) },
          nextStep !== undefined && {
            title: 'This step',
            cell: ({ container, resource }) =>
              containerProgress(container, { nextStep }, resource).nextStep ?? 'all of it',
          },
        ]}
      />
      {reviewed.id !== latest.id && (
        <Notice
          tone="warn"
          action={
            <Button small onClick={() => setReviewed(latest)}>
              Review it
            </Button>
          }
        >
          A newer recommendation has replaced this one.
        </Notice>
      )}
      <DateTimeField
        label="Valid until"
        hint="At most 7 days from now. Empty means 24 hours."
        codes={['invalid_expiry']}
        {...bind('expiresAt')}
      />
    </WriteForm>
  );
}
