import type { ReactNode } from 'react';
import type { Automation, ClusterInfo } from '../../../../generated/models.ts';
import {
  call,
  DateTimeField,
  DialogButton,
  useCan,
  useDraft,
  useEdit,
  useIsAdmin,
  WriteForm,
  type Write,
} from '../../../kit/index.ts';

interface Props {
  /** Without one, the whole fleet. */
  cluster?: Pick<ClusterInfo, 'name' | 'environment'>;
  automation: Automation;
  small?: boolean;
}

/** Pauses or resumes, for those who may. */
export function PauseButton({ cluster, automation, small }: Props): ReactNode {
  const [can, isAdmin] = [useCan(), useIsAdmin()];
  const needsAdmin = automation.paused && (!cluster || cluster.environment === 'prod');
  if (!can(cluster ? 'setClusterAutomation' : 'setFleetAutomation') || (needsAdmin && !isAdmin)) return null;
  const verb = automation.paused ? 'Resume' : 'Pause';
  return (
    <DialogButton
      small={small}
      label={cluster ? verb : `${verb} the fleet`}
      title={`${verb} ${cluster?.name ?? 'the fleet'}`}
    >
      <PauseForm cluster={cluster} automation={automation} />
    </DialogButton>
  );
}

function PauseForm({ cluster, automation }: Props): ReactNode {
  const { draft, bind } = useDraft<{ paused: boolean; resumeAt?: string }>({ paused: !automation.paused });
  // A pause replaces another as a whole, so there is nothing to merge.
  const edit = useEdit({}, automation.version, { shown: { paused: automation.paused, resumeAt: automation.resumeAt } });
  const save = ({ reason, version }: Write): Promise<unknown> => {
    const input = { version, body: { ...draft, reason } };
    return cluster
      ? call('setClusterAutomation', { ...input, path: { cluster: cluster.name } })
      : call('setFleetAutomation', input);
  };
  return (
    <WriteForm
      submit={draft.paused ? 'Pause' : 'Resume'}
      done={`Automation is ${draft.paused ? 'paused' : 'resumed'} from each agent's next pull.`}
      clusters={cluster ? [cluster.name] : 'all'}
      edit={edit}
      onSubmit={save}
    >
      {draft.paused ? (
        <>
          <p>Agents start no new change. They still roll back one that does harm.</p>
          <DateTimeField
            label="Resume at"
            hint="Leave it empty to pause until someone resumes."
            {...bind('resumeAt')}
          />
        </>
      ) : (
        <p>Agents apply again what policies and approvals allow.</p>
      )}
    </WriteForm>
  );
}
