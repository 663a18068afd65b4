import type { ReactNode } from 'react';
import { amountsOf } from '../../../modules/tenants/domain/budget.ts';
import { QUOTA_RESOURCES } from '../../../modules/tenants/domain/quota.ts';
import type { TenantBudget } from '../../../generated/models.ts';
import { format, Meter } from '../../kit/index.ts';
import { RESOURCE_LABELS } from '../tenants/cells.tsx';

/** The sum of the quotas of a team's tenants, against each cap. */
export function Budget({ budget }: { budget: TenantBudget }): ReactNode {
  const { team, limits, used, tenants, uncapped } = budget;
  const [caps, sums] = [amountsOf(limits), amountsOf(used)];
  const capped = QUOTA_RESOURCES.filter((resource) => caps[resource] !== undefined);
  return (
    <>
      {capped.length === 0 && <span className="muted">No limit</span>}
      {capped.map((resource) => {
        const [label, sum, cap] = [RESOURCE_LABELS[resource], sums[resource] ?? 0, caps[resource] ?? 0];
        return (
          <div key={resource} className="team-budget">
            <span className="muted">{label}</span>
            <Meter share={sum / cap} tone={sum > cap ? 'bad' : 'info'} label={`${label} budget of ${team}`} />
            <span>
              {used[resource] ?? 0} of {limits[resource]}
            </span>
          </div>
        );
      })}
      {tenants > 0 && (
        <span className="sub">
          {format.count(tenants, 'tenant')}
          {uncapped > 0 && `, ${uncapped} without a quota`}
        </span>
      )}
    </>
  );
}
