import { Profile, type RecommenderProfileSettings, type RecommenderSettings } from '../../../generated/models.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { DAY, formatDuration, MINUTE, parseDuration } from '../../../platform/domain/time.ts';
import { PROFILES, STEP, type ProfileRules, type Profiles } from './sizing/profiles.ts';

/** The settings as the recommender uses them. */
export interface RecommenderRules {
  interval: number;
  retention: number;
  profiles: Profiles;
}

export const DEFAULT_RULES: RecommenderRules = { interval: DAY, retention: 90 * DAY, profiles: PROFILES };

/** Refuses what the schema cannot: durations out of range, and a profile that is missing. */
export function parseRecommenderSettings({ interval, retention, profiles }: RecommenderSettings): RecommenderRules {
  const rulesOf = (name: Profile): ProfileRules => {
    const profile = profiles.find((candidate) => candidate.name === name);
    if (!profile) throw invalidSettings(`value.profiles lacks ${name}. List each of ${Profile.join(', ')} once.`);
    return parseProfile(profile);
  };
  return {
    interval: durationBetween('value.interval', interval, MINUTE, 7 * DAY),
    retention: durationBetween('value.retention', retention, DAY, 3650 * DAY),
    profiles: {
      dev: rulesOf('dev'),
      production: rulesOf('production'),
      'high-availability': rulesOf('high-availability'),
    },
  };
}

export function formatRecommenderSettings({ interval, retention, profiles }: RecommenderRules): RecommenderSettings {
  return {
    interval: formatDuration(interval),
    retention: formatDuration(retention),
    profiles: Profile.map((name): RecommenderProfileSettings => {
      const { strategy, window, peakWindow, cpu, memory } = profiles[name];
      return {
        name,
        strategy,
        window: formatDuration(window),
        cpuPercentile: cpu.percentile,
        memoryPercentile: memory.percentile,
        memoryPeakWindow: peakWindow === undefined ? undefined : formatDuration(peakWindow),
        cpuHeadroom: cpu.margin,
        memoryBuffer: memory.margin,
      };
    }),
  };
}

export function invalidSettings(message: string): Problem {
  return new Problem(400, 'invalid_settings', message);
}

function parseProfile(profile: RecommenderProfileSettings): ProfileRules {
  const { name, memoryPeakWindow: peak = '0' } = profile;
  const window = durationBetween(`The window of ${name}`, profile.window, STEP, 90 * DAY);
  if (profile.cpuPercentile <= 0 || profile.memoryPercentile <= 0) {
    throw invalidSettings(`The percentiles of ${name} must be above 0 and at most 1. The 95th is 0.95.`);
  }
  const isWhole = peak === '0' || peak === '' || parseDuration(peak) === 0;
  return {
    strategy: profile.strategy,
    window,
    peakWindow: isWhole ? undefined : durationBetween(`The memoryPeakWindow of ${name}`, peak, STEP, window),
    cpu: { percentile: profile.cpuPercentile, margin: profile.cpuHeadroom },
    memory: { percentile: profile.memoryPercentile, margin: profile.memoryBuffer },
  };
}

function durationBetween(field: string, text: string, least: number, most: number): number {
  const seconds = parseDuration(text) ?? NaN;
  if (Number.isInteger(seconds) && seconds >= least && seconds <= most) return seconds;
  throw invalidSettings(
    `${field} must be whole seconds from ${formatDuration(least)} to ${formatDuration(most)}, in the units h, m and s.`,
  );
}
