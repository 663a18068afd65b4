import type { ReactNode } from 'react';
import type { Team, TeamInput } from '../../../../generated/models.ts';
import { call, LabelsField, ListField, TextField, useEdit, WriteForm, type Write } from '../../../kit/index.ts';

/** Adds a team, or edits the one given. */
export function TeamForm({ team, ownerLabel }: { team?: Team; ownerLabel: string }): ReactNode {
  const { id, displayName, description, namespaces, namespaceLabels, clusters, ownerValues } = team ?? {};
  const values: Omit<TeamInput, 'reason'> = {
    id,
    displayName,
    description,
    namespaces,
    namespaceLabels,
    clusters,
    ownerValues,
  };
  const edit = useEdit(values, team?.version);
  const { draft, bind } = edit;
  const save = ({ reason, version }: Write): Promise<unknown> => {
    const body = { ...draft, reason };
    return id ? call('updateTeam', { path: { teamId: id }, version, body }) : call('createTeam', { body });
  };
  return (
    <WriteForm
      submit={team ? 'Save' : 'Add the team'}
      done="The team is saved, and workloads are reassigned."
      edit={edit}
      onSubmit={save}
    >
      <div className="fields">
        <TextField
          label="Id"
          required
          disabled={team !== undefined}
          hint="It cannot be changed later."
          codes={['invalid_team_id', 'already_exists']}
          {...bind('id')}
        />
        <TextField label="Name" placeholder={draft.id} {...bind('displayName')} />
      </div>
      <TextField label="Description" {...bind('description')} />
      <ListField
        label="Other label values"
        hint={`It owns whatever has the label ${ownerLabel}=${draft.id || '<id>'}, or one of these values.`}
        {...bind('ownerValues')}
      />
      <h3>Workloads without that label</h3>
      <div className="fields">
        <ListField
          label="Namespaces"
          placeholder="payments, billing-*"
          hint="One must match."
          {...bind('namespaces')}
        />
        <ListField label="Clusters" placeholder="All" hint="Only there does the rule hold." {...bind('clusters')} />
      </div>
      <LabelsField label="Namespace labels" hint="The namespace must have them all." {...bind('namespaceLabels')} />
    </WriteForm>
  );
}
