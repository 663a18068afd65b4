import { handlers } from '../../../handlers/tenants/index.ts';
import { MINUTE } from '../../../platform/domain/time.ts';
import { moduleOf } from '../../../platform/hub/module.ts';
import { place } from '../../../platform/hub/secrets.ts';
import { fleet } from '../../fleet/hub/module.ts';
import { identity } from '../../identity/hub/module.ts';
import { EXPIRY_JOB } from './changing.ts';
import type { TenantsHub } from './context.ts';
import { releaseClusterFromTenants, releaseTeamFromTenants } from './departures.ts';
import { enforceExpiry, pruneTenantHistory } from './expiry.ts';
import { tenantFlags } from './flags.ts';
import { tenantFamilies } from './gauges.ts';
import { kubeconfigContext } from './kubeconfig.ts';
import { addSampleTenants, playTenantController } from './sample.ts';

export const tenants = moduleOf<TenantsHub>()({
  needs: { identity, fleet },
  flags: [tenantFlags],
  create(hub) {
    hub.identity.extensions.add({ onTeamDeleted: releaseTeamFromTenants });
    hub.fleet.extensions.add({
      async beforeClusterDeleted(tx, cluster, { keepTenants = false }) {
        const names = await releaseClusterFromTenants(tx, cluster, keepTenants);
        return names.length > 0 ? { tenantsLeftRunning: names } : {};
      },
    });
    return hub;
  },
  handlers,
  jobs: (hub) => [
    { name: EXPIRY_JOB, every: MINUTE, run: async () => ({ dueIn: await enforceExpiry(hub) }) },
    ...(hub.sample
      ? [{ name: 'sample-agent', every: 1, onEveryReplica: true, run: () => playTenantController(hub) }]
      : []),
  ],
  gauges: { tenants: tenantFamilies },
  retention: ({ db, auditRetention }, stopping) => pruneTenantHistory(db, auditRetention, stopping),
  sealed: [place('tenants', 'kubeconfig', { cluster: 'cluster', name: 'name', uid: 'uid' }, kubeconfigContext)],
  addSample: addSampleTenants,
});
