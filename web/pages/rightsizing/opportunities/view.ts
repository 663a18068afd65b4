// The view of the list, which the URL holds under the API's own parameter names.
import { Exclusion, GPUFilter, Mode, RiskFlag } from '../../../../generated/models.ts';
import { unlessEmpty } from '../../../../platform/domain/collections.ts';
import { parseKind } from '../../../../platform/domain/kubernetes/kinds.ts';
import type { Input, UrlState } from '../../../kit/index.ts';

export type Filters = NonNullable<Input<'getWorkloadFacets'>['query']>;
export type Sorting = Required<Pick<NonNullable<Input<'listWorkloads'>['query']>, 'sort' | 'order'>>;

export function filtersOf(url: UrlState): Filters {
  const minSavings = Number(url.get('minSavings'));
  return {
    q: url.get('q'),
    minSavings: Number.isFinite(minSavings) ? minSavings : undefined,
    cluster: url.all('cluster'),
    team: url.all('team'),
    namespace: url.all('namespace'),
    kind: unlessEmpty((url.all('kind') ?? []).flatMap((text) => parseKind(text) ?? [])),
    mode: url.allOf('mode', Mode),
    exclusion: url.allOf('exclusion', Exclusion),
    riskFlag: url.allOf('riskFlag', RiskFlag),
    gpu: url.allOf('gpu', GPUFilter),
  };
}

export function sortingOf(url: UrlState): Sorting {
  const sort = url.oneOf('sort', ['savings', 'confidence', 'name']) ?? 'savings';
  return { sort, order: url.oneOf('order', ['asc', 'desc']) ?? (sort === 'name' ? 'asc' : 'desc') };
}
