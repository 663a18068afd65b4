import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { clusterPath, Loaded, Page, policyPath, Time, useCan, withQuery } from '../../../kit/index.ts';
import { Editor } from './editor.tsx';
import { useDefaults } from './inherited.ts';
import { Rules } from './rules.tsx';

export default function GlobalDefaults(): ReactNode {
  const ofClusters = useDefaults().data?.items.flatMap(({ clusters }) => clusters) ?? [];
  const description = (
    <>
      What holds wherever nothing else sets a field.
      {ofClusters.map((cluster, index) => (
        <span key={cluster}>
          {index === 0 ? ' Clusters with their own: ' : ', '}
          <Link to={withQuery(clusterPath(cluster), { tab: 'defaults' })}>{cluster}</Link>
        </span>
      ))}
    </>
  );
  return (
    <Page title="Defaults" description={description}>
      <Defaults />
    </Page>
  );
}

/** Of one cluster, or without one of the fleet. */
export function Defaults({ cluster }: { cluster?: string }): ReactNode {
  const can = useCan();
  const type = cluster ? 'cluster-default' : 'global-default';
  const clusters = cluster ? [cluster] : [];
  return (
    <Loaded read={useDefaults()}>
      {({ items }) => {
        const stored = items.find((one) => one.clusters[0] === cluster);
        const start = stored ?? { name: '', clusters, spec: {} };
        return (
          <>
            {can('updatePolicy') ? (
              <Editor key={cluster} type={type} stored={stored} start={start} />
            ) : (
              <Rules type={type} content={start} />
            )}
            {stored && (
              <p className="muted">
                Saved by {stored.updatedBy.name}, <Time value={stored.updatedAt} />.{' '}
                <Link to={withQuery(policyPath(stored.id), { tab: 'versions' })}>See the versions</Link>
              </p>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
