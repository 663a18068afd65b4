// Changes to a registered cluster.
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { ClusterAdmin } from '../../../generated/models.ts';
import { cache } from '../../api/client.ts';
import { changesBetween } from '../../kit/changes.ts';
import { call, Checkbox, hasCode, useDraft, WriteForm, type Write } from '../../kit/index.ts';
import { BindingFields, tidyBinding } from './binding-fields.tsx';
import { IdentityFields, type Identity } from './identity-fields.tsx';

interface Props {
  cluster: ClusterAdmin;
}

export function EditForm({ cluster }: Props): ReactNode {
  const { name, description, environment, policySource, owner, provider, region, sample } = cluster;
  const { draft, bind } = useDraft<Identity>({ description, environment, policySource, owner, provider, region });
  const [binding, setBinding] = useState(cluster.metrics);
  const metrics = tidyBinding(name, binding);
  // A new binding discards the results of the checks, so one that is unchanged is not sent.
  const isRebound = changesBetween(tidyBinding(name, cluster.metrics), metrics).length > 0;
  const body = { ...draft, metrics: isRebound ? metrics : undefined };
  return (
    <WriteForm
      submit="Save"
      done={isRebound ? 'Saved. The cluster is checked and sized again.' : 'Saved.'}
      clusters={[name]}
      version={cluster.version}
      onSubmit={({ reason, version }) =>
        call('updateCluster', { path: { cluster: name }, version, body: { ...body, reason } })
      }
    >
      <IdentityFields bind={bind} />
      {!sample && <BindingFields cluster={name} value={binding} onChange={setBinding} />}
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
