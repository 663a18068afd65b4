import { keepPreviousData, useInfiniteQuery, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { OperationId } from '../../generated/operations.ts';
import { cache, send, type AnyInput, type Arguments, type Output } from './client.ts';

interface ReadOptions {
  enabled?: boolean;
  /** Reads again this often, while the page is in view. */
  everySeconds?: number;
  /** While a new input loads, goes on showing the answer to the last one. For filters. */
  keepPrevious?: boolean;
  /** Asks when the component appears, and not again by itself. For a test whose result must be of this moment. */
  once?: boolean;
}

/** What `<Loaded>` needs to know of a read. */
export interface Read<Data> {
  data: Data | undefined;
  error: Error | null;
  refetch: () => unknown;
}

export interface Pages<Item> extends Read<Item[]> {
  hasMore: boolean;
  isLoadingMore: boolean;
  loadMore: () => void;
}

type ItemOf<Id extends OperationId> = Output<Id> extends { items: (infer Item)[] } ? Item : never;

const LARGEST_PAGE = 1000;

export function useApi<Id extends OperationId>(
  id: Id,
  ...[input, options = {}]: Arguments<Id, ReadOptions>
): UseQueryResult<Output<Id>> {
  return useQuery({
    queryKey: [id, input ?? {}],
    queryFn: ({ signal }) => send(id, input ?? {}, signal) as Promise<Output<Id>>,
    ...queryOptionsOf(options),
  });
}

/** For a list with `continue`. `data` holds the items of the pages read so far. */
export function usePages<Id extends OperationId>(
  id: Id,
  ...[given, options = {}]: Arguments<Id, ReadOptions>
): Pages<ItemOf<Id>> {
  const input: AnyInput = given ?? {};
  const read = useInfiniteQuery({
    queryKey: [id, input, 'pages'],
    initialPageParam: undefined as string | undefined,
    queryFn: async ({ signal, pageParam }) => {
      const page = await send(id, { ...input, query: { ...input.query, continue: pageParam } }, signal);
      return page as { items: ItemOf<Id>[]; continue?: string };
    },
    getNextPageParam: (page) => page.continue,
    ...queryOptionsOf(options),
  });
  return {
    data: read.data?.pages.flatMap((page) => page.items),
    error: read.error,
    refetch: read.refetch,
    hasMore: read.hasNextPage,
    isLoadingMore: read.isFetchingNextPage,
    loadMore: () => void read.fetchNextPage(),
  };
}

/** For a list with `continue` that a page needs whole, as to count it. */
export function useAllPages<Id extends OperationId>(
  id: Id,
  ...[given, options = {}]: Arguments<Id, ReadOptions>
): Read<ItemOf<Id>[]> {
  const input: AnyInput = given ?? {};
  return useQuery({
    queryKey: [id, input, 'all'],
    queryFn: async ({ signal }) => {
      const items: ItemOf<Id>[] = [];
      let next: string | undefined;
      do {
        const query = { limit: LARGEST_PAGE, ...input.query, continue: next };
        const page = (await send(id, { ...input, query }, signal)) as { items: ItemOf<Id>[]; continue?: string };
        items.push(...page.items);
        next = page.continue;
      } while (next);
      return items;
    },
    ...queryOptionsOf(options),
  });
}

/** Reads everything on the page again. Forms do so after each write. */
export function refresh(): Promise<void> {
  return cache.invalidateQueries();
}

function queryOptionsOf({ enabled, everySeconds, keepPrevious, once }: ReadOptions): {
  enabled?: boolean;
  refetchInterval?: number;
  placeholderData?: typeof keepPreviousData;
  staleTime?: 'static';
  gcTime?: number;
} {
  return {
    enabled,
    refetchInterval: everySeconds && everySeconds * 1000,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    ...(once && { staleTime: 'static', gcTime: 0 }),
  };
}
