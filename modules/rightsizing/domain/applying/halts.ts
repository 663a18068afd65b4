import { formatTime } from '../../../../platform/domain/time.ts';
import { windowsAt } from '../policy/windows.ts';
import { blocked, type Notice } from './pass.ts';
import type { Situation } from './situation.ts';

/** While one of these holds, nothing but a rollback touches the workload. */
export function haltOf(situation: Situation): Notice | undefined {
  if (situation.agent.readOnly) return blocked('ReadOnly', 'The agent runs with --read-only.');
  return pauseOf(situation) ?? freezeOf(situation);
}

export function pauseOf({ hub: { epochChanged, flags } }: Situation): Notice | undefined {
  if (epochChanged) {
    return blocked('HubEpochChanged', 'The hub has a new or restored database. An admin must confirm its epoch.');
  }
  if (!flags.paused) return undefined;
  const pauseScope = flags.pauseScope ?? 'cluster';
  const why = flags.pauseReason ? `: ${flags.pauseReason}` : '.';
  return blocked('Paused', `Automation is paused for the ${pauseScope}${why}`, { details: { pauseScope } });
}

export function freezeOf({ agent, policy, now }: Situation): Notice | undefined {
  if (agent.frozen) return blocked('FreezeWindow', 'The agent runs with --freeze.');
  const { open, broken, closesAt } = windowsAt([...agent.freezeWindows, ...policy.rules.freezeWindows], now);
  if (broken) return blocked('FreezeWindow', 'A freeze window cannot be read, which counts as frozen. Correct it.');
  if (!open) return undefined;
  const until = closesAt === undefined ? '' : ` until ${formatTime(closesAt)}`;
  return blocked('FreezeWindow', `A freeze window is open${until}.`, { until: closesAt });
}

/** Under the deferred strategy, a change starts only in a maintenance window. */
export function closedWindowOf({ policy: { rules }, now }: Situation): Notice | undefined {
  if (rules.strategy !== 'deferred') return undefined;
  const { open, opensAt } = windowsAt(rules.maintenanceWindows, now);
  if (open) return undefined;
  const message =
    opensAt === undefined
      ? 'The strategy is deferred, and no maintenance window lies ahead. Add one to the policy.'
      : `Waiting for the maintenance window at ${formatTime(opensAt)}.`;
  return blocked('OutsideMaintenanceWindow', message, { until: opensAt });
}
