// The steps towards a Ready tenant. Each can be repeated, and writes only what differs.
import { failed, provisioning, type TenantState } from '../domain/status.ts';
import { exposeApps } from './apps.ts';
import { observe, putToSleep, wake } from './control-plane.ts';
import { claimNamespace } from './namespace.ts';
import { keepOwned } from './owned.ts';
import { orHalt, type Pass } from './pass.ts';
import { keepRelease } from './release.ts';

export async function provision(pass: Pass): Promise<TenantState> {
  const step = <T>(reason: string, work: Promise<T>): Promise<T> => orHalt(work, (message) => failed(reason, message));
  if (!pass.tenant.status?.phase)
    await pass.report({ phase: 'Pending', reason: 'Pending', message: 'Creating the namespace.' });

  await step('NamespaceFailed', claimNamespace(pass));
  // Teardown relies on this note when it finds the namespace gone.
  if (!pass.tenant.status?.namespace) await pass.report(provisioning('Preparing the namespace.'));
  // The defaults come first, as a quota refuses pods without limits.
  await step('QuotaFailed', keepOwned(pass, 'LimitRange'));
  const quota = await step('QuotaFailed', keepOwned(pass, 'ResourceQuota'));
  await step('NetworkingFailed', keepOwned(pass, 'NetworkPolicy'));

  // Trouble with a Gateway must not keep a tenant awake. Helm waits, since an upgrade would start the control plane.
  const asleep = pass.tenant.spec.sleep && (await step('SleepFailed', putToSleep(pass)));
  await step('NetworkingFailed', keepOwned(pass, 'ReferenceGrant'));
  const route = await step('NetworkingFailed', keepOwned(pass, 'TLSRoute'));
  const certificate = await step('AppsNetworkingFailed', exposeApps(pass));
  if (asleep) return asleep;

  // A tenant whose upgrade fails wakes all the same, as it last ran.
  await step(
    'ProvisioningFailed',
    keepRelease(pass).finally(() => wake(pass)),
  );
  return step('ProvisioningFailed', observe(pass, { quota, route, certificate }));
}
