import { useState, type ReactNode } from 'react';
import type { WorkloadDetail } from '../../../../generated/models.ts';
import { groupBy } from '../../../../platform/domain/collections.ts';
import { Code, Empty, Notice, Segments } from '../../../kit/index.ts';
import { FORMATS } from './formats.ts';
import { planPatch } from './plan.ts';

type FormatName = keyof typeof FORMATS;

const OPTIONS = Object.entries(FORMATS).map(([value, { label }]) => ({ value: value as FormatName, label }));

export function Patches({ workloads }: { workloads: WorkloadDetail[] }): ReactNode {
  const [chosen, setChosen] = useState<FormatName>('patch');
  const format = FORMATS[chosen];
  const { file, write } = format;
  const plans = workloads.map((workload) => planPatch(workload, format));
  const byCluster = groupBy(
    plans.filter(({ containers }) => containers.length > 0),
    ({ workload }) => workload.cluster,
  );
  const notes = plans.flatMap(({ workload, notes: own }) =>
    own.map((note) => (plans.length > 1 ? `${workload.id}: ${note}` : note)),
  );
  return (
    <>
      <div className="row">
        <Segments label="Format" options={OPTIONS} value={chosen} onChange={setChosen} />
        <span className="muted">Unlike the agent, a patch makes the whole change at once and never rolls back.</span>
      </div>
      {[...byCluster].map(([cluster, own]) => (
        <Code key={cluster} label={`For the cluster ${cluster}`} file={`${cluster}-${file}`} text={write(own)} />
      ))}
      {byCluster.size === 0 && <Empty title="There is nothing to patch" />}
      {notes.length > 0 && (
        <Notice tone="warn">
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </Notice>
      )}
    </>
  );
}
