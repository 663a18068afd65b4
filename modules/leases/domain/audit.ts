// The audit entries for a change to a lab. They follow from the difference, so no way of changing one can forget them.
import type { ConfigAction, ConfigChange, ConfigTargetType } from '../../../generated/models.ts';
import { expiryOf } from './deadlines.ts';
import {
  differences,
  isHolding,
  type Credential,
  type Difference,
  type Lab,
  type LabLease,
  type LabObject,
} from './lab.ts';
import { leaseSpecOf } from './lease-view.ts';
import { namespaceView, optionalMoment } from './object-views.ts';
import { NOUNS, objectsOf, type Kind, type Objects } from './objects.ts';
import { formatMoment } from './times.ts';

export type AuditEntry = Pick<ConfigChange, 'action' | 'target' | 'reason' | 'version' | 'before' | 'after'> & {
  team?: string;
};

interface Audited<T> {
  type: ConfigTargetType;
  prefix: 'Exporter' | 'Client' | 'AccessPolicy';
  specOf: (object: T) => object;
}

const AUDITED: { [K in Kind]: Audited<Objects[K]> } = {
  exporters: { type: 'exporter', prefix: 'Exporter', specOf: ({ enabled, username }) => ({ enabled, username }) },
  clients: { type: 'client', prefix: 'Client', specOf: ({ username, team }) => ({ username, team }) },
  policies: { type: 'access-policy', prefix: 'AccessPolicy', specOf: ({ spec }) => spec },
};

export function auditEntriesOf(from: Lab, to: Lab): AuditEntry[] {
  const { name, team, cluster } = to.namespace;
  const entries = [
    ...(['exporters', 'clients', 'policies'] as const).flatMap((kind) =>
      objectEntries(kind, differences(objectsOf(from, kind), objectsOf(to, kind))),
    ),
    ...differences(from.leases, to.leases).flatMap(leaseEntries),
  ].map(({ target, ...entry }) => ({ ...entry, target: { ...target, id: `${name}/${target.id}`, name: target.id } }));
  return [...namespaceEntries(from, to), ...entries].map((entry) => ({
    ...entry,
    team,
    target: { ...entry.target, cluster },
  }));
}

function namespaceEntries({ namespace: before }: Lab, { namespace: after }: Lab): AuditEntry[] {
  if (before.version === after.version) return [];
  const isNew = before.version === 0;
  return [
    {
      action: isNew ? 'LeaseNamespaceCreated' : 'LeaseNamespaceUpdated',
      target: { type: 'lease-namespace', id: after.name },
      reason: isNew ? 'Created the namespace.' : "Changed the namespace's settings.",
      version: after.version,
      before: isNew ? undefined : namespaceView(before),
      after: namespaceView(after),
    },
  ];
}

function objectEntries<K extends Kind>(kind: K, changes: Difference<Objects[K]>[]): AuditEntry[] {
  const { type, prefix, specOf } = AUDITED[kind];
  const shown = (object?: Objects[K]): AuditEntry['after'] => object && { labels: object.labels, spec: specOf(object) };
  return changes.flatMap(({ before, after }): AuditEntry[] => {
    const target = { type, id: (after ?? before)?.name ?? '' };
    if (before?.version === after?.version) {
      const hashOf = (object?: LabObject & Credential): string | undefined => object?.tokenHash;
      const reason = `Issued a new token for the ${NOUNS[kind]}.`;
      return hashOf(before) === hashOf(after) ? [] : [{ action: 'CredentialRotated', target, reason }];
    }
    const verb = before ? (after ? 'Updated' : 'Deleted') : 'Created';
    const reason = `${verb} the ${NOUNS[kind]}.`;
    return [
      {
        action: `${prefix}${verb}`,
        target,
        reason,
        version: after?.version,
        before: shown(before),
        after: shown(after),
      },
    ];
  });
}

function leaseEntries({ before, after }: Difference<LabLease>): AuditEntry[] {
  const event = after && leaseEventOf(before, after);
  if (!event) return [];
  const [action, reason] = event;
  const target = { type: 'lease', id: after.name } as const;
  return [
    { action, reason, target, version: after.version, before: before && summaryOf(before), after: summaryOf(after) },
  ];
}

/** A request that waits, or that ends without a grant by itself, took nothing from anybody and is not audited. */
function leaseEventOf(before: LabLease | undefined, after: LabLease): [ConfigAction, string] | undefined {
  const { client, exporter, endMessage = '', preemptAt } = after;
  if (after.endedAt !== undefined) {
    if (after.endReason === 'Released') return ['LeaseReleased', endMessage];
    return exporter === undefined ? undefined : ['LeaseEnded', endMessage];
  }
  const until = isHolding(after) ? ` until ${formatMoment(expiryOf(after))}` : '';
  if (exporter !== before?.exporter) return ['LeaseGranted', `${client} holds ${exporter ?? ''}${until}.`];
  if (!before) return undefined;
  if (client !== before.client) return ['LeaseTransferred', `Transferred from ${before.client} to ${client}.`];
  if (after.version !== before.version) return ['LeaseUpdated', `Changed the lease of ${client}.`];
  if (preemptAt === undefined || before.preemptAt !== undefined) return undefined;
  return ['LeasePreempted', `The spot lease of ${client} on ${exporter ?? ''} ends at ${formatMoment(preemptAt)}.`];
}

/** Without the context, which is free text from a build. */
function summaryOf(lease: LabLease): AuditEntry['after'] {
  const { exporter, priority, spot, endReason } = lease;
  const status = { exporter, priority, spotAccess: spot, beginTime: optionalMoment(lease.grantedAt), endReason };
  return { spec: { ...leaseSpecOf(lease), context: undefined }, status };
}
