// Made-up tenants, and what a tenant controller and a metrics store would say of them. Nothing runs behind them.
import type { ObservedTenant, TenantResources, TenantSpec, TenantStatus } from '../../../generated/models.ts';
import { sha256Of } from '../../../platform/adapters/digest.ts';
import { GIB } from '../../../platform/domain/quantity.ts';
import { noise, seedOf } from '../../../platform/domain/random.ts';
import { PodSeries, timeAt } from '../../../platform/domain/series.ts';
import { DAY, formatTime } from '../../../platform/domain/time.ts';
import type { NamespaceRequest, NamespaceUsage } from '../domain/advice.ts';
import { formatAmount } from '../domain/budget.ts';
import { namespaceOf } from '../domain/names.ts';
import { CONTROL_PLANE_NEEDS, tooSmall } from '../domain/quota.ts';
import type { StoredTenant } from '../domain/stored.ts';
import { formatKubeconfig } from './kubeconfig/self-contained.ts';

export const TENANT_HOST = 'sample-staging';

interface SampleTenant {
  name: string;
  spec: TenantSpec & { team: string };
  daysOld: number;
  daysLeft?: number;
  /** The most that its pods claim, in cores and GiB. */
  claims?: { cpu: number; memory: number; storage: number };
}

const quota = (cpu: number, memory: number, storage: number): TenantResources => ({
  cpu: `${cpu}`,
  memory: `${memory}Gi`,
  storage: `${storage}Gi`,
});

export const SAMPLE_TENANTS: SampleTenant[] = [
  {
    name: 'checkout-preview',
    spec: { displayName: 'Checkout previews', owner: 'ines', team: 'payments', resources: quota(8, 16, 50) },
    daysOld: 12,
    daysLeft: 2,
    claims: { cpu: 7.6, memory: 12, storage: 32 },
  },
  {
    name: 'feature-store',
    spec: { displayName: 'Feature store trial', owner: 'kofi', team: 'data', resources: quota(24, 96, 200) },
    daysOld: 26,
    daysLeft: 19,
    claims: { cpu: 7, memory: 30, storage: 140 },
  },
  {
    name: 'integration',
    spec: { owner: 'admin', team: 'platform', resources: quota(12, 32, 100), deletionProtection: true },
    daysOld: 30,
    claims: { cpu: 9, memory: 24, storage: 70 },
  },
  {
    name: 'load-test',
    spec: { owner: 'mei', team: 'commerce', resources: quota(16, 32, 40), sleep: true },
    daysOld: 9,
    daysLeft: 33,
  },
  { name: 'scratch', spec: { owner: 'mei', team: 'commerce', resources: quota(1, 2, 10) }, daysOld: 1, daysLeft: 6 },
];

export const SAMPLE_BUDGETS = { commerce: quota(32, 64, 200), data: quota(32, 128, 400) };

const NOTE = 'This is sample data: nothing runs behind it.';

/** The tenant as it would be in a cluster that does at once what the hub asks. */
export function observe({ name, uid, spec, createdAt }: Omit<StoredTenant, 'version'>): ObservedTenant {
  const status = { ...madeUpStatus(spec), namespace: namespaceOf(name, spec) };
  const kubeconfig = status.phase === 'Ready' ? kubeconfigOf(name) : undefined;
  const kubeconfigDigest = kubeconfig && sha256Of(kubeconfig);
  return { name, uid, fromHub: true, createdAt: formatTime(createdAt), spec, status, kubeconfig, kubeconfigDigest };
}

function madeUpStatus({ sleep, resources }: TenantSpec): TenantStatus {
  if (sleep) return { phase: 'Sleeping', message: `Its control plane and its pods are stopped. ${NOTE}` };
  const needs = tooSmall(resources).map((name) => `${name} ${formatAmount(CONTROL_PLANE_NEEDS[name], name)}`);
  if (needs.length === 0) return { phase: 'Ready', message: NOTE };
  return { phase: 'Failed', message: `The quota has no room for the control plane, which takes ${needs.join(', ')}.` };
}

/** No name under .invalid resolves, so `kubectl` sends nothing anywhere. */
function kubeconfigOf(name: string): string {
  return formatKubeconfig({
    cluster: { name, fields: { server: `https://${name}.sample.invalid` } },
    user: { name, fields: { token: 'generated-sample-data' } },
    context: { name, fields: {} },
  });
}

/** A tenant without `claims`, such as one that was added later, has no pods. */
export function namespaceUsage({ namespace, grid }: NamespaceRequest): NamespaceUsage {
  const { claims = { cpu: 0, memory: 0, storage: 0 } } =
    SAMPLE_TENANTS.find(({ name }) => namespaceOf(name, {}) === namespace) ?? {};
  const series = (signal: string, peak: number, swing: number): PodSeries => {
    const values = new PodSeries(grid);
    const seed = seedOf(`${namespace}/${signal}`);
    for (let index = 0; index < grid.length; index++) {
      const time = timeAt(grid, index);
      const lull = 0.4 * (1 + Math.sin((2 * Math.PI * time) / DAY)) + 0.2 * noise(seed, time / grid.step);
      values.add(index, peak * (1 - swing * lull));
    }
    return values;
  };
  return {
    used: { cpu: series('cpu', claims.cpu * 0.6, 0.7), memory: series('memory', claims.memory * GIB * 0.75, 0.25) },
    claimed: {
      cpu: series('claims', claims.cpu, 0.2),
      memory: series('claims', claims.memory * GIB, 0.2),
      storage: series('claims', claims.storage * GIB, 0),
    },
  };
}
