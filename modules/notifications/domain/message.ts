// What a message says, in the fields of the webhook format. It is stored without links, which are added when it is sent.
import type { NotificationEventType, ResourceName, Strategy, WorkloadKind } from '../../../generated/models.ts';

export interface ValueChange {
  container: string;
  resource: ResourceName;
  field: 'requests' | 'limits';
  from?: string;
  to?: string;
}

export interface EventNotice {
  type: NotificationEventType;
  reason: string;
  cluster?: string;
  namespace?: string;
  workload?: { kind: WorkloadKind; name: string };
  lease?: string;
  tenant?: string;
  strategy?: Strategy;
  resources?: ResourceName[];
  changes?: ValueChange[];
  message?: string;
  details?: Record<string, string>;
  actor?: string;
  scope?: 'fleet' | 'cluster';
  fromState?: string;
  toState?: string;
  link?: string;
}

export type AttentionReason = 'agent_silent' | 'not_automation_ready' | 'paused';

export interface Digest {
  periodStart: string;
  periodEnd: string;
  /**
   * A month's worth. `currentUSD` and the comparison are net of the increases. The comparison is absent when nothing had
   * been sized by the start of the period.
   */
  estimatedSavings: { currentUSD: number; previousUSD?: number; changeUSD?: number } & Sides;
  /** Absent until a change has been applied. */
  realizedSavings?: { periodUSD: number; previousPeriodUSD: number; since: string };
  topOpportunities: {
    cluster: string;
    namespace: string;
    kind: WorkloadKind;
    name: string;
    monthlySavingsUSD: number;
    link?: string;
  }[];
  changes: { applied: number; rolledBack: number; failed: number };
  attention: { cluster: string; reasons: AttentionReason[]; link?: string }[];
  teams: ({ team: string; displayName: string; workloads: number; monthlySavingsUSD: number; link?: string } & Sides)[];
  link?: string;
}

/** The two sides of a net figure. A digest that waits in the outbox may lack them. */
export interface Sides {
  grossSavingsUSD?: number;
  increasesUSD?: number;
}

interface Heading {
  /** The same for every attempt and every channel. */
  id: string;
  time: string;
}

export type EventMessage = Heading & { kind: 'event'; event: EventNotice };
export type Message =
  | EventMessage
  | (Heading & { kind: 'digest'; digest: Digest })
  | (Heading & { kind: 'test'; test: { channel: string } });
