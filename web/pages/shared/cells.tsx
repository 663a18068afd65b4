// How a workload and its figures look, wherever they appear.
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { podRequestChange, podRequests } from '../../../domain/explaining/amounts.ts';
import { RISKS } from '../../../domain/explaining/calculation.ts';
import { MODES } from '../../../domain/explaining/policy.ts';
import { parseTime } from '../../../domain/time.ts';
import type {
  ContainerRecommendation,
  EffectiveModes,
  Mode,
  Phase,
  ResourceName,
  RiskFlag,
  WorkloadHeader,
} from '../../../generated/models.ts';
import { Badge, format, workloadPath, type Tone } from '../../kit/index.ts';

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
        {kind !== 'Deployment' && ` / ${kind}`}
      </span>
    </>
  );
}

/** Of one pod. */
export function RequestChange({
  containers,
  resource,
}: {
  containers?: ContainerRecommendation[];
  resource: ResourceName;
}): ReactNode {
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
    </span>
  );
}

/** A negative saving is a workload that needs more. */
export function Saving({ usd }: { usd: number | undefined }): ReactNode {
  if (usd === undefined) return <span className="muted">–</span>;
  if (usd >= 0) return <strong>{format.dollars(usd)}</strong>;
  return (
    <strong className="toned warn" title="It needs more than it requests.">
      {format.dollars(usd)}
    </strong>
  );
}

export function ModeBadges({ modes: { cpu, memory } }: { modes: EffectiveModes }): ReactNode {
  if (cpu === memory) return <ModeBadge mode={cpu} />;
  return (
    <>
      <ModeBadge mode={cpu} prefix="CPU " />
      <ModeBadge mode={memory} prefix="memory " />
    </>
  );
}

export function ModeBadge({ mode, prefix = '' }: { mode: Mode; prefix?: string }): ReactNode {
  return (
    <Badge tone={MODE_TONES[mode]} title={format.words(MODES[mode])}>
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
