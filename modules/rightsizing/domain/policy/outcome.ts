// What the hub keeps of a workload's resolved policy, and how it deals with what no agent has told it.
import { ResourceName, type EffectiveModes, type ValueSettings } from '../../../../generated/models.ts';
import { unlessEmpty } from '../../../../platform/domain/collections.ts';
import type { Settings } from '../sizing/profiles.ts';
import type { FieldPath } from './fields.ts';
import { resolvePolicy, type ClusterRules, type PolicyCandidate, type Resolution, type Subject } from './resolve.ts';
import { verdictOf } from './selector.ts';

export interface Outcome {
  modes: EffectiveModes;
  settings: Settings;
  maxChangePercent: number;
  mayBeExcludedBy?: string[];
}

/** What an agent last said that it had resolved. */
export interface AgentResolution {
  modes: EffectiveModes;
  settings?: ValueSettings;
}

/** The policies that would turn a mode off if the workload, whose labels are unknown, had those that they ask for. */
export function possibleExcluders(
  subject: Subject,
  { modes }: Resolution,
  policies: readonly PolicyCandidate[],
  cluster?: ClusterRules,
): string[] | undefined {
  const excluders = policies.filter(({ name, spec: { selector } }) => {
    if (verdictOf(selector, subject) !== 'labels-unknown') return false;
    const supposed = resolvePolicy({ ...subject, labels: selector?.matchLabels }, policies, cluster);
    const turnsOff = (resource: ResourceName): boolean =>
      supposed.modes[resource] === 'off' && modes[resource] !== 'off';
    return supposed.policy === name && ResourceName.some(turnsOff);
  });
  return unlessEmpty(excluders.map(({ name }) => name).sort());
}

/**
 * For a cluster whose own policies the hub has not been shown: the agent's report stands for the fields that no known
 * layer sets. Not so `memoryLimitEqualsRequest: true`, which adds limits, and which some agents have built in.
 */
export function withAgentResolution(own: Resolution, reported: AgentResolution): Pick<Outcome, 'modes' | 'settings'> {
  const isOpen = (path: FieldPath): boolean =>
    !own.fields.some((field) => field.path === path && field.source !== 'built-in');
  const [cpu, memory] = [
    isOpen('cpu.mode') ? reported.modes : own.modes,
    isOpen('memory.mode') ? reported.modes : own.modes,
  ];
  const modes = { cpu: cpu.cpu, memory: memory.memory, cpuSource: cpu.cpuSource, memorySource: memory.memorySource };

  const said = { ...own.settings, ...reported.settings };
  const { cpuLimits, cpuLimitRatio } = isOpen('cpu.limits') ? said : own.settings;
  const settings: Settings = {
    profile: isOpen('profile') ? said.profile : own.settings.profile,
    cpuLimits,
    cpuLimitRatio: cpuLimits === 'ratio' ? cpuLimitRatio : undefined,
    memoryLimitEqualsRequest:
      own.settings.memoryLimitEqualsRequest ?? (said.memoryLimitEqualsRequest === false ? false : undefined),
    excluded: unlessEmpty(ResourceName.filter((resource) => modes[resource] === 'off')),
    minRequests: own.settings.minRequests ?? said.minRequests,
    maxRequests: own.settings.maxRequests ?? said.maxRequests,
    hpaTargetBounds: own.settings.hpaTargetBounds ?? said.hpaTargetBounds,
  };
  return { modes, settings };
}
