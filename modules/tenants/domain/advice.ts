// A quota caps what pods request and are limited to, not what they use. So the advice follows those claims, and says
// separately when the claims are far above the use.
import type { TenantResourceUsage } from '../../../generated/models.ts';
import { GIB } from '../../../platform/domain/quantity.ts';
import { roundUp } from '../../../platform/domain/rounding.ts';
import type { Grid, PodSeries } from '../../../platform/domain/series.ts';
import { describe } from '../../../platform/domain/statistics.ts';
import { DAY } from '../../../platform/domain/time.ts';
import { formatAmount, type Amounts } from './budget.ts';
import { CONTROL_PLANE_NEEDS, QUOTA_RESOURCES, type QuotaResource } from './quota.ts';

const HEADROOM = 1.25;
const FULL_FROM = 0.9;
/** A smaller saving is not worth a resize. */
const SHRINK_BELOW = 0.75;
const IDLE_BELOW = 0.25;
const LEAST_HISTORY = DAY;
const AMOUNT_PER_UNIT = { cpu: 1000, memory: 1, storage: 1 };
const STEPS = { cpu: 500, memory: GIB, storage: GIB };

type Verdict = Pick<TenantResourceUsage, 'verdict' | 'suggested' | 'message'>;

export function adviseOnQuota(quota: Amounts, usage: NamespaceUsage | undefined): TenantResourceUsage[] {
  return QUOTA_RESOURCES.map((resource) => {
    const used = resource === 'storage' ? undefined : describe(usage?.used[resource].values('sum'));
    const claims = usage?.claimed[resource];
    const claimedPeak = describe(claims?.values('max'))?.max;
    const cap = quota[resource];
    const verdict = judge(resource, cap, claims);
    const isIdle = used && claimedPeak && verdict.verdict !== 'unknown' && used.max < claimedPeak * IDLE_BELOW;
    const remark = isIdle ? ' The pods use less than a quarter of their limits, so lower limits would free more.' : '';
    return {
      resource,
      quota: cap === undefined ? undefined : cap / AMOUNT_PER_UNIT[resource],
      usedMean: used?.mean,
      usedPeak: used?.max,
      claimedPeak,
      ...verdict,
      message: verdict.message + remark,
    };
  });
}

function judge(resource: QuotaResource, quota: number | undefined, claims: PodSeries | undefined): Verdict {
  if (quota === undefined) return { verdict: 'unknown', message: 'There is no quota.' };
  if (!claims) return { verdict: 'unknown', message: 'There is no data yet.' };
  const claimed = describe(claims.values('max'));
  if (!claimed) {
    return { verdict: 'unknown', message: 'The metrics store has no kube_resourcequota series for the namespace.' };
  }
  const peak = claimed.max * AMOUNT_PER_UNIT[resource];
  const wanted = roundUp(Math.max(peak * HEADROOM, CONTROL_PLANE_NEEDS[resource]), STEPS[resource]);
  const suggested = formatAmount(wanted, resource);
  const share = `At most ${Math.round((100 * peak) / quota)}% of the quota was claimed.`;
  if (peak >= quota * FULL_FROM) return { verdict: 'grow', suggested, message: `${share} More may be refused.` };
  // A sleeping tenant claims nothing, which says nothing about what it needs when awake.
  if (claims.values('max').filter((claim) => claim > 0).length * claims.grid.step < LEAST_HISTORY) {
    return { verdict: 'unknown', message: 'There is less than a day of data.' };
  }
  if (wanted <= quota * SHRINK_BELOW) return { verdict: 'shrink', suggested, message: share };
  return { verdict: 'fits', message: share };
}

export interface NamespaceRequest {
  namespace: string;
  until: number;
  grid: Grid;
}

/** In cores and bytes. */
export interface NamespaceUsage {
  /** Summed, these are the namespace's. */
  used: Record<'cpu' | 'memory', PodSeries>;
  /** What counted against its ResourceQuota: the larger of requests and limits. */
  claimed: Record<'cpu' | 'memory' | 'storage', PodSeries>;
}
