import type { Profile, SizingStrategy, ValueSettings } from '../../../../generated/models.ts';
import { gridCovering } from '../../../../platform/domain/series.ts';
import { alignDown, DAY, HOUR, MINUTE } from '../../../../platform/domain/time.ts';
import type { UsageRequest } from './usage-source.ts';

export const STEP = 5 * MINUTE;
/** How far back throttling, restarts and OOM kills count, whatever the profile. */
export const RISK_WINDOW = 7 * DAY;
export const DEFAULT_STRATEGY: SizingStrategy = 'adaptive';

export interface ProfileRules {
  /** `adaptive` unless given. */
  strategy?: SizingStrategy;
  window: number;
  /** The last part of the window, in which memory's peak counts. Without it, the whole window. */
  peakWindow?: number;
  cpu: { percentile: number; margin: number };
  memory: { percentile: number; margin: number };
}

export type Profiles = Record<Profile, ProfileRules>;

/** The built-in values. A hub's settings may replace them. */
export const PROFILES: Profiles = {
  dev: { window: 7 * DAY, cpu: { percentile: 0.9, margin: 0.1 }, memory: { percentile: 0.95, margin: 0.1 } },
  production: { window: 14 * DAY, cpu: { percentile: 0.95, margin: 0.15 }, memory: { percentile: 0.99, margin: 0.15 } },
  'high-availability': {
    window: 28 * DAY,
    cpu: { percentile: 0.99, margin: 0.3 },
    memory: { percentile: 0.99, margin: 0.25 },
  },
};

export function strategyOf({ strategy = DEFAULT_STRATEGY }: ProfileRules): SizingStrategy {
  return strategy;
}

/** The built-in profiles, with another strategy for one of them. */
export function profilesWith(profile: Profile, strategy: SizingStrategy): Profiles {
  return { ...PROFILES, [profile]: { ...PROFILES[profile], strategy } };
}

export type Settings = ValueSettings & Required<Pick<ValueSettings, 'profile' | 'cpuLimits'>>;

export const DEFAULT_SETTINGS: Settings = { profile: 'production', cpuLimits: 'keep' };

/** What the recommender needs to be read. Both ends of a window count, so a full one covers its whole length. */
export function gridsFor(profile: Profile, until: number, profiles = PROFILES): UsageRequest['grids'] {
  const end = alignDown(until, STEP);
  const start = end - profiles[profile].window;
  const window = gridCovering(start, end, STEP);
  // Only the totals of events matter, so hours are fine enough. They run up to the last second.
  const events = gridCovering(until - RISK_WINDOW, until, HOUR);
  const kills = gridCovering(Math.min(start, until - RISK_WINDOW), until, HOUR);
  return {
    cpu: window,
    memory: window,
    lifetime: window,
    gpuUtilization: window,
    gpuMemoryUsed: window,
    throttling: gridCovering(end - RISK_WINDOW, end, STEP),
    restarts: events,
    cpuRequest: events,
    cpuLimit: events,
    oomKills: kills,
    oomLimit: kills,
    autoscalerReplicas: gridCovering(start, until, HOUR),
  };
}
