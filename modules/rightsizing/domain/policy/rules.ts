import type { Mode, Profile, ResourceName, Strategy, TimeWindow, ValueSettings } from '../../../../generated/models.ts';
import { DEFAULT_SETTINGS, type Settings } from '../sizing/profiles.ts';

/** The policy in force for one workload, with every field parsed and filled in. */
export interface Rules {
  profile: Profile;
  modes: Record<ResourceName, Mode>;
  cpuLimits: Settings['cpuLimits'];
  /** How many times its CPU a new pod gets. */
  startupBoost?: number;
  memoryLimitEqualsRequest?: boolean;
  strategy: Strategy;
  fallbackAfter: number;
  /** Both lists keep their broken windows, so that a mistyped freeze still freezes. */
  maintenanceWindows: TimeWindow[];
  freezeWindows: TimeWindow[];
  learningPeriod: number;
  minConfidence: number;
  maxChangePercent: number;
  /** The smallest requests that are set. */
  minimum: Record<ResourceName, number>;
  cooldown: number;
  rollback: {
    watchDuration: number;
    oomKills: number;
    restarts: number;
    throttlingRatio: number;
    health?: HealthCheck;
  };
  hpa: { coordinate: boolean; min: number; max: number };
  detectJvm: boolean;
}

/** PromQL, and the values of it that are healthy. */
export interface HealthCheck {
  query: string;
  min?: number;
  max?: number;
}

/** Whether both lead to the same recommended values. What is absent has its built-in value. */
export function sameSettings(a: ValueSettings | undefined, b: ValueSettings | undefined): boolean {
  const same = (key: keyof Settings): boolean =>
    (a?.[key] ?? DEFAULT_SETTINGS[key]) === (b?.[key] ?? DEFAULT_SETTINGS[key]);
  const sameRatio = a?.cpuLimits !== 'ratio' || Number(a.cpuLimitRatio ?? 0) === Number(b?.cpuLimitRatio ?? 0);
  return same('profile') && same('cpuLimits') && same('memoryLimitEqualsRequest') && sameRatio;
}
