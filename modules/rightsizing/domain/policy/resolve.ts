// The one function behind the agent's decisions, the effective-policy view and the preview.
import {
  ResourceName,
  type EffectiveField,
  type EffectiveModes,
  type LayerSource,
  type ModeSource,
  type PolicyLayer,
  type ResourceValues,
  type RightsizingPolicySpec,
} from '../../../../generated/models.ts';
import { unlessEmpty } from '../../../../platform/domain/collections.ts';
import { formatAmounts, type Amounts } from '../../../../platform/domain/workload.ts';
import { TARGET_BOUNDS } from '../planning/autoscaler.ts';
import { RESOURCE_RULES } from '../planning/draft.ts';
import type { Settings } from '../sizing/profiles.ts';
import { FIELD_PATHS, fieldsOf, type FieldPath, type FieldValue } from './fields.ts';
import { BUILT_IN_LAYER, layersFor, type PolicyCandidate, type Subject } from './layers.ts';
import { whyOnlyAdvised } from './named-kinds.ts';
import type { HealthCheck, Rules } from './rules.ts';

export { policyAnnotations } from './annotations.ts';
export { candidateOf, type PolicyCandidate } from './layers.ts';
export type { Subject } from './layers.ts';
export { sameSettings } from './rules.ts';

/** What the agent of a cluster was started with. */
export interface ClusterRules {
  defaults?: RightsizingPolicySpec;
  readOnly?: boolean;
}

export interface Resolution {
  rules: Rules;
  modes: Required<EffectiveModes>;
  settings: Settings;
  /** The names of the winning policy and of the override above it. */
  policy?: string;
  override?: string;
  /** Why its kind is not changed, also on an approval. */
  onlyAdvises?: string;
  layers: PolicyLayer[];
  fields: EffectiveField[];
  warnings: string[];
}

const MODE_SOURCES: Record<LayerSource, ModeSource> = {
  'built-in': 'global-default',
  'global-default': 'global-default',
  'cluster-default-chart': 'cluster-default',
  'cluster-default': 'cluster-default',
  policy: 'policy',
  'workload-override': 'policy',
  annotation: 'annotation',
};

const NO_FIELDS = {};

export function resolvePolicy(
  subject: Subject,
  policies: readonly PolicyCandidate[],
  cluster: ClusterRules = {},
): Resolution {
  const { layers, warnings } = layersFor(subject, policies, cluster.defaults);
  const applied = layers.filter((layer) => layer.applied);
  const merged = new MergedFields();
  for (const layer of applied) {
    merged.add(layer);
    warnings.push(...problemsOf(layer));
  }
  warnings.push(...resetCrossedBounds(merged));
  if (cluster.readOnly) warnings.push(...capAtAudit(merged, 'The agent is read-only, so auto-patch counts as audit.'));
  const onlyAdvises = whyOnlyAdvised(subject.kind, applied);
  if (onlyAdvises) warnings.push(...capAtAudit(merged, onlyAdvises));

  const rules = rulesOf(merged);
  return {
    rules,
    modes: {
      cpu: rules.modes.cpu,
      memory: rules.modes.memory,
      cpuSource: MODE_SOURCES[merged.sourceOf('cpu.mode')],
      memorySource: MODE_SOURCES[merged.sourceOf('memory.mode')],
    },
    settings: settingsOf(rules, merged),
    policy: applied.find(({ source }) => source === 'policy')?.name,
    override: applied.find(({ source }) => source === 'workload-override')?.name,
    onlyAdvises,
    layers,
    fields: merged.list(),
    warnings,
  };
}

function problemsOf({ name = "the agent's cluster defaults", spec }: PolicyLayer): string[] {
  return spec ? fieldsOf(spec).problems.map((problem) => `In ${name}: ${problem}`) : [];
}

/** Bounds that are sound in each layer can cross when they come from two. */
function resetCrossedBounds(merged: MergedFields): string[] {
  const paths = ['hpa.targetBounds.minUtilization', 'hpa.targetBounds.maxUtilization'] as const;
  const [min, max] = [merged.get(paths[0]), merged.get(paths[1])];
  if (min <= max) return [];
  merged.add(BUILT_IN_LAYER, paths);
  return [`The layers put the HPA's minimum target (${min}) above its maximum (${max}), so the built-in bounds apply.`];
}

function capAtAudit(merged: MergedFields, why: string): string[] {
  const automated = (['cpu.mode', 'memory.mode'] as const).filter((path) => merged.get(path) === 'auto-patch');
  for (const path of automated) merged.replace(path, 'audit');
  return automated.length > 0 ? [why] : [];
}

function rulesOf(merged: MergedFields): Rules {
  return {
    profile: merged.get('profile'),
    modes: { cpu: merged.get('cpu.mode'), memory: merged.get('memory.mode') },
    cpuLimits: merged.get('cpu.limits'),
    startupBoost: merged.find('cpu.startupBoost'),
    memoryLimitEqualsRequest: merged.find('memory.limitEqualsRequest'),
    strategy: merged.get('apply.strategy'),
    fallbackAfter: merged.get('apply.fallbackAfter'),
    maintenanceWindows: merged.get('apply.maintenanceWindows'),
    freezeWindows: merged.get('apply.freezeWindows'),
    learningPeriod: merged.get('guardrails.learningPeriod'),
    minConfidence: merged.get('guardrails.minConfidence'),
    maxChangePercent: merged.get('guardrails.maxChangePercent'),
    minimum: { cpu: merged.get('guardrails.minCPU'), memory: merged.get('guardrails.minMemory') },
    cooldown: merged.get('guardrails.cooldown'),
    rollback: {
      watchDuration: merged.get('guardrails.rollback.watchDuration'),
      oomKills: merged.get('guardrails.rollback.oomKills'),
      restarts: merged.get('guardrails.rollback.restarts'),
      throttlingRatio: merged.get('guardrails.rollback.throttlingRatio'),
      health: healthCheckOf(merged),
    },
    hpa: {
      coordinate: merged.get('hpa.coordinate'),
      min: merged.get('hpa.targetBounds.minUtilization'),
      max: merged.get('hpa.targetBounds.maxUtilization'),
    },
    detectJvm: merged.get('jvm.detect'),
  };
}

function healthCheckOf(merged: MergedFields): HealthCheck | undefined {
  const query = merged.find('guardrails.rollback.health.query');
  const [min, max] = [merged.find('guardrails.rollback.health.min'), merged.find('guardrails.rollback.health.max')];
  return query ? { query, min, max } : undefined;
}

/** Built-in values of the later fields are left out, so that equal settings are written alike. */
function settingsOf(rules: Rules, merged: MergedFields): Settings {
  const { profile, cpuLimits, memoryLimitEqualsRequest, modes, minimum, hpa } = rules;
  const above = (resource: ResourceName): number | undefined =>
    minimum[resource] > RESOURCE_RULES[resource].minimum ? minimum[resource] : undefined;
  const quantities = (amounts: Amounts): ResourceValues | undefined =>
    (amounts.cpu ?? amounts.memory) ? formatAmounts(amounts) : undefined;
  const hasOwnBounds = hpa.min !== TARGET_BOUNDS.min || hpa.max !== TARGET_BOUNDS.max;
  return {
    profile,
    cpuLimits,
    cpuLimitRatio: cpuLimits === 'ratio' ? merged.get('cpu.limitRatio') : undefined,
    memoryLimitEqualsRequest,
    excluded: unlessEmpty(ResourceName.filter((resource) => modes[resource] === 'off')),
    minRequests: quantities({ cpu: above('cpu'), memory: above('memory') }),
    maxRequests: quantities({ cpu: merged.find('guardrails.maxCPU'), memory: merged.find('guardrails.maxMemory') }),
    hpaTargetBounds: hasOwnBounds ? { min: hpa.min, max: hpa.max } : undefined,
  };
}

interface Entry {
  parsed: unknown;
  field: EffectiveField;
}

/** Each field's value, and the layer that it came from. */
class MergedFields {
  readonly #entries = new Map<FieldPath, Entry>();

  /** Lays the layer's fields, or only some of them, over what is there. */
  add({ source, name, spec = NO_FIELDS }: PolicyLayer, only?: readonly FieldPath[]): void {
    const { values } = fieldsOf(spec);
    // A ratio belongs to the layer that chose how limits are set.
    if (!only && values.has('cpu.limits')) this.#entries.delete('cpu.limitRatio');
    // So do the bounds to the layer that wrote the query.
    if (!only && values.has('guardrails.rollback.health.query')) {
      this.#entries.delete('guardrails.rollback.health.min');
      this.#entries.delete('guardrails.rollback.health.max');
    }
    for (const [path, { parsed, text }] of values) {
      if (only?.includes(path) ?? true) this.#entries.set(path, { parsed, field: { path, value: text, source, name } });
    }
  }

  /** Changes a value, and leaves its source. */
  replace<P extends FieldPath>(path: P, value: FieldValue<P> & string): void {
    this.#entries.set(path, { parsed: value, field: { ...this.#entry(path).field, value } });
  }

  get<P extends FieldPath>(path: P): FieldValue<P> {
    return this.#entry(path).parsed as FieldValue<P>;
  }

  /** For a field that has no built-in value. */
  find<P extends FieldPath>(path: P): FieldValue<P> | undefined {
    return this.#entries.get(path)?.parsed as FieldValue<P> | undefined;
  }

  sourceOf(path: FieldPath): LayerSource {
    return this.#entry(path).field.source;
  }

  list(): EffectiveField[] {
    return FIELD_PATHS.map((path) => this.#entries.get(path)?.field).filter((field) => field !== undefined);
  }

  #entry(path: FieldPath): Entry {
    const entry = this.#entries.get(path);
    if (!entry) throw new Error(`No layer sets ${path}.`);
    return entry;
  }
}
