import type { ReactNode } from 'react';
import type { NamespacedWorkloadRef, PolicySelector } from '../../../../generated/models.ts';
import { unique } from '../../../../platform/domain/collections.ts';
import { USUAL_KIND } from '../../../../platform/domain/kubernetes/kinds.ts';
import { CheckboxGroup, LabelsField, ListField, NumberField, TextField, type Binding } from '../../../kit/index.ts';
import { useClusterNames } from '../../shared/cluster-names.ts';
import { withValue, type Content } from './content.ts';
import { Rows } from './rows.tsx';

interface Props {
  draft: Content;
  set: (change: Partial<Content>) => void;
}

const BLANK_WORKLOAD: NamespacedWorkloadRef = { namespace: '', kind: USUAL_KIND, name: '' };

export function NameAndPriority({ draft, set }: Props): ReactNode {
  return (
    <div className="fields">
      <TextField
        label="Name"
        name="name"
        required
        codes={['already_exists', 'invalid_policy']}
        hint="Also that of its RightsizingPolicy in each cluster."
        value={draft.name}
        onChange={(name) => set({ name })}
      />
      <NumberField
        label="Priority"
        name="spec.priority"
        required
        hint="Of the policies that select a workload, only the highest counts."
        value={draft.spec.priority}
        onChange={(priority) => set({ spec: withValue(draft.spec, 'priority', priority) })}
      />
    </div>
  );
}

export function SelectorFields({ draft: { clusters, spec }, set }: Props): ReactNode {
  const registered = useClusterNames();
  const bind = <Key extends keyof PolicySelector>(key: Key): Binding<PolicySelector[Key]> => ({
    name: `spec.selector.${key}`,
    value: spec.selector?.[key],
    onChange: (value) =>
      set({ spec: withValue(spec, `selector.${key}`, Object.keys(value ?? {}).length > 0 ? value : undefined) }),
  });
  const workloads = bind('workloads');

  return (
    <details className="group" open>
      <summary>Selector</summary>
      <div className="stack">
        <p className="muted">Every criterion that is set must hold. One that is left empty matches everything.</p>
        <CheckboxGroup
          label="Clusters"
          name="clusters"
          codes={['unknown_cluster']}
          options={unique([...registered, ...clusters])}
          hint={clusters.length === 0 && 'All of them, and those that are added later.'}
          value={clusters}
          onChange={(chosen) => set({ clusters: chosen })}
        />
        <div className="fields">
          <ListField label="Namespaces" placeholder="shop, team-*" {...bind('namespaces')} />
          <ListField label="Except namespaces" {...bind('excludeNamespaces')} />
          <LabelsField label="Labels of the workload" placeholder="tier=web" {...bind('matchLabels')} />
        </div>
        <ListField
          label="Kinds"
          placeholder="Deployment, StrimziPodSet"
          hint="An operator's pods are changed only if its kind is named here or below."
          {...bind('kinds')}
        />
        <Rows
          label="Single workloads"
          hint="With any, only these match."
          rows={workloads.value ?? []}
          onChange={workloads.onChange}
          blanks={{ 'Add a workload': BLANK_WORKLOAD }}
          fields={(row, change, index) => {
            const bindPart = <Key extends keyof typeof row>(key: Key): Binding<(typeof row)[Key]> => ({
              name: `${workloads.name}.${index}.${key}`,
              value: row[key],
              onChange: (value) => change({ [key]: value }),
            });
            return (
              <>
                <TextField label="Namespace" required {...bindPart('namespace')} />
                <TextField label="Kind" required {...bindPart('kind')} />
                <TextField label="Workload" required {...bindPart('name')} />
              </>
            );
          }}
        />
      </div>
    </details>
  );
}
