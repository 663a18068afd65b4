import type { ReactNode } from 'react';
import type { ReadinessCheck, ReadinessStatus } from '../../../../generated/models.ts';
import { isBlocking } from '../../../../modules/fleet/domain/readiness/summary.ts';
import { Badge, Code, format, type Tone } from '../../../kit/index.ts';
import './clusters.css';

const STATUSES: Record<ReadinessStatus, [string, Tone]> = {
  pass: ['passes', 'good'],
  warn: ['warns', 'warn'],
  fail: ['fails', 'bad'],
  unknown: ['no result', 'neutral'],
};

export function StatusBadge({ status }: { status: ReadinessStatus }): ReactNode {
  const [text, tone] = STATUSES[status];
  return <Badge tone={tone}>{text}</Badge>;
}

/** Those that found a fault, with the blocking ones first. */
export function faultsAmong(checks: readonly ReadinessCheck[]): ReadinessCheck[] {
  const faults = checks.filter(({ status }) => status === 'fail' || status === 'warn');
  return faults.sort((a, b) => Number(b.severity === 'blocking') - Number(a.severity === 'blocking'));
}

export function Checks({ label, checks }: { label: string; checks: readonly ReadinessCheck[] }): ReactNode {
  return (
    <ul className="findings" aria-label={label}>
      {checks.map((check) => (
        <li key={check.id}>
          <div>
            <StatusBadge status={check.status} />
          </div>
          <div>
            <span className="mono">{check.id}</span>
            {isBlocking(check) && <span className="sub">blocking</span>}
          </div>
          <div className="stack">
            <p className="anywhere">{check.message}</p>
            {check.status !== 'pass' && <Remedy check={check} />}
          </div>
        </li>
      ))}
    </ul>
  );
}

function Remedy({
  check: { remediation, remediationType = 'text', details = {} },
}: {
  check: ReadinessCheck;
}): ReactNode {
  const facts = Object.entries(details).map(([name, value]) => `${format.words(name)}: ${value}`);
  return (
    <>
      {facts.length > 0 && <p className="sub">{facts.join(' · ')}</p>}
      {remediation && remediationType === 'text' && (
        <p>
          <strong>Remedy:</strong> {remediation}
        </p>
      )}
      {remediation && remediationType !== 'text' && (
        <Code label={remediationType === 'yaml' ? 'Remedy, as YAML' : 'Remedy, as a command'} text={remediation} />
      )}
    </>
  );
}
