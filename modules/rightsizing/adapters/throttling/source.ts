import type { Throttling } from '../../domain/applying/situation.ts';
import { THROTTLING_WINDOW } from '../../domain/applying/starvation.ts';

export type { Throttling };

export interface ThrottlingRequest {
  namespace: string;
  pods: readonly { name: string; nodeName?: string }[];
  containers: readonly string[];
  /** When the change began. */
  since: number;
  now: number;
}

export interface ThrottlingSource {
  /** One entry for a container of a pod. One that was not throttled may be left out. */
  read(request: ThrottlingRequest): Promise<Throttling[]>;
}

/** The whole seconds before `now` that count. */
export function windowOf({ since, now }: Pick<ThrottlingRequest, 'since' | 'now'>): number {
  return Math.min(Math.floor(now - since), THROTTLING_WINDOW);
}
