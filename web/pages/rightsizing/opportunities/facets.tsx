import { useId, useState, type ReactNode } from 'react';
import type { FacetCount } from '../../../../generated/models.ts';
import { Button, Failure, format, toggled, useApi, useUrlState } from '../../../kit/index.ts';
import type { Filters } from './view.ts';

const FACETS = [
  { filter: 'cluster', counts: 'clusters', label: 'Cluster' },
  { filter: 'team', counts: 'teams', label: 'Team' },
  { filter: 'namespace', counts: 'namespaces', label: 'Namespace' },
  { filter: 'kind', counts: 'kinds', label: 'Kind' },
  { filter: 'mode', counts: 'modes', label: 'Mode' },
  { filter: 'exclusion', counts: 'exclusions', label: 'Exclusion' },
  { filter: 'riskFlag', counts: 'riskFlags', label: 'Risk' },
  { filter: 'gpu', counts: 'gpu', label: 'GPU' },
] as const;

/** A large fleet has thousands of namespaces. The rest is reached by typing. */
const MOST_SHOWN = 50;
const SEARCHABLE_FROM = 10;

export function Facets({ filters }: { filters: Filters }): ReactNode {
  const url = useUrlState();
  const { data, error, refetch } = useApi('getWorkloadFacets', { query: filters }, { keepPrevious: true });
  if (error) return <Failure error={error} retry={refetch} />;
  return FACETS.map(({ filter, counts, label }) => (
    <Facet
      key={filter}
      label={label}
      counts={data?.[counts] ?? []}
      chosen={filters[filter] ?? []}
      onChange={(values) => url.set({ [filter]: values })}
    />
  ));
}

interface Props {
  label: string;
  counts: FacetCount[];
  chosen: string[];
  onChange: (values: string[]) => void;
}

function Facet({ label, counts, chosen, onChange }: Props): ReactNode {
  const id = useId();
  const [search, setSearch] = useState('');
  // A chosen value that the other filters leave without workloads must stay, to be taken back.
  const emptied = chosen
    .filter((value) => !counts.some((one) => one.value === value))
    .map((value) => ({ value, count: 0 }));
  const found = [...emptied, ...counts].filter(({ value }) => value.toLowerCase().includes(search.toLowerCase()));
  const shown = found.filter(({ value }, index) => index < MOST_SHOWN || chosen.includes(value));

  const placeUnderButton = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
    const { left, bottom } = currentTarget.getBoundingClientRect();
    document.getElementById(id)?.style.setProperty('--left', `${left + scrollX}px`);
    document.getElementById(id)?.style.setProperty('--top', `${bottom + scrollY}px`);
  };

  return (
    <div className="facet" data-active={chosen.length > 0}>
      <Button popoverTarget={id} onClick={placeUnderButton}>
        {label}
        {chosen.length > 0 && `: ${chosen.length > 1 ? chosen.length : chosen.join()}`}
      </Button>
      <div id={id} popover="auto" role="group" aria-label={label}>
        {(counts.length >= SEARCHABLE_FROM || search) && (
          <input
            type="search"
            aria-label={`Find a ${label.toLowerCase()}`}
            placeholder="Find"
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
        )}
        {shown.map(({ value, count }) => (
          <label key={value} className="check">
            <input type="checkbox" checked={chosen.includes(value)} onChange={() => onChange(toggled(chosen, value))} />
            <span>{value}</span> <span className="muted push">{format.number(count)}</span>
          </label>
        ))}
        {shown.length === 0 && <p className="muted">None among these workloads.</p>}
        {found.length > shown.length && (
          <p className="sub">Type to find the other {format.number(found.length - shown.length)}.</p>
        )}
      </div>
    </div>
  );
}
