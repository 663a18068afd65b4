import type { ReactNode } from 'react';
import type { Lease } from '../../../generated/models.ts';
import { Badge, useUrlState } from '../../kit/index.ts';
import type { Lab } from './lab.ts';
import { clientOf, shortNameOf, statusOf } from './lease-state.ts';

export interface LeaseProps {
  lab: Lab;
  lease: Lease;
}

export function Client({ lab, lease }: LeaseProps): ReactNode {
  const client = clientOf(lease);
  return (
    <span className="nowrap">
      {client} {lab.own.includes(client) && <Badge tone="good">you</Badge>}
    </span>
  );
}

export function LeaseState({ lease }: { lease: Lease }): ReactNode {
  const { label, tone, message } = statusOf(lease);
  return (
    <span className="badges">
      <Badge tone={tone} title={message}>
        {label}
      </Badge>
      {lease.status.spotAccess && <Badge title="It makes way for a lease that is not spot.">Spot</Badge>}
    </span>
  );
}

/** Opens the details. */
export function LeaseName({ lease }: { lease: Lease }): ReactNode {
  const url = useUrlState();
  const { name } = lease.metadata;
  return (
    <button type="button" className="lease-name mono" aria-haspopup="dialog" onClick={() => url.set({ lease: name })}>
      {shortNameOf(lease)}
    </button>
  );
}
