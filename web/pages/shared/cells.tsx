// How a workload and its figures look, wherever they appear.
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type {
  ContainerRecommendation,
  EffectiveModes,
  Mode,
  ModeSource,
  Phase,
  ResourceName,
  RiskFlag,
  Savings,
  SavingsSplit,
  WorkloadHeader,
} from '../../../generated/models.ts';
import { podRequestChange, podRequests } from '../../../modules/rightsizing/domain/explaining/amounts.ts';
import { RISKS } from '../../../modules/rightsizing/domain/explaining/calculation.ts';
import { MODES } from '../../../modules/rightsizing/domain/explaining/policy.ts';
import {
  describeExclusion,
  heldBackIn,
  limitMoves,
  podProgress,
  type Progress,
} from '../../../modules/rightsizing/domain/explaining/status.ts';
import { splitIn } from '../../../modules/rightsizing/domain/sizing/split.ts';
import { USUAL_KIND } from '../../../platform/domain/kubernetes/kinds.ts';
import { parseTime } from '../../../platform/domain/time.ts';
import { Badge, format, Stat, workloadPath, type Tone } from '../../kit/index.ts';

export const AMOUNT_FORMATS: Record<ResourceName, (value: number) => string> = {
  cpu: format.cores,
  memory: format.bytes,
};

const MODE_TONES: Record<Mode, Tone> = { off: 'neutral', audit: 'neutral', 'auto-patch': 'good' };
const PHASE_TONES: Record<Phase, Tone> = {
  Pending: 'neutral',
  Applying: 'info',
  Applied: 'good',
  Blocked: 'warn',
  Deferred: 'info',
  RolledBack: 'bad',
  Released: 'neutral',
};
const RISK_TONES: Record<RiskFlag, Tone> = {
  throttled: 'bad',
  'oom-killed': 'bad',
  restarting: 'warn',
  'low-confidence': 'warn',
  'hpa-coupled': 'neutral',
  sidecar: 'neutral',
  'short-lived': 'neutral',
  'jvm-fixed-heap': 'neutral',
  'node-limited': 'warn',
  'policy-limited': 'warn',
};

export function WorkloadLink({
  id,
  cluster,
  namespace,
  kind,
  name,
}: Omit<WorkloadHeader, 'modes' | 'phase'>): ReactNode {
  return (
    <>
      <Link to={workloadPath(id)}>{name}</Link>
      <span className="sub place">
        {cluster} / {namespace}
        {kind !== USUAL_KIND && ` / ${kind}`}
      </span>
    </>
  );
}

/** The request of one pod, each limit that changes, and how far the agent has got. */
export function RequestChange({
  row,
  resource,
}: {
  row: Progress & { containers?: ContainerRecommendation[] };
  resource: ResourceName;
}): ReactNode {
  const { containers } = row;
  if (!containers) return <span className="muted">no data</span>;
  const [from, to] = podRequests(containers, resource);
  return (
    <span className="nowrap">
      {podRequestChange(containers, resource)}
      {from > 0 && from !== to && (
        <span className="sub">
          {format.percent(Math.abs(to / from - 1))} {to < from ? 'less' : 'more'}
        </span>
      )}
      {[...limitMoves(containers, resource), ...podProgress(containers, row, resource)].map((note) => (
        <span key={note} className="sub">
          {note}
        </span>
      ))}
    </span>
  );
}

/** Of a workload or a total. What needs more is shown under the saving, and not taken off it. */
export function Saving({ of }: { of: Parameters<typeof splitIn>[0] | undefined }): ReactNode {
  if (!of?.monthlySavingsUSD) return <span className="muted">–</span>;
  const { savings, increases } = splitIn(of);
  return (
    <>
      <strong>{format.dollars(savings.total)}</strong>
      {increases.total > 0 && <span className="sub nowrap">needs {format.dollars(increases.total)} more</span>}
    </>
  );
}

/** The increases get a figure of their own, where there are any. */
export function SavingsStats({ split, dollars }: { split: SavingsSplit; dollars: (usd: number) => string }): ReactNode {
  const stat = (label: string, { cpu, memory, total }: Savings): ReactNode => (
    <Stat label={label} value={dollars(total)} unit="a month">
      {dollars(cpu)} CPU, {dollars(memory)} memory
    </Stat>
  );
  return (
    <>
      {stat('Estimated savings', split.savings)}
      {split.increases.total > 0 && stat('Needed increases', split.increases)}
    </>
  );
}

/** The modes, or that both are off, and whether a policy might turn one off. */
export function PolicyBadges({ workload }: { workload: WorkloadHeader }): ReactNode {
  const title = describeExclusion(workload);
  if (workload.exclusion === 'excluded') return <Badge title={title}>excluded</Badge>;
  return (
    <>
      <ModeBadges modes={workload.modes} />
      {title && (
        <Badge tone="warn" title={title}>
          may be excluded
        </Badge>
      )}
    </>
  );
}

export function HeldBackBadges({ containers }: { containers?: ContainerRecommendation[] }): ReactNode {
  return heldBackIn(containers).map(({ reason, why }) => (
    <Badge key={reason} tone="info" title={why}>
      held: {reason}
    </Badge>
  ));
}

export function ModeBadges({ modes: { cpu, memory, cpuSource, memorySource } }: { modes: EffectiveModes }): ReactNode {
  if (cpu === memory) return <ModeBadge mode={cpu} source={cpuSource === memorySource ? cpuSource : undefined} />;
  return (
    <>
      <ModeBadge mode={cpu} source={cpuSource} prefix="CPU " />
      <ModeBadge mode={memory} source={memorySource} prefix="memory " />
    </>
  );
}

export function ModeBadge({
  mode,
  source,
  prefix = '',
}: {
  mode: Mode;
  source?: ModeSource;
  prefix?: string;
}): ReactNode {
  const title = format.words(MODES[mode]) + (source ? `. Set by: ${source}` : '');
  return (
    <Badge tone={MODE_TONES[mode]} title={title}>
      {prefix + mode}
    </Badge>
  );
}

/** Nothing for Pending, which only says that nothing was done. */
export function PhaseBadge({ phase }: { phase: Phase }): ReactNode {
  return phase !== 'Pending' && <Badge tone={PHASE_TONES[phase]}>{format.words(phase).toLowerCase()}</Badge>;
}

export function RiskBadges({ flags = [] }: { flags?: RiskFlag[] }): ReactNode {
  return flags.map((flag) => (
    <Badge key={flag} tone={RISK_TONES[flag]} title={RISKS[flag]}>
      {flag}
    </Badge>
  ));
}

export function describeRealizedSince(since: string | undefined): string {
  return since ? `from changes since ${format.utcDate(parseTime(since))}` : 'no change has been applied yet';
}
