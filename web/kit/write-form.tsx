import { useState, type ReactNode } from 'react';
import type { ClusterInfo } from '../../generated/models.ts';
import { listSome } from '../../platform/domain/text.ts';
import { hasCode } from '../api/client.ts';
import { useApi } from '../api/queries.ts';
import { useIsAdmin } from '../session/access.ts';
import { Checkbox } from './choices.tsx';
import { useDraft, type Binding } from './draft.ts';
import { TextField } from './fields.tsx';
import { FieldError } from './form-errors.ts';
import { Form, type FormProps } from './form.tsx';
import { Failure, Notice } from './states.tsx';

export interface Write {
  reason: string;
  version: number | string | undefined;
  /** Offered to an admin once the hub has refused for lack of readiness. */
  overrideReadiness: true | undefined;
}

interface Props extends FormProps<Write> {
  /** The clusters that the change reaches. If one is prod, its name must be typed. */
  clusters?: readonly string[] | 'all';
  /** The change lets an agent resize workloads, so a cluster that is not ready is pointed out beforehand. */
  automates?: boolean;
}

const BLANK = { reason: '', confirmation: '', overrideReadiness: false };

/** A form for a change that the audit log keeps. */
export function WriteForm({ clusters = [], automates, onSubmit, disabled, children, ...props }: Props): ReactNode {
  const { draft, bind, set } = useDraft(BLANK);
  const [wasGated, setGated] = useState(false);
  const fleet = useApi('listClusters');
  const isUnsure = clusters.length > 0 && !fleet.data;
  const reached = (fleet.data?.items ?? []).filter(({ name }) => clusters === 'all' || clusters.includes(name));
  const prod = reached.filter(({ environment }) => environment === 'prod').map(({ name }) => name);
  const unready = automates ? reached.filter(({ readiness }) => readiness?.state !== 'AutomationReady') : [];
  const phrase = prod.length > 1 ? `${prod.length} prod clusters` : prod[0];

  const write: FormProps['onSubmit'] = async ({ version }) => {
    if (phrase && draft.confirmation.trim() !== phrase) throw new FieldError('confirmation', `Type ${phrase} exactly.`);
    try {
      await onSubmit({ reason: draft.reason.trim(), version, overrideReadiness: draft.overrideReadiness || undefined });
    } catch (error) {
      if (hasCode(error, 'cluster_not_automation_ready')) setGated(true);
      throw error;
    }
    set(BLANK);
    setGated(false);
  };

  return (
    <Form {...props} disabled={disabled || isUnsure} onSubmit={write}>
      {children}
      <TextField label="Reason" required maxLength={1024} hint="The audit log keeps it." {...bind('reason')} />
      {isUnsure && fleet.error && <Failure error={fleet.error} retry={fleet.refetch} />}
      {phrase && (
        <div className="notice warn">
          <TextField
            label={`Type “${phrase}” to confirm`}
            required
            hint={`This reaches production: ${listSome(prod)}.`}
            {...bind('confirmation')}
          />
        </div>
      )}
      {(wasGated || unready.length > 0) && <Gate unready={unready} override={bind('overrideReadiness')} />}
    </Form>
  );
}

function Gate({ unready, override }: { unready: ClusterInfo[]; override: Binding<boolean> }): ReactNode {
  const isAdmin = useIsAdmin();
  const names = listSome(unready.map(({ name }) => name)) || 'a cluster';
  const why = unready.some(({ sample }) => sample) ? ' A sample cluster has no agent, so nothing will be applied.' : '';
  return (
    <Notice>
      <p>
        Not ready for automatic changes: {names}.{why} {!isAdmin && 'Only an admin can go ahead all the same.'}
      </p>
      {isAdmin && (
        <Checkbox label="Go ahead although the cluster is not ready" hint="The audit entry notes that." {...override} />
      )}
    </Notice>
  );
}
