import type { ReactNode } from 'react';
import { ConfigAction, ConfigTargetType } from '../../../../generated/models.ts';
import { ADMIN_TARGETS } from '../../../../modules/identity/domain/audit.ts';
import { Button, Filter, format, Search, useIsAdmin, useUrlState, type Input } from '../../../kit/index.ts';
import { ClusterFilter } from '../../shared/filters.tsx';

type Query = NonNullable<Input<'queryConfigAudit'>['query']>;

const PARAMETERS = ['targetType', 'action', 'cluster', 'actor', 'targetId', 'from', 'to'];
const KINDS = ConfigTargetType.toSorted();
const ADMIN_ACTIONS = /^(User|Token|Password)/;
const ACTIONS = ConfigAction.toSorted().map((value) => ({ value, label: format.words(value) }));

export function useAuditQuery(): Query {
  const url = useUrlState();
  return {
    targetType: url.allOf('targetType', ConfigTargetType),
    action: url.allOf('action', ConfigAction),
    cluster: url.get('cluster'),
    actor: url.get('actor'),
    targetId: url.get('targetId'),
    from: midnight(url.get('from')),
    to: midnight(url.get('to'), 1),
  };
}

export function AuditFilters(): ReactNode {
  const url = useUrlState();
  const { targetType, action, actor, targetId } = useAuditQuery();
  const isAdmin = useIsAdmin();
  const single = KINDS.filter((type) => isAdmin || !ADMIN_TARGETS.includes(type)).map((type) => [type]);
  // A link may ask for several kinds at once, which then make one more choice.
  const kinds = targetType && targetType.length > 1 ? [...single, targetType] : single;
  return (
    <div className="row audit-filters">
      <Filter
        label="Kind"
        all="All kinds"
        options={kinds.map((types) => ({ value: types.join(), label: types.map(format.words).join(', ') }))}
        value={targetType?.join()}
        onChange={(types) => url.set({ targetType: types?.split(',') })}
      />
      <Filter
        label="Action"
        all="All actions"
        options={ACTIONS.filter(({ value }) => isAdmin || !ADMIN_ACTIONS.test(value))}
        value={action?.[0]}
        onChange={(chosen) => url.set({ action: chosen })}
      />
      <ClusterFilter />
      <Search label="Who" value={actor} onChange={(name) => url.set({ actor: name })} />
      <Search label="Target id" value={targetId} onChange={(id) => url.set({ targetId: id })} />
      <span className="row">
        <DayFilter label="From" param="from" />
        <DayFilter label="To" param="to" />
      </span>
      {PARAMETERS.some(url.get) && (
        <Button
          variant="quiet"
          onClick={() => url.set(Object.fromEntries(PARAMETERS.map((name) => [name, undefined])))}
        >
          Clear
        </Button>
      )}
    </div>
  );
}

function DayFilter({ label, param }: { label: string; param: string }): ReactNode {
  const url = useUrlState();
  return (
    <span className="row">
      <span className="muted" aria-hidden>
        {label}
      </span>
      <Search type="date" label={label} value={url.get(param)} onChange={(day) => url.set({ [param]: day })} />
    </span>
  );
}

/** In the browser's time zone, as the times in the log are. A year that is still being typed counts as no day. */
function midnight(day = '', daysLater = 0): string | undefined {
  const date = new Date(`${day}T00:00`);
  if (!/^2\d{3}-\d\d-\d\d$/.test(day) || Number.isNaN(date.getTime())) return undefined;
  date.setDate(date.getDate() + daysLater);
  return date.toISOString();
}
