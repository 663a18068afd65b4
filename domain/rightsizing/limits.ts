import { roundUp } from '../rounding.ts';
import type { Settings } from './profiles.ts';
import { RESOURCE_RULES, STARVED_GROWTH, type Sizing } from './requests.ts';

export interface LimitDecision {
  limit?: number;
  rule: string;
}

/** The limit that goes with the request. It is never below it. */
export function decideLimit(sizing: Sizing, settings: Settings): LimitDecision {
  const { request, current, data, starved } = sizing;
  if (request === undefined || data === 'none') return { limit: current.limit, rule: 'keep' };

  const derived = derivedLimit(sizing, request, settings);
  // A container that has hardly been seen gets no new or lower limit from the settings, and a starved one no lower.
  const tightens = derived?.limit !== undefined && derived.limit < (current.limit ?? Infinity);
  const cautious = data === 'too-little' || (starved && current.limit !== undefined);
  if (derived && !(tightens && cautious)) return derived;

  if (current.limit === undefined) return { rule: 'keep' };
  const kept = starved
    ? roundUp(current.limit * STARVED_GROWTH, RESOURCE_RULES[sizing.resource].roundTo)
    : current.limit;
  return { limit: Math.max(kept, request), rule: 'keep' };
}

/** Undefined when the settings ask to keep the limit. */
function derivedLimit({ resource }: Sizing, request: number, settings: Settings): LimitDecision | undefined {
  if (resource === 'memory') {
    return settings.memoryLimitEqualsRequest ? { limit: request, rule: 'equals request' } : undefined;
  }
  if (settings.cpuLimits === 'remove') return { rule: 'remove' };
  if (settings.cpuLimits === 'keep') return undefined;
  const ratio = Math.max(1, Number(settings.cpuLimitRatio) || 1);
  return { limit: roundUp(request * ratio, RESOURCE_RULES.cpu.roundTo), rule: `ratio ${ratio}` };
}
