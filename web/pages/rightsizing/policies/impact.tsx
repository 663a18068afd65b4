import { useEffect, useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import {
  ResourceName,
  type AdminPolicy,
  type ImpactItem,
  type ImpactPreview,
  type PolicyChange,
  type SavingsSplit,
} from '../../../../generated/models.ts';
import { RESOURCE_TITLES } from '../../../../modules/rightsizing/domain/explaining/amounts.ts';
import { format, Loaded, Notice, Table, useApi, workloadPath } from '../../../kit/index.ts';
import { Saving } from '../../shared/cells.tsx';
import type { Content } from './content.ts';
import './policies.css';

const TYPING_PAUSE_MS = 350;
const MOST_ROWS = 50;
const LEFT_OUT = /^changes\.\d+ is left out \(\w+\): /;

/** Only what decides a mode. So a half-typed duration neither asks for a preview nor spoils one. */
export function upsertOf(
  { type, workloadId }: Pick<AdminPolicy, 'type' | 'workloadId'>,
  { name, clusters, spec: { selector, priority, cpu, memory } }: Content,
  policyId?: string,
): PolicyChange {
  const modes = { cpu: { mode: cpu?.mode }, memory: { mode: memory?.mode } };
  if (type !== 'policy') return { op: 'upsert', policyId, policy: { type, workloadId, clusters, spec: modes } };
  const spec = { ...modes, selector, priority };
  return { op: 'upsert', policyId, policy: { type, name: name || 'unnamed', clusters, spec } };
}

/** Which workloads a change would put in another mode. It follows the change as that is typed. */
export function Impact({ change }: { change: PolicyChange }): ReactNode {
  const settled = useSettled(change);
  const body = { changes: [settled], limit: MOST_ROWS };
  const read = useApi('previewPolicyChange', { body }, { keepPrevious: true });
  const isBehind = read.isPlaceholderData || JSON.stringify(settled) !== JSON.stringify(change);
  return (
    <div className="stack impact" aria-busy={isBehind}>
      <Loaded read={read}>{(preview) => <Preview preview={preview} />}</Loaded>
    </div>
  );
}

function useSettled(change: PolicyChange): PolicyChange {
  const [settled, setSettled] = useState(change);
  const text = JSON.stringify(change);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(JSON.parse(text) as PolicyChange), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

function Preview({ preview }: { preview: ImpactPreview }): ReactNode {
  const { workloadsChanged, workloadsEvaluated, items, truncated, warnings = [] } = preview;
  const refusal = warnings.find((warning) => LEFT_OUT.test(warning));
  // The totals would be zero, which would read as "harmless".
  if (refusal) return <Notice tone="warn">No preview: {refusal.replace(LEFT_OUT, '')}</Notice>;
  return (
    <>
      <dl className="figures" aria-live="polite">
        <div>
          <dt>Change mode</dt>
          <dd>
            {format.number(workloadsChanged)} <small>of {format.count(workloadsEvaluated, 'workload')}</small>
          </dd>
        </div>
        <Monthly label="Into auto-patch" split={preview.splitIntoAutoPatchUSD} />
        <Monthly label="Out of auto-patch" split={preview.splitOutOfAutoPatchUSD} />
      </dl>
      {items.length > 0 && <Changed items={items} />}
      {truncated && <p className="sub">These are the {items.length} with the most to save.</p>}
      {warnings.map((warning) => (
        <p key={warning} className="sub">
          {warning}
        </p>
      ))}
    </>
  );
}

function Monthly({ label, split }: { label: string; split?: SavingsSplit }): ReactNode {
  const increases = split?.increases.total ?? 0;
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        {format.roundDollars(split?.savings.total ?? 0)}{' '}
        <small>a month{increases > 0 && `, and needs ${format.roundDollars(increases)} more`}</small>
      </dd>
    </div>
  );
}

function Changed({ items }: { items: ImpactItem[] }): ReactNode {
  return (
    <Table
      label="Workloads that change mode"
      rows={items}
      rowKey={({ workloadId }) => workloadId}
      columns={[
        {
          title: 'Workload',
          cell: ({ workloadId, name, cluster, namespace }) => (
            <>
              {/* In a new tab, so that the draft stays. */}
              <Link to={workloadPath(workloadId)} target="_blank">
                {name}
              </Link>
              <span className="sub">
                {cluster} / {namespace}
              </span>
            </>
          ),
        },
        { title: 'Mode', cell: (item) => <ModeChange item={item} /> },
        { title: 'Savings/mo', align: 'right', cell: (item) => <Saving of={item} /> },
      ]}
    />
  );
}

function ModeChange({ item: { before, after, policyBefore, policyAfter } }: { item: ImpactItem }): ReactNode {
  return (
    <>
      {ResourceName.filter((resource) => before[resource] !== after[resource]).map((resource) => (
        <p key={resource} className="nowrap">
          <span className="muted">{RESOURCE_TITLES[resource]}</span> {before[resource]} → {after[resource]}
        </p>
      ))}
      {policyBefore && policyBefore !== policyAfter && <span className="sub">was under {policyBefore}</span>}
    </>
  );
}
