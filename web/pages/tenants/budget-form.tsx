import type { ReactNode } from 'react';
import type { TenantBudget, TenantResourceName, TenantResources } from '../../../generated/models.ts';
import { QUOTA_RESOURCES } from '../../../modules/tenants/domain/quota.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { call, TextField, useEdit, WriteForm, type Write } from '../../kit/index.ts';
import { RESOURCE_LABELS } from './cells.tsx';

const EXAMPLES: Record<TenantResourceName, string> = { cpu: '32', memory: '128Gi', storage: '500Gi' };

/** The hub keeps no version of a budget, so the form compares the limits themselves. */
function versionOf(limits: TenantResources = {}): string {
  return QUOTA_RESOURCES.map((resource) => limits[resource]).join();
}

export function BudgetForm({ budget: { team, limits, used } }: { budget: TenantBudget }): ReactNode {
  const edit = useEdit(limits, versionOf(limits));
  const { draft, set } = edit;
  const save = async ({ reason, version }: Write): Promise<void> => {
    const stored = (await call('listTenantBudgets')).items.find((one) => one.team === team);
    if (versionOf(stored?.limits) !== version) throw new Problem(412, 'version_conflict', 'The budget has changed.');
    await call('setTenantBudget', { path: { teamId: team }, body: { limits: draft, reason } });
  };
  return (
    <WriteForm submit="Save" done="The budget is saved." edit={edit} onSubmit={save}>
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
