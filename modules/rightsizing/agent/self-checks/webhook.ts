import type { AgentComponent } from '../../../../generated/models.ts';
import { hasStatus, type KubeClient } from '../../../../platform/adapters/kubernetes/client.ts';
import { PODS, resource, WEBHOOK_CONFIGURATIONS } from '../../../../platform/adapters/kubernetes/resources.ts';
import { unique } from '../../../../platform/domain/collections.ts';
import type { KubeObject, ObjectName, Pod } from '../../../../platform/domain/kubernetes/objects.ts';
import { countOf } from '../../../../platform/domain/text.ts';
import { advice, command, pass, problem } from '../../../fleet/domain/readiness/finding.ts';
import type { Finding, SelfCheckInput } from './finding.ts';

type Service = Required<ObjectName>;

interface Endpoint {
  addresses: string[];
  conditions?: { ready?: boolean };
  targetRef?: { kind?: string; name: string };
}

const ENDPOINT_SLICES = resource<KubeObject & { endpoints?: Endpoint[] | null }>(
  'discovery.k8s.io/v1',
  'EndpointSlice',
  'endpointslices',
);

const CONSEQUENCE = "New pods start with their template's values until the agent resizes them.";

export async function checkWebhook({ client, webhook }: SelfCheckInput): Promise<Finding> {
  if (!webhook) {
    const remedy = advice('Apply deploy/agent/webhook.yaml, and start the agent with --webhook-listen :9443.');
    return problem(`The webhook is not configured. ${CONSEQUENCE}`, remedy);
  }
  const name = webhook.configuration;
  const target = (await client.get(WEBHOOK_CONFIGURATIONS, { name }))?.webhooks?.[0]?.clientConfig;
  if (!target) {
    const remedy = command('kubectl apply -f deploy/agent/webhook.yaml');
    return problem(`The MutatingWebhookConfiguration ${name} is missing or empty. ${CONSEQUENCE}`, remedy);
  }

  const { service, caBundle } = target;
  const endpoints = service ? await endpointsOf(client, service) : [];
  const components = service && (await componentsBehind(client, service, endpoints));
  if (!caBundle) return { ...untrusted(webhook), components };
  if (!service) return pass(`The webhook ${name} has a certificate authority, and is called by its URL.`);
  return { ...readinessOf(service, endpoints), components };
}

export async function checkCertManager({ client, webhook }: SelfCheckInput): Promise<Finding> {
  if (!webhook?.certManager) return pass('cert-manager is not needed.');
  try {
    await client.request('GET', '/apis/cert-manager.io/v1');
    return pass('cert-manager is installed.');
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
    const remedy = advice('Install cert-manager, or leave out --webhook-cert, so that the agent makes its own.');
    return problem("The webhook's certificate is to come from cert-manager, which is not installed.", remedy);
  }
}

function untrusted({ configuration, certManager }: NonNullable<SelfCheckInput['webhook']>): Finding {
  const remedy = certManager
    ? `Annotate ${configuration} with cert-manager.io/inject-ca-from=<namespace>/<certificate>.`
    : 'The agent fills it in. Apply deploy/agent/webhook.yaml, which allows that, and restart the agent.';
  return problem(
    `The webhook ${configuration} has no caBundle, so it cannot be called. ${CONSEQUENCE}`,
    advice(remedy),
  );
}

function readinessOf({ namespace, name }: Service, endpoints: Endpoint[]): Finding {
  const ready = endpoints.filter(({ conditions }) => conditions?.ready !== false);
  // A dual-stack Service lists each pod twice.
  const count = unique(ready.map(({ targetRef, addresses }) => targetRef?.name ?? addresses[0])).length;
  if (count > 0) return pass(`The webhook has ${countOf(count, 'ready endpoint')}.`);
  return problem(
    `The Service ${namespace}/${name} has no ready endpoint. ${CONSEQUENCE}`,
    advice(
      `Make its selector match the agent's pods, and those Ready: kubectl -n ${namespace} describe service ${name}`,
    ),
  );
}

async function endpointsOf(client: KubeClient, { namespace, name }: Service): Promise<Endpoint[]> {
  const slices = await client.list(ENDPOINT_SLICES, { namespace, labelSelector: `kubernetes.io/service-name=${name}` });
  return slices.flatMap(({ endpoints }) => endpoints ?? []);
}

async function componentsBehind(
  client: KubeClient,
  { namespace }: Service,
  endpoints: Endpoint[],
): Promise<AgentComponent[]> {
  const names = unique(
    endpoints.flatMap(({ targetRef }) => (targetRef?.kind === 'Pod' ? [targetRef.name] : [])),
  ).sort();
  const pods = await Promise.all(names.map((name) => client.get(PODS, { namespace, name })));
  return pods.flatMap((pod) =>
    pod ? [{ component: 'webhook', instance: pod.metadata.name, version: versionOf(pod) }] : [],
  );
}

function versionOf({ spec: { containers } }: Pod): string {
  const { image = '' } = containers.find(({ name }) => ['webhook', 'agent'].includes(name)) ?? containers[0] ?? {};
  const [named = '', digest] = image.split('@');
  return /:([^:/]+)$/.exec(named)?.[1] ?? digest?.replace(/(?<=:\w{12}).*/, '') ?? 'latest';
}
