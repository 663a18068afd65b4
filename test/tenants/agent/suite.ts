import { CLUSTER_RBAC, CONTROL_PLANES, TENANTS } from '../../../modules/tenants/adapters/custom-resources.ts';
import { NAMESPACES } from '../../../platform/adapters/kubernetes/resources.ts';
import { eventually } from '../../support/programs.ts';
import { needsTenantLab, sharedTenantLab } from '../support/lab.ts';

export const [STATEFUL_SETS, DEPLOYMENTS] = CONTROL_PLANES;

export const homeOf = (tenant) => `kubespaces-tenant-${tenant}`;
export const inHomeOf = (tenant, name = tenant) => ({ namespace: homeOf(tenant), name });
export const overriding = (valuesOverrides) => ({ vcluster: { valuesOverrides } });
export const reasonOf = ({ status }) => status.conditions[0].reason;

/**
 * Inside a `describe`: the shared lab, with more helpers. Namespaces take seconds to go, so afterwards the tenants are
 * removed without waiting for their teardown.
 */
export function useLab() {
  const lab = {
    async ready(name, spec, metadata) {
      await lab.create(name, spec, metadata);
      return lab.until(name, 'Ready');
    },

    patch: (resource, name, body, subresource) =>
      lab.client.patch(resource, name, { type: 'merge', body, subresource }),

    runsFor: (tenant) => lab.helmRuns().filter((line) => line.split(' ')[1] === tenant),

    values: async (tenant) =>
      JSON.parse(await lab.helm('get', 'values', tenant, '-n', homeOf(tenant), '-o', 'json')) ?? {},

    /** The names of what is left of a tenant outside other people's namespaces. */
    async leftovers(tenant, namespace = homeOf(tenant)) {
      const found = await Promise.all([
        lab.client.get(NAMESPACES, { name: namespace }),
        ...CLUSTER_RBAC.map((resource) => lab.client.get(resource, { name: `vc-${tenant}-v-${namespace}` })),
      ]);
      return found.filter(Boolean).map(({ kind }) => kind);
    },

    async removeTenants() {
      await lab.stopAgents();
      for (const { metadata } of await lab.client.list(TENANTS)) {
        await lab.patch(TENANTS, metadata, { metadata: { finalizers: null }, spec: { deletionProtection: false } });
        await lab.delete(metadata.name);
      }
      await eventually(async () => (await lab.client.list(TENANTS)).length === 0);
    },
  };

  needsTenantLab();
  before(async () => Object.setPrototypeOf(lab, await sharedTenantLab()));
  after(() => lab.cluster && lab.removeTenants());
  return lab;
}

/** The message with which a request is refused. */
export function refusalOf(request) {
  return request.then(
    () => 'it was accepted',
    (error) => error.message,
  );
}
