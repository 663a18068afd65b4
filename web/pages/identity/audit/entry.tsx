import { use, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { ConfigAction, ConfigChange, ConfigTarget, ConfigTargetType } from '../../../../generated/models.ts';
import { withoutBookkeeping } from '../../../../modules/identity/domain/audit.ts';
import {
  Badge,
  CloseDialog,
  clusterPath,
  Diff,
  Facts,
  format,
  policyPath,
  Time,
  withQuery,
  workloadPath,
  type Tone,
} from '../../../kit/index.ts';
import { valueAt, withValueAt } from '../../../kit/merge.ts';

const TONES: [RegExp, Tone][] = [
  [/(Deleted|Revoked)$/, 'bad'],
  [/(Paused|Preempted|Expiring)$/, 'warn'],
  [/(Created|Granted|Approved|Resumed)$/, 'good'],
];

const PAGES: Partial<Record<ConfigTargetType, (target: ConfigTarget) => string>> = {
  policy: ({ id }) => policyPath(id),
  cluster: ({ id }) => clusterPath(id),
  readiness: ({ id }) => clusterPath(id),
  settings: ({ id }) => `/admin/${encodeURIComponent(id)}`,
};

/** A redacted field that changed gets a row too, unless what is shown of it differs already. */
export function sidesOf(change: ConfigChange): { before: unknown; after: unknown } {
  const [before, after] = [change.before, change.after].map(withoutBookkeeping);
  if (!before || !after) return { before, after };
  const { redactedChanges = [], ...shown } = after as { redactedChanges?: string[]; [field: string]: unknown };
  // Older entries about datasources do not say which secret it was.
  const names = redactedChanges.length === 0 && change.after?.secretsChanged ? ['secrets'] : redactedChanges;
  const hidden = names
    .map((name) => name.split(/\.(.+)/, 2))
    .filter((path) => valueAt(before, path) === valueAt(shown, path));
  const marked = (side: object, text: string): object =>
    hidden.reduce((all, path) => withValueAt(all, path, text), side);
  return { before: marked(before, '(not shown)'), after: marked(shown, '(changed, not shown)') };
}

export function ActionBadge({ action }: { action: ConfigAction }): ReactNode {
  return <Badge tone={TONES.find(([ending]) => ending.test(action))?.[1] ?? 'info'}>{format.words(action)}</Badge>;
}

export function nameOf({ name, id }: ConfigTarget): string {
  return name || id;
}

/** A link where the target has a page of its own. */
export function Target({ change: { target, action } }: { change: ConfigChange }): ReactNode {
  const path = target.workloadId ? workloadPath(target.workloadId) : PAGES[target.type]?.(target);
  return path && !action.endsWith('Deleted') ? <Link to={path}>{nameOf(target)}</Link> : nameOf(target);
}

export function Entry({ change }: { change: ConfigChange }): ReactNode {
  const { time, actor, target, reason, version } = change;
  const close = use(CloseDialog);
  const role = [actor.role, actor.teams?.join(', ')].filter(Boolean).join(' of ');
  return (
    <>
      <Facts
        facts={{
          Time: <Time value={time} exact />,
          Who: [actor.name, role, actor.email !== actor.name && actor.email].filter(Boolean).join(' · '),
          Target: (
            <>
              <code>{target.id}</code>{' '}
              <Link to={withQuery('/admin/audit', { targetType: target.type, targetId: target.id })} onClick={close}>
                All its changes
              </Link>
            </>
          ),
          Cluster: target.cluster,
          Version: version,
          Reason: reason,
        }}
      />
      <Diff {...sidesOf(change)} />
    </>
  );
}
