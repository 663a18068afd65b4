// A lab is everything in one namespace that the scheduler needs. Records are never changed: a new one takes the place
// of the old, so what has changed shows by identity.
import type {
  ExporterAccessPolicySpec,
  ExporterDevice,
  ExporterState,
  LeaseObjectOrigin,
} from '../../../generated/models.ts';
import type { Labels, LabelSelector } from '../../../platform/domain/kubernetes/objects.ts';

export interface LabNamespace {
  readonly name: string;
  readonly version: number;
  readonly updatedAt: number;
  readonly team?: string;
  readonly cluster?: string;
  readonly maxWait?: number;
  /** Zero is off. */
  readonly idleTimeout?: number;
}

export interface LabObject {
  readonly name: string;
  readonly uid: string;
  readonly labels: Labels;
  readonly createdAt: number;
  /** Counts changes to the labels and the spec. */
  readonly version: number;
  readonly origin: LeaseObjectOrigin;
  /** The object in the cluster that this one was last brought in step with. */
  readonly clusterUid?: string;
  readonly clusterGeneration?: number;
}

/** A client or an exporter has one token at a time. */
export interface Credential {
  readonly tokenHash?: string;
  /** Kept for the Secret in a cluster. An imported token is known by its hash alone. */
  readonly tokenSealed?: string;
  readonly tokenExpiresAt?: number;
}

export interface LabClient extends LabObject, Credential {
  readonly username?: string;
  readonly team?: string;
}

export interface LabPolicy extends LabObject {
  readonly spec: ExporterAccessPolicySpec;
}

export interface LabExporter extends LabObject, Credential {
  readonly username?: string;
  readonly enabled: boolean;
  /** Absent while it is not registered. */
  readonly devices?: ExporterDevice[];
  /** What it last reported. */
  readonly state: ExporterState;
  readonly message?: string;
  /** Names its open Status stream. */
  readonly stream?: string;
  /** When it last came online or went offline. */
  readonly presenceAt: number;
  /** When its state or its lease last changed. */
  readonly stateAt: number;
  /** The uid of the lease that it was last told of. */
  readonly lastLease?: string;
  /** It has not yet been told that `lastLease` is over. */
  readonly serving: boolean;
  /** Set from being told of a lease until its next report. Meanwhile `state` is from before that lease. */
  readonly unheardSince?: number;
  /** How many leases in a row had a failing hook, and the last of them. */
  readonly failures: number;
  readonly failedLease?: string;
  readonly setAsideUntil?: number;
}

export const END_REASONS = {
  Released: 'Ready',
  Expired: 'Ready',
  Preempted: 'Ready',
  Idle: 'Ready',
  ExporterLost: 'Ready',
  ExporterDeleted: 'Ready',
  ClientDeleted: 'Ready',
  ClientNotFound: 'Unsatisfiable',
  ExporterNotFound: 'Unsatisfiable',
  SelectorMismatch: 'Unsatisfiable',
  ExporterDisabled: 'Unsatisfiable',
  AllDisabled: 'Unsatisfiable',
  NoAccess: 'Unsatisfiable',
  WaitTimeout: 'Unsatisfiable',
  WindowPassed: 'Unsatisfiable',
  ReservationClash: 'Unsatisfiable',
  InvalidSelector: 'Invalid',
  InvalidSpec: 'Invalid',
} as const;

/** Each with the type of the condition that shows it. */
export type EndReason = keyof typeof END_REASONS;

export interface Ending {
  reason: EndReason;
  message: string;
}

export interface LeaseTimes {
  readonly duration: number;
  readonly beginTime?: number;
  readonly endTime?: number;
}

export interface LabLease extends LabObject, LeaseTimes {
  /** From a sequence. Lower came first. */
  readonly arrival: number;
  readonly client: string;
  readonly selector: LabelSelector;
  /** The only exporter that will do. */
  readonly pinned?: string;
  readonly allowDisabled: boolean;
  readonly maxWait?: number;
  readonly tags: Labels;
  readonly context: Labels;
  readonly sharedWith: string[];
  /** The exporter that is kept free from `beginTime`, until the grant. */
  readonly reserved?: string;
  readonly exporter?: string;
  readonly grantedAt?: number;
  readonly priority?: number;
  readonly spot?: boolean;
  /** Whom the ledger charges: as of the grant, or of the request while there is none. */
  readonly team?: string;
  /** When somebody was last connected to the device. */
  readonly activeAt?: number;
  readonly preemptAt?: number;
  readonly endedAt?: number;
  readonly endReason?: EndReason;
  readonly endMessage?: string;
}

export type GrantedLease = LabLease & { readonly exporter: string; readonly grantedAt: number };

/** Objects are by name. `leases` holds the active ones, and in a draft also those that it has ended. */
export interface Lab {
  readonly namespace: LabNamespace;
  readonly clients: ReadonlyMap<string, LabClient>;
  readonly exporters: ReadonlyMap<string, LabExporter>;
  readonly policies: ReadonlyMap<string, LabPolicy>;
  readonly leases: ReadonlyMap<string, LabLease>;
}

export interface Draft extends Lab {
  namespace: LabNamespace;
  readonly clients: Map<string, LabClient>;
  readonly exporters: Map<string, LabExporter>;
  readonly policies: Map<string, LabPolicy>;
  readonly leases: Map<string, LabLease>;
}

export function emptyLab(namespace: LabNamespace): Draft {
  return { namespace, clients: new Map(), exporters: new Map(), policies: new Map(), leases: new Map() };
}

export function draftOf({ namespace, clients, exporters, policies, leases }: Lab): Draft {
  return {
    namespace,
    clients: new Map(clients),
    exporters: new Map(exporters),
    policies: new Map(policies),
    leases: new Map(leases),
  };
}

export function put<T extends LabObject>(objects: Map<string, T>, object: T): T {
  objects.set(object.name, object);
  return object;
}

export function isHolding(lease: LabLease): lease is GrantedLease {
  return lease.exporter !== undefined && lease.endedAt === undefined;
}

/** Also one that is scheduled for later. */
export function isUngranted(lease: LabLease): boolean {
  return lease.exporter === undefined && lease.endedAt === undefined;
}

/** By the name of the exporter. */
export function holdersOf(lab: Lab): Map<string, GrantedLease> {
  const holders = new Map<string, GrantedLease>();
  for (const lease of lab.leases.values()) if (isHolding(lease)) holders.set(lease.exporter, lease);
  return holders;
}

export function ended(lease: LabLease, { reason, message }: Ending, now: number): LabLease {
  return { ...lease, reserved: undefined, preemptAt: undefined, endedAt: now, endReason: reason, endMessage: message };
}

export interface Difference<T> {
  before?: T;
  after?: T;
}

/** An object that was replaced by another of its name counts as deleted and created. */
export function differences<T extends LabObject>(
  from: ReadonlyMap<string, T>,
  to: ReadonlyMap<string, T>,
): Difference<T>[] {
  const found: Difference<T>[] = [];
  let stayed = 0;
  for (const [name, before] of from) {
    const after = to.get(name);
    const stays = after === before || after?.uid === before.uid;
    if (stays) stayed++;
    if (after !== before) found.push({ before, after: stays ? after : undefined });
  }
  if (stayed === to.size) return found;
  for (const after of to.values()) if (from.get(after.name)?.uid !== after.uid) found.push({ after });
  return found;
}
