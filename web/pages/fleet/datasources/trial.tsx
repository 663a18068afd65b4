import { useState, type ReactNode } from 'react';
import type { DatasourceTestResult, ReadinessCheck, ReadinessStatus } from '../../../../generated/models.ts';
import { DEFAULT_CLUSTER_LABEL } from '../../../../platform/domain/matchers.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import { call, CloseDialog, Form, format, Loaded, Notice, TextField, useApi, useDraft } from '../../../kit/index.ts';
import { Checks } from '../clusters/checks.tsx';

const WORST_FIRST: ReadinessStatus[] = ['fail', 'warn', 'unknown', 'pass'];

/** Tests the connection at once, and then, if asked, the metrics of one cluster. */
export function Trial({ id }: { id: string }): ReactNode {
  const path = { datasourceId: id };
  const first = useApi('testDatasource', { path, body: {} }, { once: true });
  const [later, setLater] = useState<DatasourceTestResult>();
  const { draft, bind } = useDraft({ clusterLabel: DEFAULT_CLUSTER_LABEL, clusterLabelValue: '' });
  const result = later ?? first.data;
  const checkMetrics = async (): Promise<void> =>
    setLater(await call('testDatasource', { path, body: { binding: { datasourceId: id, ...draft } } }));

  return (
    <>
      <Loaded read={{ ...first, data: result }}>{(found) => <Verdict result={found} />}</Loaded>
      <h3>Does it hold a cluster's metrics?</h3>
      {/* There is nothing to cancel here. */}
      <CloseDialog value={undefined}>
        <Form submit="Check the metrics" variant="plain" staysOpen refreshes={false} onSubmit={checkMetrics}>
          <div className="fields">
            <TextField
              label="Cluster label"
              hint="Empty for a store that holds one cluster alone."
              {...bind('clusterLabel')}
              name="binding.clusterLabel"
            />
            <TextField
              label="Its value"
              suggestions={later?.labelValues ?? []}
              hint={
                later?.labelValues?.length
                  ? `The store has ${listSome(later.labelValues)}.`
                  : 'A check lists the values that the store has.'
              }
              {...bind('clusterLabelValue')}
              name="binding.clusterLabelValue"
            />
          </div>
        </Form>
      </CloseDialog>
      {result && <Checks label="Checks" checks={worstFirst(result.checks)} />}
    </>
  );
}

function Verdict({ result: { ok, latencyMs, found } }: { result: DatasourceTestResult }): ReactNode {
  return (
    <Notice tone={ok ? 'good' : 'bad'}>
      <strong>{ok ? 'The test passed.' : 'The test failed.'}</strong>{' '}
      {latencyMs !== undefined && `The store answered in ${format.number(latencyMs)} ms. `}
      {found &&
        `The last hour has ${format.count(found.containerSeries ?? 0, 'container series', 'container series')}, ` +
          `${format.count(found.pods ?? 0, 'pod')} and ${format.count(found.nodes ?? 0, 'node')}.`}
    </Notice>
  );
}

function worstFirst(checks: readonly ReadinessCheck[]): ReadinessCheck[] {
  return checks.toSorted((a, b) => WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status));
}
