// A lease as the API and the cluster show it.
import type { Lease, LeaseCondition, LeaseSpec, LeaseStatus } from '../../../generated/models.ts';
import { unlessEmpty } from '../../../platform/domain/collections.ts';
import { formatDuration } from '../../../platform/domain/time.ts';
import { sharersOf } from './changes.ts';
import { expiryOf, givenUpAt, waitingSince } from './deadlines.ts';
import { isOnline } from './exporter-state.ts';
import { END_REASONS, isHolding, isUngranted, type Lab, type LabLease } from './lab.ts';
import { ENDED_LABEL, LEASE_API_VERSION } from './names.ts';
import { condition, metadataView, optionalMoment, refTo, type View } from './object-views.ts';
import type { Wait } from './queue.ts';
import { formatMoment } from './times.ts';

export function leaseView(view: View, lease: LabLease): Lease {
  const labels = lease.endedAt === undefined ? lease.labels : { ...lease.labels, [ENDED_LABEL]: 'true' };
  return {
    apiVersion: LEASE_API_VERSION,
    kind: 'Lease',
    metadata: metadataView(view.lab, { ...lease, labels }),
    origin: lease.origin,
    spec: leaseSpecOf(lease),
    status: statusOf(view, lease),
  };
}

export function leaseSpecOf(lease: LabLease): LeaseSpec {
  return {
    clientRef: { name: lease.client },
    selector: lease.selector,
    exporterRef: refTo(lease.pinned),
    allowDisabled: lease.allowDisabled || undefined,
    duration: formatDuration(lease.duration),
    beginTime: optionalMoment(lease.beginTime),
    endTime: optionalMoment(lease.endTime),
    maxWait: lease.maxWait === undefined ? undefined : formatDuration(lease.maxWait),
    release: lease.endReason === 'Released' || undefined,
    sharedWith: unlessEmpty(lease.sharedWith),
    tags: unlessEmpty(lease.tags),
    context: unlessEmpty(lease.context),
  };
}

function statusOf(view: View, lease: LabLease): LeaseStatus {
  const wait = isUngranted(lease) ? view.queue.waitOf(lease) : undefined;
  const sharedWith = sharersOf(view.lab, lease, view.queue.offers);
  return {
    ended: lease.endedAt !== undefined,
    exporterRef: refTo(lease.exporter),
    reservedExporterRef: refTo(lease.reserved),
    queuePosition: wait?.position,
    beginTime: optionalMoment(lease.grantedAt),
    expiresAt: isHolding(lease) ? formatMoment(expiryOf(lease)) : undefined,
    endTime: optionalMoment(lease.endedAt),
    priority: lease.priority,
    spotAccess: lease.spot,
    sharedWith: sharedWith.length > 0 ? sharedWith : undefined,
    conditions: conditionsOf(view, lease, wait),
  };
}

/** `jmp` needs Ready to come last, and gives up on a lease that shows Pending as false. */
function conditionsOf(view: View, lease: LabLease, wait: Wait | undefined): LeaseCondition[] {
  if (wait) return [condition('Pending', true, wait, wait.position ? waitingSince(lease) : lease.createdAt)];
  if (isHolding(lease)) {
    const ready = { reason: 'Ready', message: `It holds the exporter ${lease.exporter}.` };
    return [...warningsOf(view.lab, lease, view), condition('Ready', true, ready, lease.grantedAt)];
  }
  const { endReason: reason = 'Released', endMessage: message = '', endedAt = view.now } = lease;
  const type = END_REASONS[reason];
  return [condition(type, type !== 'Ready', { reason, message }, endedAt)];
}

function warningsOf(lab: Lab, { exporter: name = '', preemptAt }: LabLease, view: View): LeaseCondition[] {
  const warnings: LeaseCondition[] = [];
  const exporter = lab.exporters.get(name);
  if (exporter && !isOnline(exporter)) {
    const message = `The exporter ${name} is offline. The lease ends at ${formatMoment(givenUpAt(exporter, view))} unless it returns.`;
    warnings.push(condition('Degraded', true, { reason: 'ExporterOffline', message }, exporter.presenceAt));
  }
  if (preemptAt !== undefined) {
    const message = `This spot lease ends at ${formatMoment(preemptAt)}, to make way for one that is not spot.`;
    warnings.push(
      condition('Preempting', true, { reason: 'SpotAccess', message }, preemptAt - view.settings.preemptNotice),
    );
  }
  return warnings;
}
