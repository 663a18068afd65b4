import type { ReactNode } from 'react';
import { ReadinessState, type ClusterReadiness, type ReadinessHistoryEntry } from '../../../../generated/models.ts';
import { ActionButton, call, Card, Loaded, More, Table, Time, useApi, useCan, usePages } from '../../../kit/index.ts';
import { Checks, faultsAmong, StatusBadge } from './checks.tsx';
import { ReadinessBadge, STATE_NAMES } from './status.tsx';
import { Steps } from './steps.tsx';

/** It is read again often, since whoever looks is usually waiting for a remedy to work. */
export function Readiness({ cluster }: { cluster: string }): ReactNode {
  return (
    <Loaded read={useApi('getClusterReadiness', { path: { cluster } }, { everySeconds: 5 })}>
      {(readiness) => (
        <>
          <Progress readiness={readiness} />
          <Findings readiness={readiness} />
        </>
      )}
    </Loaded>
  );
}

function Progress({ readiness }: { readiness: ClusterReadiness }): ReactNode {
  const { cluster, state, nextState, blockedBy = [], checkedAt, recheckRequestedAt } = readiness;
  const recheck = useCan()('recheckClusterReadiness') && (
    <ActionButton small action={() => call('recheckClusterReadiness', { path: { cluster } })}>
      Check again
    </ActionButton>
  );
  const freshness = recheckRequestedAt ? (
    'Checking again. A connected agent answers after its next pull.'
  ) : (
    <>
      Checked <Time value={checkedAt} />.
    </>
  );
  return (
    <Card title="Readiness" description={freshness} actions={recheck}>
      <Steps
        label="States of readiness"
        names={ReadinessState.map((one) => STATE_NAMES[one])}
        done={ReadinessState.indexOf(state) + 1}
      />
      <p role="status">
        {nextState
          ? `“${STATE_NAMES[nextState]}” waits for ${blockedBy.join(', ')}.`
          : 'Policies and approvals may change workloads here.'}
      </p>
    </Card>
  );
}

function Findings({ readiness: { checks } }: { readiness: ClusterReadiness }): ReactNode {
  const faults = faultsAmong(checks);
  const others = { 'Without a result': 'unknown', Passing: 'pass' };
  return (
    <Card title="Checks">
      {faults.length > 0 ? <Checks label="To fix" checks={faults} /> : <p className="muted">None has found a fault.</p>}
      {Object.entries(others).map(([label, wanted]) => {
        const found = checks.filter(({ status }) => status === wanted);
        return (
          found.length > 0 && (
            <details key={label}>
              <summary>
                {label} ({found.length})
              </summary>
              <Checks label={label} checks={found} />
            </details>
          )
        );
      })}
    </Card>
  );
}

export function ReadinessHistory({ cluster }: { cluster: string }): ReactNode {
  const input = { path: { cluster }, query: { limit: 10 } };
  const pages = usePages('getClusterReadinessHistory', input, { everySeconds: 30 });
  return (
    <Card title="History" description="Each change of the state or of a check, for 90 days.">
      <Loaded read={pages}>
        {(entries) => (
          <Table
            label="History"
            rows={entries.map((entry, index) => ({ ...entry, index }))}
            rowKey={({ index }) => String(index)}
            empty={<p className="muted">Nothing has changed yet.</p>}
            columns={[
              { title: 'When', cell: ({ time }) => <Time value={time} /> },
              {
                title: 'What',
                cell: ({ checkId }) => (checkId ? <span className="mono nowrap">{checkId}</span> : 'State'),
              },
              { title: 'Change', cell: (entry) => <Change entry={entry} /> },
              { title: 'Why', cell: ({ message }) => message },
            ]}
          />
        )}
      </Loaded>
      <More pages={pages} />
    </Card>
  );
}

function Change({ entry: { fromState, toState, fromStatus, toStatus } }: { entry: ReadinessHistoryEntry }): ReactNode {
  return (
    <span className="nowrap">
      {fromState && <ReadinessBadge state={fromState} />}
      {fromStatus && <StatusBadge status={fromStatus} />}
      {(fromState ?? fromStatus) && ' → '}
      {toState && <ReadinessBadge state={toState} />}
      {toStatus && <StatusBadge status={toStatus} />}
    </span>
  );
}
