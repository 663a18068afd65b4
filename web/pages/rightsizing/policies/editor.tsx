import type { ReactNode } from 'react';
import type { AdminPolicy, HubPolicyType } from '../../../../generated/models.ts';
import { newlyAutoPatched } from '../../../../modules/fleet/domain/readiness/gate.ts';
import { Problem } from '../../../../platform/domain/problem.ts';
import {
  Button,
  call,
  changesBetween,
  Card,
  Diff,
  hasCode,
  refresh,
  TextField,
  useEdit,
  WriteForm,
  type Write,
} from '../../../kit/index.ts';
import { useClusterNames } from '../../shared/cluster-names.ts';
import { editablePart, reachOf, type Content } from './content.ts';
import { Impact, upsertOf } from './impact.tsx';
import { useInherited } from './inherited.ts';
import { NameAndPriority, SelectorFields } from './selector-fields.tsx';
import { SpecFields } from './spec-fields.tsx';

interface Props {
  type: HubPolicyType;
  /** Without one, saving creates it. */
  stored?: AdminPolicy;
  /** What the form holds until it is edited. */
  start: Content;
  /** Leaves the page. */
  onCreated?: (policy: AdminPolicy) => unknown;
}

/** For a policy or a set of defaults, beside what saving it would do. */
export function Editor({ type, stored, start, onCreated }: Props): ReactNode {
  const { id, version } = stored ?? {};
  const edit = useEdit(editablePart(type, start), version, { follows: true });
  const { set, discard } = edit;
  const draft = editablePart(type, edit.draft);
  const inherited = useInherited(type, draft.clusters);
  const registered = useClusterNames();
  const isPolicy = type === 'policy';
  const isNew = isPolicy && !stored;
  const hasChanges = changesBetween(edit.loaded, draft).length > 0;
  const canSave = isNew || hasChanges;
  const isChanged = !isNew && hasChanges;

  const save = async (write: Write): Promise<void> => {
    const saved = await store(type, draft, stored, write);
    if (onCreated) await onCreated(saved);
    await refresh();
    discard();
  };

  return (
    <div className="columns editor">
      <Card>
        <WriteForm
          submit={isNew ? 'Create the policy' : 'Save'}
          done="Saved. It holds on the hub now, and agents follow it from their next pull."
          clusters={reachOf(stored, draft)}
          automates={newlyAutoPatched(stored, draft, registered).length > 0}
          edit={edit}
          refreshes={false}
          disabled={!canSave}
          actions={isChanged && <Button onClick={discard}>Discard the changes</Button>}
          onSubmit={save}
        >
          {isPolicy && <NameAndPriority draft={draft} set={set} />}
          <TextField
            label="Description"
            name="description"
            value={draft.description}
            onChange={(description) => set({ description })}
          />
          {isPolicy && <SelectorFields draft={draft} set={set} />}
          <SpecFields spec={draft.spec} onChange={(spec) => set({ spec })} inherited={inherited} />
        </WriteForm>
      </Card>
      <div className="stack">
        <Card title="Impact" description="Whose mode would change. Other fields do not count here.">
          {canSave ? (
            <Impact change={upsertOf({ type }, draft, id)} />
          ) : (
            <p className="muted">Change a field to see what saving would do.</p>
          )}
        </Card>
        {isChanged && (
          <Card title="Unsaved changes">
            <Diff label="Unsaved changes" before={edit.loaded} after={draft} />
          </Card>
        )}
      </div>
    </div>
  );
}

async function store(
  type: HubPolicyType,
  content: Content,
  stored: AdminPolicy | undefined,
  { version, ...write }: Write,
): Promise<AdminPolicy> {
  const body = { ...content, ...write, type, name: type === 'policy' ? content.name : undefined };
  if (stored) return call('updatePolicy', { path: { policyId: stored.id }, version, body });
  try {
    return await call('createPolicy', { body });
  } catch (error) {
    // There is only one set of defaults, so someone else has saved the same one first.
    if (type !== 'policy' && hasCode(error, 'already_exists')) throw new Problem(409, 'version_conflict', 'It exists.');
    throw error;
  }
}
