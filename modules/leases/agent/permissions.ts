// What the leases controller must be allowed to do. Its tests run under deploy/agent/leases.yaml.
import { rule, type Needs } from '../../../platform/agent/needs.ts';
import { LAB_RESOURCES } from '../adapters/custom-resources.ts';
import { CA_CONFIG_MAP } from '../domain/cluster/objects.ts';
import { LEASE_GROUP } from '../domain/names.ts';

/** The name of its election Lease, its ConfigMap and its roles. */
export const OWN_NAME = 'allot-agent-leases';

const crds = Object.values(LAB_RESOURCES);

export const NEEDS: Needs = {
  crds,
  cluster: [],
  own: [rule('', ['configmaps'], ['create']), rule('', ['configmaps'], ['get', 'patch'], [OWN_NAME])],
  manifest: 'deploy/agent/leases.yaml',
};

export const NEEDS_IN_LAB: Needs = {
  crds: [],
  cluster: [],
  own: [
    rule(
      LEASE_GROUP,
      crds.map(({ plural }) => plural),
      ['list', 'watch', 'create', 'patch', 'delete'],
    ),
    rule(LEASE_GROUP, ['leases/status', 'exporters/status', 'clients/status'], ['patch']),
    rule('', ['secrets'], ['get', 'list', 'watch', 'create', 'patch']),
    rule('', ['configmaps'], ['list', 'watch', 'patch'], [CA_CONFIG_MAP.name]),
    rule('', ['configmaps', 'events'], ['create']),
  ],
  manifest: `a RoleBinding there to the ClusterRole ${OWN_NAME}, as deploy/agent/leases.yaml shows`,
};
