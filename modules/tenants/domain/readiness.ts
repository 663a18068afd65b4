// Whether a virtual cluster can be used, and if not, why.
import { maxBy } from '../../../platform/domain/collections.ts';
import { valueAt } from '../../../platform/domain/json-data.ts';
import type { Condition, Pod } from '../../../platform/domain/kubernetes/objects.ts';
import { isReady } from '../../../platform/domain/kubernetes/pods.ts';
import { parseTime } from '../../../platform/domain/time.ts';
import { unmetNeeds } from './budget.ts';
import { expiryOf } from './lifecycle.ts';
import { kubeconfigSecretOf } from './names.ts';
import type { ControlPlane, KubeEvent, OwnedObject, TenantObject } from './objects.ts';
import { hardAmountsOf, hardLimitsOf, type Quota } from './quota.ts';
import { apiUrlOf, appsDomainOf, appsExposureOf, type TenantSettings } from './settings.ts';
import { failed, provisioning, type TenantState } from './status.ts';
import { valuesOf } from './values.ts';

const LOOPBACK = /^(?:localhost|127\.[\d.]+|\[::1\])$/;

export function isUp({ kind, metadata, spec: { replicas = 1 }, status = {} }: ControlPlane): boolean {
  const { readyReplicas = 0, observedGeneration = Infinity } = status;
  const isRollingOut =
    kind === 'StatefulSet'
      ? status.updateRevision !== status.currentRevision && (status.updatedReplicas ?? 0) < replicas
      : (status.updatedReplicas ?? Infinity) < (status.replicas ?? 0);
  return replicas > 0 && readyReplicas >= replicas && observedGeneration >= (metadata.generation ?? 0) && !isRollingOut;
}

/** What the API server said when it refused a pod or a volume claim. `events` are the workload's FailedCreate. */
export function refusalOf(
  { spec, status }: ControlPlane,
  pods: readonly Pod[],
  events: readonly KubeEvent[],
): string | undefined {
  const failure = status?.conditions?.find(
    (condition) => condition.type === 'ReplicaFailure' && condition.status === 'True',
  );
  if (failure) return failure.message;
  if (pods.length >= (spec.replicas ?? 1)) return undefined;
  return maxBy(events.toReversed(), ({ lastTimestamp = '' }) => parseTime(lastTimestamp))?.message;
}

export function refusedState(refusal: string, quota: Quota | undefined): TenantState {
  if (!isRefusedBy(quota, refusal))
    return provisioning(`The control plane's pod was last refused with: ${refusal}`, 'PodRefused');
  const needs = unmetNeeds(quota);
  const advice = needs.length > 0 ? `: vCluster itself takes ${needs.join(', ')}` : '';
  return failed(
    'QuotaFailed',
    `The quota has no room for the control plane. Raise spec.resources${advice}. ${refusal}`,
  );
}

/** A refusal names the limits that it met. If they have changed since, the next try may well pass. */
function isRefusedBy(quota: Quota | undefined, refusal: string): boolean {
  const limited = /exceeded quota: .* limited: (\S+)/.exec(refusal)?.[1];
  if (!limited) return false;
  const met = hardAmountsOf(Object.fromEntries(limited.split(',').map((pair) => pair.split('=') as [string, string])));
  const current = hardAmountsOf(hardLimitsOf(quota));
  return Object.entries(met).every(([key, amount]) => current[key] === amount);
}

export function startingState(pods: readonly Pod[]): TenantState {
  const [trouble] = pods.filter((pod) => !isReady(pod)).flatMap(troublesOf);
  return provisioning(trouble ?? 'Waiting for the control plane to become ready.');
}

function troublesOf({ metadata: { name }, status = {} }: Pod): string[] {
  const unscheduled = failing(status.conditions, 'PodScheduled');
  if (unscheduled) return [`The pod ${name} cannot be scheduled: ${unscheduled}`];
  return [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])].flatMap((container) => {
    const { reason, message }: { reason?: string; message?: string } = container.state?.waiting ?? {};
    if (!reason || ['ContainerCreating', 'PodInitializing'].includes(reason)) return [];
    const lastEnd = container.lastState?.terminated?.reason;
    const details = [reason, lastEnd && `after ${lastEnd}`, message && `(${message})`].filter(Boolean).join(' ');
    return [`The container ${container.name} of the pod ${name} does not run: ${details}.`];
  });
}

/** For a control plane that is up. `kubeconfig` is undefined until it is written; its server if that can be read. */
export function kubeconfigObstacle(
  tenant: TenantObject,
  settings: TenantSettings,
  kubeconfig: { server?: string } | undefined,
): TenantState | undefined {
  const { name } = tenant.metadata;
  const secret = kubeconfigSecretOf(name);
  if (!kubeconfig)
    return provisioning(`Waiting for the control plane to write its kubeconfig to the Secret ${secret}.`);
  if (!settings.api) return undefined;

  const found = urlOf(kubeconfig.server);
  const asked = urlOf(valueAt(valuesOf(tenant, settings), 'exportKubeConfig', 'server'));
  if (found && found.origin === asked?.origin && !LOOPBACK.test(found.hostname)) return undefined;
  const message =
    `The kubeconfig in the Secret ${secret} names ${found?.origin ?? 'no server'}, although the tenant's address is ` +
    `${apiUrlOf(name, settings.api)}. The control plane writes it when it starts: check that no value replaces exportKubeConfig.server.`;
  return provisioning(message, 'KubeconfigMismatch');
}

/** The route and the certificate are other controllers' work. Their trouble is told, and the cluster is still Ready. */
export function readyState(
  tenant: TenantObject,
  settings: TenantSettings,
  { route, certificate }: { route?: OwnedObject; certificate?: OwnedObject },
  now: number,
): TenantState {
  const { name } = tenant.metadata;
  const apps = appsExposureOf(tenant, settings);
  const routeConditions = route?.status?.parents?.flatMap(({ conditions = [] }) => conditions);
  const unrouted = failing(routeConditions, 'Accepted', 'ResolvedRefs');
  const uncertified = failing(certificate?.status?.conditions, 'Ready');
  const sentences = [
    'The virtual cluster is ready.',
    isSpared(tenant, now) && 'It is past its expiry, and is deleted as soon as it is no longer protected.',
    settings.apps && !apps && 'Its apps are not exposed, which takes chart version 0.35 or later.',
    unrouted && `The Gateway does not route to its API (${unrouted}).`,
    uncertified && `Its apps have no certificate yet (${uncertified}).`,
  ];
  return {
    phase: 'Ready',
    reason: 'Provisioned',
    message: sentences.filter(Boolean).join(' '),
    apiServerUrl: settings.api && apiUrlOf(name, settings.api),
    appsDomain: apps && appsDomainOf(name, apps),
  };
}

function isSpared(tenant: TenantObject, now: number): boolean {
  const { deletionProtection = false, ...unprotected } = tenant.spec;
  return deletionProtection && expiryOf({ ...tenant, spec: unprotected }) <= now;
}

function failing(conditions: readonly Condition[] | undefined, ...types: string[]): string | undefined {
  const condition = conditions?.find(({ type, status }) => types.includes(type) && status === 'False');
  return condition?.message ?? condition?.reason;
}

function urlOf(text: unknown): URL | undefined {
  return typeof text === 'string' && URL.canParse(text) ? new URL(text) : undefined;
}
