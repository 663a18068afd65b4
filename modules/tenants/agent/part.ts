import { rule } from '../../../platform/agent/needs.ts';
import type { Part, Runtime } from '../../../platform/agent/part.ts';
import { runReconcilers, type Reconcilers, type RunningControllers } from '../../../platform/agent/reconcilers.ts';
import { TENANTS } from '../adapters/custom-resources.ts';
import { openChart } from '../adapters/helm/chart.ts';
import { Helm } from '../adapters/helm/helm.ts';
import { TENANT_GROUP } from '../domain/names.ts';
import type { TenantsConfig } from '../domain/settings.ts';
import type { TenantTerm } from './pass.ts';
import { runTenantSync, type RunningSync } from './sync/index.ts';
import { reconcileTenant } from './tenants.ts';
import { TenantView } from './view.ts';

export const reconcilers = { reconcileTenant } satisfies Reconcilers<TenantTerm>;

/** Enough to tell that the manifest is applied. Any other refusal shows in the status of the tenant that meets it. */
const PERMISSIONS = [
  rule(TENANT_GROUP, ['tenants'], ['watch', 'patch']),
  rule(TENANT_GROUP, ['tenants/status'], ['patch']),
  rule('', ['namespaces'], ['create', 'delete']),
  rule('', ['secrets'], ['watch']),
];

export async function createPart(
  { config, client, namespace, hub, log, clock }: Runtime,
  settings: TenantsConfig,
): Promise<Part> {
  const view = new TenantView(client, log);
  const shared = {
    view,
    settings,
    chart: await openChart(settings.chart),
    helm: new Helm(settings.helm, config.kubernetes),
    reserved: [namespace, ...[settings.api, settings.apps].flatMap((exposure) => exposure?.gateway.namespace ?? [])],
    stuckAfter: settings.stuckAfter,
    interval: config.interval,
    clock,
  };

  let running: RunningControllers | undefined;
  let sync: RunningSync | undefined;
  return {
    lease: 'allot-agent-tenants',
    needs: { crds: [TENANTS], cluster: PERMISSIONS, manifest: 'deploy/tenants/rbac.yaml' },
    async follow(signal) {
      await view.start(signal);
      log.info({ tenants: view.tenants.list().length }, 'following the tenants');
    },
    async lead(leading) {
      const fenced = client.fence(leading);
      running = runReconcilers(reconcilers, { ...shared, client: fenced, leading }, leading, log);
      const { tenants, secrets } = view;
      const context = { client: fenced, tenants, secrets, allowAdminFields: settings.allowAdminFields, log };
      sync = hub && runTenantSync({ ...context, hub: hub.client, cluster: hub.cluster }, leading);
      await Promise.all([running.ended, sync?.ended]);
      running = undefined;
    },
    health: () => ({
      following: view.healthy,
      leader: running && { hubReachable: sync?.isHubReachable() ?? true, queueDepth: running.depth() },
    }),
  };
}
