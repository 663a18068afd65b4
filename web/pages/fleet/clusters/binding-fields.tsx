// Which series in which store belong to a cluster.
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { DatasourceTestResult, MetricsBinding } from '../../../../generated/models.ts';
import { listSome, messageOf } from '../../../../platform/domain/text.ts';
import {
  ActionButton,
  call,
  format,
  Loaded,
  Notice,
  SelectField,
  TextArea,
  TextField,
  useApi,
} from '../../../kit/index.ts';
import { Checks, faultsAmong } from './checks.tsx';

interface Props {
  cluster: string;
  value: MetricsBinding;
  onChange: (value: MetricsBinding) => void;
}

/** As the hub would store what was typed. */
export function tidyBinding(cluster: string, binding: MetricsBinding): MetricsBinding {
  const { clusterLabel, clusterLabelValue, extraMatchers = [] } = binding;
  const matchers = extraMatchers.map((line) => line.trim()).filter(Boolean);
  return {
    ...binding,
    clusterLabelValue: clusterLabel ? clusterLabelValue || cluster : undefined,
    extraMatchers: matchers.length > 0 ? matchers : undefined,
  };
}

export function BindingFields({ cluster, value, onChange }: Props): ReactNode {
  const set = (change: Partial<MetricsBinding>): void => onChange({ ...value, ...change });
  const addition = (
    // In a new tab, so that the form stays.
    <Link to="/admin/datasources" target="_blank">
      Add another
    </Link>
  );
  return (
    <Loaded read={useApi('listDatasources')}>
      {({ items }) => (
        <>
          <SelectField
            label="Datasource"
            name="metrics.datasourceId"
            codes={['unknown_datasource']}
            options={items.map(({ id, name, url }) => ({ value: id, label: `${name} (${url || 'no URL is set'})` }))}
            hint={<>The Prometheus-compatible store that has this cluster's series. {addition}</>}
            value={value.datasourceId}
            onChange={(datasourceId) => set({ datasourceId })}
          />
          <div className="fields">
            <TextField
              label="Cluster label"
              name="metrics.clusterLabel"
              hint="Empty for a store that holds this cluster alone."
              value={value.clusterLabel}
              onChange={(clusterLabel) => set({ clusterLabel })}
            />
            <TextField
              label="Its value"
              name="metrics.clusterLabelValue"
              placeholder={cluster}
              disabled={!value.clusterLabel}
              value={value.clusterLabelValue}
              onChange={(clusterLabelValue) => set({ clusterLabelValue })}
            />
          </div>
          <TextArea
            label="Further matchers"
            name="metrics.extraMatchers"
            codes={['invalid_metrics']}
            rows={2}
            hint={'One on each line, such as region="eu-west-1". Every query adds them.'}
            value={value.extraMatchers?.join('\n')}
            onChange={(text) => set({ extraMatchers: text.split('\n') })}
          />
          <Trial binding={tidyBinding(cluster, value)} />
        </>
      )}
    </Loaded>
  );
}

function Trial({ binding }: { binding: MetricsBinding }): ReactNode {
  const [last, setLast] = useState<{ of: string; outcome: DatasourceTestResult | string }>();
  const key = JSON.stringify(binding);
  const run = async (): Promise<void> => {
    const input = { path: { datasourceId: binding.datasourceId }, body: { binding } };
    setLast({ of: key, outcome: await call('testDatasource', input).catch(messageOf) });
  };
  const outcome = last?.of === key ? last.outcome : undefined;
  return (
    <>
      <div>
        <ActionButton refreshes={false} action={run}>
          Test the metrics
        </ActionButton>
      </div>
      <div className="stack trial" aria-live="polite">
        {typeof outcome === 'string' ? <Notice tone="bad">{outcome}</Notice> : outcome && <Outcome result={outcome} />}
      </div>
    </>
  );
}

function Outcome({
  result: { ok, found = {}, labelValues = [], checks },
}: {
  result: DatasourceTestResult;
}): ReactNode {
  const faults = faultsAmong(checks);
  const { pods = 0, nodes = 0 } = found;
  const counted = `${format.count(pods, 'pod')} on ${format.count(nodes, 'node')}`;
  const values = pods === 0 && labelValues.length > 0 ? ` The label has the values ${listSome(labelValues, 10)}.` : '';
  return (
    <>
      <Notice tone={ok ? 'good' : 'warn'}>
        {ok ? `The metrics are enough for advice: ${counted}.` : `These metrics are not enough for advice.${values}`}
      </Notice>
      {faults.length > 0 && (
        <details open={!ok}>
          <summary>{format.count(faults.length, 'finding')}</summary>
          <Checks label="Findings" checks={faults} />
        </details>
      )}
    </>
  );
}
