import type { ApplicationHealth } from '../../../../generated/models.ts';
import type { PrometheusClient } from '../../../../platform/adapters/prometheus/client.ts';
import type { Matcher } from '../../../../platform/domain/matchers.ts';
import { clamp } from '../../../../platform/domain/rounding.ts';
import { confine } from '../../domain/policy/health-query.ts';
import type { HealthRequest } from './source.ts';

/** Seconds. */
const STEP = 15;

/** Over a range, so that a breach between two readings, or while the agent was away, is not missed. */
export async function readHealth(
  client: PrometheusClient,
  { query, seconds, now, ...scope }: HealthRequest & { cluster: readonly Matcher[]; now: number },
  signal: AbortSignal,
): Promise<ApplicationHealth> {
  // At least one step: an instant query would answer a scalar in another shape.
  const steps = Math.max(1, Math.floor(seconds / STEP));
  const grid = { start: now - steps * STEP, step: STEP, length: steps + 1 };
  const series = await client.inTurn(() => client.query(confine(query, scope), grid, signal));
  const health: ApplicationHealth = { current: false };
  for (const { times, values } of series) {
    for (const [index, raw] of values.entries()) {
      if (Number.isNaN(raw)) continue;
      // A division by zero is out of any bounds, and JSON has no infinity.
      const value = clamp(raw, -Number.MAX_VALUE, Number.MAX_VALUE);
      health.lowest = Math.min(health.lowest ?? value, value);
      health.highest = Math.max(health.highest ?? value, value);
      // A query frontend may move the steps back by up to one.
      health.current ||= (times[index] ?? 0) >= now - STEP;
    }
  }
  return health;
}
