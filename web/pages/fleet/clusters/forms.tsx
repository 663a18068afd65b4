// Changes to a registered cluster.
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { ClusterAdmin, MetricsBinding } from '../../../../generated/models.ts';
import { SAMPLE_DATASOURCE } from '../../../../modules/fleet/domain/binding.ts';
import { cache } from '../../../api/client.ts';
import { call, Checkbox, hasCode, useDraft, useEdit, WriteForm, type Write } from '../../../kit/index.ts';
import { BindingFields, tidyBinding } from './binding-fields.tsx';
import { IdentityFields, type Identity } from './identity-fields.tsx';

interface Props {
  cluster: ClusterAdmin;
}

export function EditForm({ cluster }: Props): ReactNode {
  const { name, description, environment, policySource, owner, provider, region, metrics } = cluster;
  const values: Identity & { metrics: MetricsBinding } = {
    description,
    environment,
    policySource,
    owner,
    provider,
    region,
    metrics,
  };
  const edit = useEdit(values, cluster.version);
  const { draft, changes, bind, set } = edit;
  const body = { ...changes, metrics: changes.metrics && tidyBinding(name, changes.metrics) };
  return (
    <WriteForm
      submit="Save"
      done="The cluster is saved."
      clusters={[name]}
      edit={edit}
      onSubmit={({ reason, version }) =>
        call('updateCluster', { path: { cluster: name }, version, body: { ...body, reason } })
      }
    >
      <IdentityFields bind={bind} />
      {cluster.metrics.datasourceId !== SAMPLE_DATASOURCE && (
        <BindingFields cluster={name} value={draft.metrics} onChange={(binding) => set({ metrics: binding })} />
      )}
    </WriteForm>
  );
}

export function RemovalForm({ cluster }: Props): ReactNode {
  const navigate = useNavigate();
  const { draft, bind, set } = useDraft({ hasTenants: false, keepTenants: false });
  const remove = async ({ reason, version }: Write): Promise<void> => {
    const input = { path: { cluster: cluster.name }, query: { keepTenants: draft.keepTenants }, version };
    try {
      await call('deleteCluster', { ...input, body: { reason } });
    } catch (error) {
      if (hasCode(error, 'has_tenants')) set({ hasTenants: true });
      throw error;
    }
    // Reading everything again now would ask for the cluster that is gone.
    await cache.invalidateQueries({ refetchType: 'none' });
    await cache.refetchQueries({ queryKey: ['listClusters'] });
    await navigate('/clusters', { replace: true });
  };
  return (
    <WriteForm
      submit="Remove"
      variant="danger"
      done={`${cluster.name} is removed.`}
      refreshes={false}
      clusters={[cluster.name]}
      version={cluster.version}
      onSubmit={remove}
    >
      <p>
        Its tokens are revoked, and its workloads leave every list and total. Nothing in the cluster itself is undone or
        uninstalled. Its history and policies are kept, and hold again if the name is registered anew.
      </p>
      {draft.hasTenants && <Checkbox label="Leave its tenants running in the cluster" {...bind('keepTenants')} />}
    </WriteForm>
  );
}

export function EpochForm({ cluster: { name } }: Props): ReactNode {
  return (
    <WriteForm
      submit="Let it go on"
      done="The agent goes on from its next pull."
      clusters={[name]}
      onSubmit={({ reason }) => call('confirmClusterEpoch', { path: { cluster: name }, body: { reason } })}
    >
      <p>
        Check this cluster's policies, pauses and tenants first. The agent will remove the hub's policies that this
        database lacks.
      </p>
    </WriteForm>
  );
}
