import type { ReactNode } from 'react';
import { alignDown, DAY, formatTime, HOUR } from '../../../platform/domain/time.ts';
import { Filter, useApi, useNow, useUrlState } from '../../kit/index.ts';
import { useClusterNames } from './cluster-names.ts';

export function ClusterFilter(): ReactNode {
  const url = useUrlState();
  const names = useClusterNames();
  return (
    <Filter
      label="Cluster"
      all="All clusters"
      options={names}
      value={url.get('cluster')}
      onChange={(cluster) => url.set({ cluster })}
    />
  );
}

export function TeamFilter(): ReactNode {
  const url = useUrlState();
  const teams = useApi('getSummary').data?.teams;
  const options = teams?.map(({ team, displayName }) => ({ value: team, label: displayName }));
  return (
    options && (
      <Filter
        label="Team"
        all="All teams"
        options={options}
        value={url.get('team')}
        onChange={(team) => url.set({ team })}
      />
    )
  );
}

/** The start of the last so many days. It moves once an hour, so that it can be part of a read's key. */
export function useDaysAgo(days: number): string {
  return formatTime(alignDown(useNow(), HOUR) - days * DAY);
}
