import type { ReactNode } from 'react';
import type { Tenant } from '../../../generated/models.ts';
import { Card, format, Notice } from '../../kit/index.ts';

const STEPS = ['Requested', 'Taken up by the cluster', 'Control plane started', 'Ready'];

/** How far the tenant has come, and why it is not further. */
export function Progress({ tenant }: { tenant: Tenant }): ReactNode {
  const { status, sync } = tenant;
  const { phase = 'Pending' } = status;
  const message = format.withLocalTimes(status.message ?? '');
  const aside = sync.message !== undefined && sync.message !== status.message && (
    <Notice tone="warn">{format.withLocalTimes(sync.message)}</Notice>
  );
  if (phase === 'Ready' || phase === 'Sleeping' || phase === 'Deleting') {
    return (
      <>
        {message && <Notice tone={phase === 'Deleting' ? 'warn' : 'neutral'}>{message}</Notice>}
        {aside}
      </>
    );
  }
  const current = isTakenUp(tenant) ? 2 : 1;
  const tone = phase === 'Failed' ? 'bad' : 'info';
  const toneOf = (step: number): string => (step < current ? 'good' : step === current ? tone : 'neutral');
  return (
    <Card title={phase === 'Failed' ? 'Why it has failed' : 'Why it is not ready yet'}>
      <ol className="tenant-steps">
        {STEPS.map((step, index) => (
          <li key={step} className={toneOf(index)} aria-current={index === current ? 'step' : undefined}>
            {step}
          </li>
        ))}
      </ol>
      <div role="status">{message && <Notice tone={tone}>{message}</Notice>}</div>
      {aside}
    </Card>
  );
}

function isTakenUp({ status: { phase = 'Pending', namespace }, sync }: Tenant): boolean {
  return phase !== 'Pending' && (sync.state !== 'Refused' || namespace !== undefined);
}
