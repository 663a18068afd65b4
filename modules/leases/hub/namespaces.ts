import { holdCluster } from '../../../db/fleet/clusters.ts';
import * as namespaces from '../../../db/leases/namespaces.ts';
import type { LeaseNamespace, LeaseNamespaceInput } from '../../../generated/models.ts';
import type { Caller } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { requireVersion } from '../../../platform/domain/versions.ts';
import { recordChange } from '../../identity/hub/audited.ts';
import { namespaceView } from '../domain/object-views.ts';
import { durationOf } from '../domain/request.ts';
import type { LeasesHub } from './context.ts';
import { LABS_TOPIC } from './labs.ts';
import { requireTeam } from './objects.ts';

interface Target {
  namespace: string;
  ifMatch?: string;
}

export async function putNamespace(
  hub: LeasesHub,
  caller: Caller,
  { namespace, ifMatch }: Target,
  { spec, reason }: LeaseNamespaceInput,
): Promise<LeaseNamespace> {
  const { team, cluster } = spec;
  const [maxWait, idleTimeout] = [spec.maxWait, spec.idleTimeout].map((text) =>
    text === undefined ? undefined : Math.ceil(durationOf(text)),
  );
  if (maxWait === 0) throw new Problem(400, 'invalid_spec', 'spec.maxWait must be more than zero.');

  const request = { namespace, actor: caller.actor, reason, creates: true };
  const { view } = await hub.labs.change(request, async ({ tx, draft, now, isNew }) => {
    const { version } = draft.namespace;
    if (ifMatch !== undefined) requireVersion(ifMatch, isNew ? 0 : version);
    await requireTeam(tx, team);
    if (cluster !== undefined && !(await holdCluster(tx, caller.scope, cluster))) {
      throw new Problem(400, 'unknown_cluster', `No cluster is registered as ${cluster}. Register it first.`);
    }
    draft.namespace = {
      name: namespace,
      version: isNew ? version : version + 1,
      updatedAt: now,
      team,
      cluster,
      maxWait,
      idleTimeout,
    };
  });
  return namespaceView(view.lab.namespace);
}

export async function deleteNamespace(
  hub: LeasesHub,
  { actor }: Caller,
  { namespace, ifMatch }: Target,
): Promise<void> {
  await hub.labs.change({ namespace }, async ({ tx, draft }) => {
    const { team, cluster, version } = draft.namespace;
    if (ifMatch !== undefined) requireVersion(ifMatch, version);
    if (draft.clients.size + draft.exporters.size + draft.policies.size > 0) {
      throw new Problem(
        409,
        'namespace_not_empty',
        `Delete the exporters, clients and access policies in ${namespace} first.`,
      );
    }
    await namespaces.deleteNamespace(tx, namespace);
    const target = { type: 'lease-namespace', id: namespace, cluster } as const;
    const before = namespaceView(draft.namespace);
    await recordChange(hub.identity, tx, {
      actor,
      action: 'LeaseNamespaceDeleted',
      target,
      team,
      before,
      reason: 'Deleted the namespace.',
    });
  });
  hub.hints.send(LABS_TOPIC, namespace);
}
