import { useApi } from '../../kit/index.ts';

/** Empty until they are read. */
export function useClusterNames(): string[] {
  return useApi('listClusters').data?.items.map(({ name }) => name) ?? [];
}
