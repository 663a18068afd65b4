import type { ReactNode } from 'react';
import { amountsOf } from '../../../domain/tenants/budget.ts';
import { QUOTA_RESOURCES, type QuotaResource } from '../../../domain/tenants/quota.ts';
import type { TenantBudget, TenantResources } from '../../../generated/models.ts';
import { call, format, Meter, TextField, useDraft, WriteForm } from '../../kit/index.ts';

const RESOURCES: Record<QuotaResource, { label: string; example: string }> = {
  cpu: { label: 'CPU', example: '32' },
  memory: { label: 'Memory', example: '128Gi' },
  storage: { label: 'Storage', example: '500Gi' },
};

/** The sum of the quotas of a team's tenants, against each cap. */
export function Budget({ budget }: { budget: TenantBudget }): ReactNode {
  const { team, limits, used, tenants, uncapped } = budget;
  const [caps, sums] = [amountsOf(limits), amountsOf(used)];
  const capped = QUOTA_RESOURCES.filter((resource) => caps[resource] !== undefined);
  return (
    <>
      {capped.length === 0 && <span className="muted">No limit</span>}
      {capped.map((resource) => {
        const [{ label }, sum, cap] = [RESOURCES[resource], sums[resource] ?? 0, caps[resource] ?? 0];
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

export function BudgetForm({ budget: { team, limits, used } }: { budget: TenantBudget }): ReactNode {
  const { draft, set } = useDraft<TenantResources>(limits);
  return (
    <WriteForm
      submit="Save"
      done="The budget is saved."
      onSubmit={({ reason }) => call('setTenantBudget', { path: { teamId: team }, body: { limits: draft, reason } })}
    >
      <p>
        It caps the sum of the team's tenant quotas across all clusters. An empty field sets no limit. A limit below
        what is used changes no tenant, and stops their growth.
      </p>
      {QUOTA_RESOURCES.map((resource) => (
        <TextField
          key={resource}
          label={RESOURCES[resource].label}
          name={`limits.${resource}`}
          placeholder="No limit"
          hint={`Such as ${RESOURCES[resource].example}. Its tenants hold ${used[resource] ?? 0}.`}
          value={draft[resource]?.toString()}
          onChange={(text) => set({ [resource]: text.trim() || undefined })}
        />
      ))}
    </WriteForm>
  );
}
