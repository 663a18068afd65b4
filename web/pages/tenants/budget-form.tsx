import type { ReactNode } from 'react';
import { QUOTA_RESOURCES } from '../../../domain/tenants/quota.ts';
import type { TenantBudget, TenantResourceName, TenantResources } from '../../../generated/models.ts';
import { call, TextField, useDraft, WriteForm } from '../../kit/index.ts';
import { RESOURCE_LABELS } from './cells.tsx';

const EXAMPLES: Record<TenantResourceName, string> = { cpu: '32', memory: '128Gi', storage: '500Gi' };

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
          label={RESOURCE_LABELS[resource]}
          name={`limits.${resource}`}
          placeholder="No limit"
          hint={`Such as ${EXAMPLES[resource]}. Its tenants hold ${used[resource] ?? 0}.`}
          value={draft[resource]?.toString()}
          onChange={(text) => set({ [resource]: text.trim() || undefined })}
        />
      ))}
    </WriteForm>
  );
}
