import type { ReactNode } from 'react';
import type { TenantBudget, TenantResourceName } from '../../../generated/models.ts';
import { QUOTA_RESOURCES } from '../../../modules/tenants/domain/quota.ts';
import {
  ACTIONS_COLUMN,
  Card,
  DialogButton,
  format,
  Loaded,
  Meter,
  Table,
  useApi,
  useCan,
  type Column,
} from '../../kit/index.ts';
import { BudgetForm } from './budget-form.tsx';
import { amountOf, formatAmount, RESOURCE_LABELS } from './cells.tsx';

const NEARLY_SPENT = 0.9;

export function Budgets(): ReactNode {
  const maySet = useCan()('setTenantBudget');
  const read = useApi('listTenantBudgets', {}, { everySeconds: 15 });
  const isOfNote = ({ tenants, limits }: TenantBudget): boolean => tenants > 0 || Object.keys(limits).length > 0;
  if (read.data && !read.data.items.some(isOfNote)) return null;
  return (
    <Card
      title="Budgets"
      description="The sum of each team’s quotas in all clusters, against the most that it may have."
    >
      <Loaded read={read}>
        {({ items }) => (
          <Table
            label="Budgets"
            rows={items.filter((budget) => maySet || isOfNote(budget))}
            rowKey={({ team }) => team}
            atFirst={20}
            columns={[
              { title: 'Team', cell: ({ team }) => <strong>{team}</strong> },
              { title: 'Tenants', align: 'right', cell: ({ tenants }) => format.number(tenants) },
              ...QUOTA_RESOURCES.map(spentColumn),
              maySet && {
                ...ACTIONS_COLUMN,
                cell: (budget) => (
                  <DialogButton small label="Set" title={`Set the budget of ${budget.team}`}>
                    <BudgetForm budget={budget} />
                  </DialogButton>
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

function spentColumn(resource: TenantResourceName): Column<TenantBudget> {
  return {
    title: RESOURCE_LABELS[resource],
    cell: (budget) => {
      const [used = 0, limit] = [amountOf(budget.used, resource), amountOf(budget.limits, resource)];
      const tone = used >= (limit ?? Infinity) * NEARLY_SPENT ? 'warn' : 'info';
      return (
        <div className="spent">
          {formatAmount(used, resource)}{' '}
          <span className="muted">{limit === undefined ? '· no limit' : `of ${formatAmount(limit, resource)}`}</span>
          {limit !== undefined && (
            <Meter share={used / limit} tone={tone} label={`${RESOURCE_LABELS[resource]} of ${budget.team}`} />
          )}
        </div>
      );
    },
  };
}
