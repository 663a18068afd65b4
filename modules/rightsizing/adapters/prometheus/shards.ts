// The sets of pods for which history is kept. Unlike a query's selection, they are the same from one run to the next.
import type { Labels } from '../../../../platform/adapters/prometheus/replies.ts';
import { prefixesOf, subject, type Selection, type Shard } from '../../../../platform/adapters/prometheus/selection.ts';
import { groupBy, unique } from '../../../../platform/domain/collections.ts';

export function shardKey({ namespace = '', podPrefix = '' }: Shard): string {
  return `${namespace}/${podPrefix}`;
}

export function wholeNamespaces({ namespaces }: Selection): Shard[] {
  return namespaces?.map((namespace) => ({ namespace })) ?? [{}];
}

/** Shards that do not overlap, with each group of names in one. */
export function shardsFor(groups: readonly { namespace: string; names: readonly string[] }[]): Shard[] {
  return [...groupBy(groups, ({ namespace }) => namespace)].flatMap(([namespace, own]) =>
    prefixesOf(own.map(({ names }) => names)).map((podPrefix) => ({ namespace, podPrefix })),
  );
}

/** At least the series of these shards. */
export function selectShards({ cluster }: Selection, shards: readonly Shard[]): Selection {
  const namespaces = unique(shards.flatMap(({ namespace }) => namespace ?? []));
  const podPrefixes = prefixesOf(shards.map(({ podPrefix = '' }) => [podPrefix]));
  return {
    cluster,
    namespaces: namespaces.length > 0 ? namespaces : undefined,
    podPrefixes: podPrefixes.includes('') ? undefined : podPrefixes,
  };
}

/** A series that belongs to none of the shards is under `undefined`. */
export function groupByShard<T extends { labels: Labels }>(
  series: readonly T[],
  shards: readonly Shard[],
): Map<Shard | undefined, T[]> {
  const byNamespace = groupBy(shards, ({ namespace }) => namespace);
  return groupBy(series, ({ labels }) =>
    (byNamespace.get(subject(labels, 'namespace')) ?? byNamespace.get(undefined))?.find(({ podPrefix = '' }) =>
      subject(labels, 'pod').startsWith(podPrefix),
    ),
  );
}
