// The running virtual cluster: stopping it, starting it, and finding out how it is.
import { serverIn } from '../../../platform/adapters/kubernetes/kubeconfig.ts';
import { PODS, SECRETS, type Resource } from '../../../platform/adapters/kubernetes/resources.ts';
import type { Pod } from '../../../platform/domain/kubernetes/objects.ts';
import { CONTROL_PLANES, EVENT_MESSAGES } from '../adapters/custom-resources.ts';
import { listRecords } from '../adapters/helm/records.ts';
import { KUBECONFIG_KEY, kubeconfigSecretOf, QUOTA_ANNOTATION, SYNCED_LABEL } from '../domain/names.ts';
import type { ControlPlane, OwnedObject } from '../domain/objects.ts';
import { isUp, kubeconfigObstacle, readyState, refusalOf, refusedState, startingState } from '../domain/readiness.ts';
import { lastDeployed } from '../domain/release.ts';
import { failed, provisioning, type TenantState } from '../domain/status.ts';
import type { Pass } from './pass.ts';

interface Found {
  resource: Resource<ControlPlane>;
  workload: ControlPlane;
}

export async function putToSleep(pass: Pass): Promise<TenantState> {
  const { term, release } = pass;
  const found = await findControlPlane(pass);
  if (found) await scale(pass, found, 0);
  // A running control plane would start the tenant's pods again, or take their end for final.
  if ((await controlPlanePods(pass)).length > 0)
    return provisioning('Waiting for the control plane to stop.', 'FallingAsleep');

  const synced = { namespace: release.namespace, labelSelector: `${SYNCED_LABEL}=${release.name}`, metadataOnly: true };
  for (const { metadata } of await term.client.list(PODS, synced)) {
    if (!metadata.deletionTimestamp) await term.client.delete(PODS, metadata, { uid: metadata.uid });
  }
  return {
    phase: 'Sleeping',
    reason: 'Sleeping',
    message: 'The virtual cluster is asleep. Set spec.sleep to false to wake it.',
  };
}

/** Gives the control plane the replicas of its release, after sleep or after someone has scaled it. */
export async function wake(pass: Pass): Promise<void> {
  const { term, release, memory } = pass;
  const record = lastDeployed(release.name, await listRecords(term.client, release));
  const found = record && (await findControlPlane(pass));
  if (!found) return;
  const rendered = await memory.rendered(term.client, record);
  const wanted = rendered.find(({ kind, name }) => kind === found.resource.kind && name === release.name);
  if (wanted) await scale(pass, found, wanted.replicas ?? 1);
}

export async function observe(
  pass: Pass,
  owned: Partial<Record<'quota' | 'route' | 'certificate', OwnedObject>>,
): Promise<TenantState> {
  const { term, tenant, release } = pass;
  const found = await findControlPlane(pass);
  if (!found)
    return failed(
      'ProvisioningFailed',
      `The release has no StatefulSet or Deployment named ${release.name}. Check that --tenant-chart is vCluster's chart.`,
    );
  if (!isUp(found.workload)) return diagnose(pass, found, owned.quota);

  const secret = await term.client.get(SECRETS, {
    namespace: release.namespace,
    name: kubeconfigSecretOf(release.name),
  });
  const encoded = secret?.data?.[KUBECONFIG_KEY];
  const kubeconfig = encoded ? { server: serverIn(Buffer.from(encoded, 'base64').toString()) } : undefined;
  return (
    kubeconfigObstacle(tenant, term.settings, kubeconfig) ?? readyState(tenant, term.settings, owned, term.clock())
  );
}

async function diagnose(
  pass: Pass,
  { resource, workload }: Found,
  quota: OwnedObject | undefined,
): Promise<TenantState> {
  const { client } = pass.term;
  const { namespace, uid = '', annotations } = workload.metadata;
  const pods = await controlPlanePods(pass);
  const events = await client.list(EVENT_MESSAGES, {
    namespace,
    fieldSelector: `involvedObject.uid=${uid},reason=FailedCreate`,
  });
  const refusal = refusalOf(workload, pods, events);
  if (refusal === undefined) return startingState(pods);

  // Kubernetes waits up to 17 minutes between tries, unless the workload changes. A new quota is worth one now.
  const enforced = JSON.stringify(quota?.status?.hard ?? {});
  if (annotations?.[QUOTA_ANNOTATION] !== enforced)
    await client.patch(resource, workload.metadata, {
      type: 'merge',
      body: { metadata: { annotations: { [QUOTA_ANNOTATION]: enforced } } },
    });
  return refusedState(refusal, pass.tenant.spec.resources);
}

async function findControlPlane({ term, release }: Pass): Promise<Found | undefined> {
  for (const resource of CONTROL_PLANES) {
    const workload = await term.client.get(resource, release);
    if (workload) return { resource, workload };
  }
  return undefined;
}

function controlPlanePods({ term, release: { namespace, name } }: Pass): Promise<Pod[]> {
  return term.client.list(PODS, { namespace, labelSelector: `app=vcluster,release=${name},!${SYNCED_LABEL}` });
}

async function scale({ term }: Pass, { resource, workload }: Found, replicas: number): Promise<void> {
  if ((workload.spec.replicas ?? 1) !== replicas)
    await term.client.patch(resource, workload.metadata, { type: 'merge', body: { spec: { replicas } } });
}
