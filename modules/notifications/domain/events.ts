// Which events and audit entries make a message, and what of them may leave the hub.
import {
  ReadinessState,
  ResourceName,
  type ConfigAction,
  type ConfigChange,
  type ContainerChange,
  type Event,
  type NotificationEventType,
} from '../../../generated/models.ts';
import { shorten } from '../../../platform/domain/text.ts';
import type { EventMessage, EventNotice, ValueChange } from './message.ts';

const MAX_TEXT = 500;
const DETAILS = [
  'oomKills',
  'restarts',
  'throttlingRatio',
  'watchDuration',
  'resizeStatus',
  'previousMode',
  'newMode',
  'pauseScope',
  'approvedBy',
];

/** What happens to a lease or a tenant. A lease's id is `<namespace>/<name>`. */
const OBJECT_EVENTS: Partial<Record<ConfigAction, NotificationEventType>> = {
  LeaseGranted: 'lease_granted',
  LeaseReleased: 'lease_released',
  LeaseEnded: 'lease_released',
  LeasePreempted: 'lease_preempted',
  TenantExpiring: 'tenant_expiring',
};

const HIDDEN = '***';

/** Messages quote errors of API servers and admission webhooks, which may quote anything. */
const SECRETS: [pattern: RegExp, replacement: string][] = [
  [/-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*-----|$)/g, HIDDEN],
  [/(:\/\/)[^\s/]*@/g, `$1${HIDDEN}@`],
  [/(https?:\/\/[^\s?]*\?)[^\s"']+/g, `$1${HIDDEN}`],
  [/(hooks\.slack\.com\/|webhook\.office\.com\/)[^\s"']+/g, `$1${HIDDEN}`],
  [/\b(Bearer|Basic) +[\w.~+/=-]{8,}/gi, `$1 ${HIDDEN}`],
  [
    /((?:password|passwd|secret|token|(?:api|access)[_-]?key)["']? *[=:] *)(?:"[^"]*"|'[^']*'|[^\s,;]+)/gi,
    `$1${HIDDEN}`,
  ],
  [/\bro-[\w-]{43}|\beyJ[\w-]+\.[\w-]+\.[\w-]*|\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g, HIDDEN],
];

export function messageOfEvent(cluster: string, event: Event): EventMessage | undefined {
  const { id, time, type, reason, strategy, resources, workload } = event;
  if (type !== 'applied' && type !== 'rolled_back' && type !== 'failed' && type !== 'blocked') return undefined;
  const details = Object.entries(event.details ?? {}).filter(([key]) => DETAILS.includes(key));
  const notice: EventNotice = {
    type,
    reason,
    cluster,
    namespace: workload.namespace,
    workload: { kind: workload.kind, name: workload.name },
    strategy,
    resources,
    changes: event.containers?.flatMap(valueChangesOf),
    message: event.message && fitToSend(event.message),
    details: details.length > 0 ? Object.fromEntries(details.map(([key, text]) => [key, fitToSend(text)])) : undefined,
  };
  return { id, time, kind: 'event', event: notice };
}

type Change = Pick<ConfigChange, 'action' | 'target' | 'actor' | 'reason' | 'before' | 'after'>;

export function noticeOfChange(change: Change): EventNotice | undefined {
  const { action, target, actor, reason } = change;
  const type = OBJECT_EVENTS[action];
  if (!type) return noticeOfClusterChange(change);
  const { cluster, id, name = id } = target;
  const subject = target.type === 'lease' ? { namespace: id.split('/')[0], lease: name } : { tenant: name };
  const by = actor.type === 'system' ? undefined : actor.name;
  return { type, reason: action, cluster, ...subject, actor: by, message: fitToSend(reason) };
}

function noticeOfClusterChange({ action, target, actor, reason, before, after }: Change): EventNotice | undefined {
  if (action === 'ReadinessChanged') {
    const [fromState, toState] = [before, after].map((side) => ReadinessState.find((state) => state === side?.state));
    if (!fromState || !toState || ReadinessState.indexOf(toState) >= ReadinessState.indexOf(fromState))
      return undefined;
    const cluster = target.cluster ?? target.id;
    return { type: 'readiness_degraded', reason: action, cluster, fromState, toState, message: fitToSend(reason) };
  }
  if (action !== 'AutomationPaused' && action !== 'AutomationResumed') return undefined;
  // Pausing what is paused already is audited, and is no news.
  if (before?.paused === (action === 'AutomationPaused')) return undefined;
  return {
    type: action === 'AutomationPaused' ? 'automation_paused' : 'automation_resumed',
    reason: action,
    cluster: target.cluster,
    scope: target.cluster ? 'cluster' : 'fleet',
    actor: actor.name,
    message: fitToSend(reason),
  };
}

function valueChangesOf({ name: container, from, to }: ContainerChange): ValueChange[] {
  return ResourceName.flatMap((resource) =>
    (['requests', 'limits'] as const).map((field) => ({
      container,
      resource,
      field,
      from: from?.[field]?.[resource],
      to: to?.[field]?.[resource],
    })),
  ).filter((change) => change.from !== change.to);
}

function fitToSend(text: string): string {
  return shorten(scrub(shorten(text, 4 * MAX_TEXT)), MAX_TEXT);
}

/** Hides what looks like a credential. */
export function scrub(text: string): string {
  return SECRETS.reduce((rest, [pattern, replacement]) => rest.replace(pattern, replacement), text);
}
