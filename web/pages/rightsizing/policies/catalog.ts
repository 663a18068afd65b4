// How each inherited field of a spec is named, grouped and entered.
import { Mode, Profile, Strategy, type TimeWindow } from '../../../../generated/models.ts';
import type { FieldPath } from '../../../../modules/rightsizing/domain/policy/fields.ts';

export const GROUPS = ['Sizing', 'Applying', 'Guardrails', 'Rollback', 'Autoscalers and runtimes'] as const;

export interface SpecField {
  group: (typeof GROUPS)[number];
  label: string;
  input: 'text' | 'number' | 'windows' | readonly (string | boolean)[];
  hint?: string;
}

type Entry = [label: string, input: SpecField['input'], hint?: string];

const YES_OR_NO = [true, false];

export const MEMORY_LIMIT_HINT =
  'Yes also adds and lowers limits. With no, a limit only stays or rises. If no layer says, only an equal limit follows.';

export const SPEC_FIELDS: Record<FieldPath, SpecField> = {
  ...grouped('Sizing', {
    'cpu.mode': ['CPU mode', Mode, 'audit advises, auto-patch applies.'],
    'memory.mode': ['Memory mode', Mode],
    profile: ['Profile', Profile, 'How much history and headroom.'],
    'cpu.limits': ['CPU limit', ['keep', 'remove', 'ratio']],
    'cpu.limitRatio': ['CPU limit, times the request', 'text'],
    'cpu.startupBoost': ['CPU at start-up, times the usual', 'text', 'From 1 to 10, until a new pod is ready.'],
    'memory.limitEqualsRequest': ['Memory limit equals request', YES_OR_NO, MEMORY_LIMIT_HINT],
  }),
  ...grouped('Applying', {
    'apply.strategy': ['Strategy', Strategy, 'deferred waits for a maintenance window.'],
    'apply.fallbackAfter': ['Roll out after', 'text', 'If a node puts off a resize for this long.'],
    'apply.maintenanceWindows': ['Maintenance windows', 'windows', 'When the deferred strategy may roll out.'],
    'apply.freezeWindows': ['Freeze windows', 'windows', 'When nothing changes, except by a rollback.'],
  }),
  ...grouped('Guardrails', {
    'guardrails.learningPeriod': ['Learning period', 'text', 'The history that a workload needs.'],
    'guardrails.minConfidence': ['Least confidence', 'text', 'From 0 to 1.'],
    'guardrails.cooldown': ['Cooldown', 'text', 'Between two changes.'],
    'guardrails.maxChangePercent': ['Largest decrease, in percent', 'number'],
    'guardrails.minCPU': ['Least CPU', 'text'],
    'guardrails.minMemory': ['Least memory', 'text'],
    'guardrails.maxCPU': ['Most CPU', 'text', 'The largest request of a container.'],
    'guardrails.maxMemory': ['Most memory', 'text'],
  }),
  ...grouped('Rollback', {
    'guardrails.rollback.watchDuration': ['Watch for', 'text', 'After each change.'],
    'guardrails.rollback.oomKills': ['OOM kills', 'number', 'So many restore memory.'],
    'guardrails.rollback.restarts': ['Restarts', 'number', 'So many restore all that changed.'],
    'guardrails.rollback.throttlingRatio': ['Throttled share', 'text', 'From 0 to 1. It restores CPU.'],
    'guardrails.rollback.health.query': ['Health query', 'text', 'PromQL. It may use "$namespace" and "$workload".'],
    'guardrails.rollback.health.min': ['Lowest healthy value', 'text', 'A lower one restores all that changed.'],
    'guardrails.rollback.health.max': ['Highest healthy value', 'text', 'So does a higher one.'],
  }),
  ...grouped('Autoscalers and runtimes', {
    'hpa.coordinate': ["Move an HPA's target", YES_OR_NO, 'Otherwise an HPA blocks the change.'],
    'hpa.targetBounds.minUtilization': ['Lowest target, in percent', 'number'],
    'hpa.targetBounds.maxUtilization': ['Highest target, in percent', 'number'],
    'jvm.detect': ['Detect JVM and Python', YES_OR_NO, 'Their heap is sized once, at start.'],
  }),
};

/** In the order in which they are shown. */
export const SHOWN_PATHS = Object.keys(SPEC_FIELDS) as FieldPath[];

function grouped<Path extends FieldPath>(
  group: SpecField['group'],
  entries: Record<Path, Entry>,
): Record<Path, SpecField> {
  const fields = Object.entries<Entry>(entries).map(([path, [label, input, hint]]) => [
    path,
    { group, label, input, hint },
  ]);
  return Object.fromEntries(fields) as Record<Path, SpecField>;
}

export function describeValue(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return (value as TimeWindow[]).map(describeWindow).join('; ') || 'none';
  return String(value);
}

function describeWindow({ schedule, duration = '', timeZone = 'UTC', start = '', end = '' }: TimeWindow): string {
  return schedule === undefined ? `${start} to ${end}` : `${schedule} (${timeZone}) for ${duration}`;
}
