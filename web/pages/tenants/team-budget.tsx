import type { ReactNode } from 'react';
import type { TenantBudget } from '../../../generated/models.ts';
import { amountsOf } from '../../../modules/tenants/domain/budget.ts';
import { QUOTA_RESOURCES } from '../../../modules/tenants/domain/quota.ts';
import { DialogButton, Failure, format, Meter, useApi } from '../../kit/index.ts';
import { BudgetForm } from './budget-form.tsx';
import { RESOURCE_LABELS } from './cells.tsx';
import './tenants.css';

function useBudget(team: string): TenantBudget | undefined {
  return useApi('listTenantBudgets').data?.items.find((budget) => budget.team === team);
}

export function Notice(): ReactNode {
  const { error, refetch } = useApi('listTenantBudgets');
  return error && <Failure error={error} retry={refetch} />;
}

export function Cell({ team }: { team: string }): ReactNode {
  const budget = useBudget(team);
  return budget && <Budget budget={budget} />;
}

export function Action({ team, name }: { team: string; name: string }): ReactNode {
  const budget = useBudget(team);
  return (
    budget && (
      <DialogButton small label="Budget" title={`Tenant budget of ${name}`}>
        <BudgetForm budget={budget} />
      </DialogButton>
    )
  );
}

/** The sum of the quotas of a team's tenants, against each cap. */
function Budget({ budget }: { budget: TenantBudget }): ReactNode {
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
