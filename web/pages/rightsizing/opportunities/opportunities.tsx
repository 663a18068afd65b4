import './opportunities.css';
import type { ReactNode } from 'react';
import { Button, Page, Search, useUrlState } from '../../../kit/index.ts';
import { ExportButton } from './export-button.tsx';
import { Facets } from './facets.tsx';
import { Ranking } from './ranking.tsx';
import { filtersOf, sortingOf } from './view.ts';

export default function Opportunities(): ReactNode {
  const url = useUrlState();
  const [filters, sorting] = [filtersOf(url), sortingOf(url)];
  const isFiltered = Object.values<unknown>(filters).some((value) => value !== undefined);
  const clear = (): void => url.set(Object.fromEntries(Object.keys(filters).map((name) => [name, undefined])));
  return (
    <Page
      title="Opportunities"
      description="Every workload, by what its recommendation would save."
      actions={<ExportButton query={{ ...filters, ...sorting }} />}
    >
      <div className="row">
        <Search label="Search names and namespaces" value={filters.q} onChange={(q) => url.set({ q })} />
        <Facets filters={filters} />
        <Search
          type="number"
          label="Least $ a month"
          value={url.get('minSavings')}
          onChange={(minSavings) => url.set({ minSavings })}
        />
        {isFiltered && (
          <Button variant="quiet" onClick={clear}>
            Clear filters
          </Button>
        )}
      </div>
      <Ranking filters={filters} sorting={sorting} isFiltered={isFiltered} />
    </Page>
  );
}
