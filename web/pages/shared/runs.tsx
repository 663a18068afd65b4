// The recommender's runs.
import type { ReactNode } from 'react';
import type { RecommenderRun } from '../../../generated/models.ts';
import { ActionButton, Badge, call, format, Time, useCan } from '../../kit/index.ts';

export function LastRun({ run }: { run: RecommenderRun | undefined }): ReactNode {
  if (!run) return <span className="muted">not yet</span>;
  const { finishedAt, succeeded, error, warnings } = run;
  return (
    <>
      {!succeeded && (
        <Badge tone="bad" title={error}>
          failed
        </Badge>
      )}
      {succeeded && warnings.length > 0 && (
        <Badge tone="warn" title={warnings.join('\n')}>
          {format.count(warnings.length, 'warning')}
        </Badge>
      )}{' '}
      <Time value={finishedAt} />
    </>
  );
}

/** Without a cluster, for all of them. */
export function RecomputeButton({ cluster, small }: { cluster?: string; small?: boolean }): ReactNode {
  return (
    useCan()('recompute') && (
      <ActionButton
        small={small}
        aria-label={cluster && `Recompute ${cluster}`}
        done={`A run of ${cluster ?? 'every cluster'} is queued.`}
        action={() => call('recompute', { query: { cluster } })}
      >
        {cluster ? 'Recompute' : 'Recompute all'}
      </ActionButton>
    )
  );
}
