// The fields of a spec that are inherited one by one, and how each is read.
import { Mode, Profile, Strategy, type RightsizingPolicySpec, type TimeWindow } from '../../../../generated/models.ts';
import { parseQuantity } from '../../../../platform/domain/quantity.ts';
import { parseDuration } from '../../../../platform/domain/time.ts';
import { DEFAULT_SETTINGS } from '../sizing/profiles.ts';
import { oncePerObject } from './memo.ts';
import { windowProblems } from './window-syntax.ts';

export const BUILT_IN: RightsizingPolicySpec = {
  profile: DEFAULT_SETTINGS.profile,
  cpu: { mode: 'audit', limits: DEFAULT_SETTINGS.cpuLimits },
  memory: { mode: 'audit' },
  apply: { strategy: 'in-place', fallbackAfter: '10m', maintenanceWindows: [], freezeWindows: [] },
  guardrails: {
    learningPeriod: '168h',
    minConfidence: '0.7',
    maxChangePercent: 50,
    minCPU: '10m',
    minMemory: '32Mi',
    cooldown: '24h',
    rollback: { watchDuration: '30m', oomKills: 1, restarts: 3, throttlingRatio: '0.25' },
  },
  hpa: { coordinate: false, targetBounds: { minUtilization: 40, maxUtilization: 90 } },
  jvm: { detect: true },
};

/** The guardrails that bound each resource's request. */
export const REQUEST_BOUNDS = [
  { resource: 'cpu', min: 'minCPU', max: 'maxCPU' },
  { resource: 'memory', min: 'minMemory', max: 'maxMemory' },
] as const;

/** Undefined for a value that cannot be used. */
type Reader<T> = (raw: unknown) => T | undefined;

function oneOf<const T>(allowed: readonly T[]): Reader<T> {
  return (raw) => allowed.find((value) => value === raw);
}

function fromText<T>(parse: (text: string) => T | undefined): Reader<T> {
  return (raw) => (typeof raw === 'string' ? parse(raw) : undefined);
}

function positiveUpTo(max: number): Reader<number> {
  return (raw) => (typeof raw === 'number' && Number.isInteger(raw) && raw >= 1 && raw <= max ? raw : undefined);
}

const flag = oneOf([true, false]);
const duration = fromText(parseDuration);
const fraction = fromText((text) => (/^\d(\.\d+)?$/.test(text) && Number(text) <= 1 ? Number(text) : undefined));
const decimal = fromText((text) => (/^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined));
const windows: Reader<TimeWindow[]> = (raw) => (Array.isArray(raw) ? (raw as TimeWindow[]) : undefined);

/** The dotted path of each value in `T` that is not itself a group of named fields. */
type LeafPaths<T> = {
  [K in keyof T & string]-?: NonNullable<T[K]> extends infer Value
    ? Value extends string | number | boolean | readonly unknown[]
      ? K
      : string extends keyof Value
        ? K
        : `${K}.${LeafPaths<Value>}`
    : never;
}[keyof T & string];

/** `selector` and `priority` say where a policy applies, and are not inherited. */
type InheritedPath = LeafPaths<Omit<RightsizingPolicySpec, 'selector' | 'priority'>>;

/** A field of the CRD that is missing here is a compile error. */
const READERS = {
  profile: oneOf(Profile),
  'cpu.mode': oneOf(Mode),
  'cpu.limits': oneOf(['keep', 'remove', 'ratio']),
  'cpu.limitRatio': fromText((text) => (/^[1-9]\d*(\.\d+)?$/.test(text) ? text : undefined)),
  'cpu.startupBoost': fromText((text) => (/^([1-9](\.\d+)?|10)$/.test(text) ? Number(text) : undefined)),
  'memory.mode': oneOf(Mode),
  'memory.limitEqualsRequest': flag,
  'apply.strategy': oneOf(Strategy),
  'apply.fallbackAfter': duration,
  'apply.maintenanceWindows': windows,
  'apply.freezeWindows': windows,
  'guardrails.learningPeriod': duration,
  'guardrails.minConfidence': fraction,
  'guardrails.maxChangePercent': positiveUpTo(100),
  'guardrails.minCPU': fromText((text) => parseQuantity(text, 'cpu')),
  'guardrails.minMemory': fromText((text) => parseQuantity(text, 'memory')),
  'guardrails.maxCPU': fromText((text) => parseQuantity(text, 'cpu') || undefined),
  'guardrails.maxMemory': fromText((text) => parseQuantity(text, 'memory') || undefined),
  'guardrails.cooldown': duration,
  'guardrails.rollback.watchDuration': duration,
  'guardrails.rollback.oomKills': positiveUpTo(Infinity),
  'guardrails.rollback.restarts': positiveUpTo(Infinity),
  'guardrails.rollback.throttlingRatio': fraction,
  'guardrails.rollback.health.query': fromText((text) => text),
  'guardrails.rollback.health.min': decimal,
  'guardrails.rollback.health.max': decimal,
  'hpa.coordinate': flag,
  'hpa.targetBounds.minUtilization': positiveUpTo(100),
  'hpa.targetBounds.maxUtilization': positiveUpTo(100),
  'jvm.detect': flag,
} satisfies Record<InheritedPath, Reader<unknown>>;

export type FieldPath = keyof typeof READERS;
export type FieldValue<P extends FieldPath> = NonNullable<ReturnType<(typeof READERS)[P]>>;
export const FIELD_PATHS = Object.keys(READERS) as FieldPath[];

export interface SpecFields {
  /** Only those that are set and usable, each parsed and as it was written. */
  values: Map<FieldPath, { parsed: unknown; text: string }>;
  problems: string[];
}

export const fieldsOf = oncePerObject((spec: RightsizingPolicySpec): SpecFields => {
  const fields: SpecFields = { values: new Map(), problems: [] };
  for (const path of FIELD_PATHS) {
    const raw = valueAt(spec, path);
    if (raw === undefined) continue;
    const parsed = READERS[path](raw);
    const text = typeof raw === 'string' ? raw : JSON.stringify(raw);
    if (parsed === undefined) fields.problems.push(`${path} cannot be "${text.slice(0, 64)}", so it is skipped.`);
    else fields.values.set(path, { parsed, text });
    if (Array.isArray(parsed)) fields.problems.push(...windowProblems(parsed, path));
  }
  dropUnpairedRatio(fields);
  return fields;
});

function dropUnpairedRatio({ values, problems }: SpecFields): void {
  const needsRatio = values.get('cpu.limits')?.parsed === 'ratio';
  if (needsRatio === values.has('cpu.limitRatio')) return;
  const unpaired = needsRatio ? 'cpu.limits' : 'cpu.limitRatio';
  values.delete(unpaired);
  problems.push(`${unpaired} is skipped, because limits "ratio" and limitRatio must be set together.`);
}

export function valueAt(spec: RightsizingPolicySpec, path: FieldPath): unknown {
  return path.split('.').reduce<unknown>((parent, key) => (parent as Record<string, unknown> | null)?.[key], spec);
}
