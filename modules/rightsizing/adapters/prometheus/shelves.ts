// The sets of pods for which history is kept. Unlike a query's selection, they are the same from one run to the next.
import { groupBy, unique } from '../../../../platform/domain/collections.ts';
import type { Labels } from '../../../../platform/adapters/prometheus/replies.ts';
import { prefixesOf, subject, type Selection, type Shelf } from '../../../../platform/adapters/prometheus/selection.ts';

export function shelfKey({ namespace = '', podPrefix = '' }: Shelf): string {
  return `${namespace}/${podPrefix}`;
}

export function wholeNamespaces({ namespaces }: Selection): Shelf[] {
  return namespaces?.map((namespace) => ({ namespace })) ?? [{}];
}

/** Shelves that do not overlap, with each group of names on one. */
export function shelvesFor(groups: readonly { namespace: string; names: readonly string[] }[]): Shelf[] {
  return [...groupBy(groups, ({ namespace }) => namespace)].flatMap(([namespace, own]) =>
    prefixesOf(own.map(({ names }) => names)).map((podPrefix) => ({ namespace, podPrefix })),
  );
}

/** At least the series of these shelves. */
export function selectShelves({ cluster }: Selection, shelves: readonly Shelf[]): Selection {
  const namespaces = unique(shelves.flatMap(({ namespace }) => namespace ?? []));
  const podPrefixes = prefixesOf(shelves.map(({ podPrefix = '' }) => [podPrefix]));
  return {
    cluster,
    namespaces: namespaces.length > 0 ? namespaces : undefined,
    podPrefixes: podPrefixes.includes('') ? undefined : podPrefixes,
  };
}

/** A series that belongs on none of the shelves is under `undefined`. */
export function sortOntoShelves<T extends { labels: Labels }>(
  series: readonly T[],
  shelves: readonly Shelf[],
): Map<Shelf | undefined, T[]> {
  const byNamespace = groupBy(shelves, ({ namespace }) => namespace);
  return groupBy(series, ({ labels }) =>
    (byNamespace.get(subject(labels, 'namespace')) ?? byNamespace.get(undefined))?.find(({ podPrefix = '' }) =>
      subject(labels, 'pod').startsWith(podPrefix),
    ),
  );
}
