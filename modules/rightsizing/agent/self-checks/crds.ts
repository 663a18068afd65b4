import type { KubeClient } from '../../../../platform/adapters/kubernetes/client.ts';
import { resource } from '../../../../platform/adapters/kubernetes/resources.ts';
import type { Condition, KubeObject } from '../../../../platform/domain/kubernetes/objects.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import { command, pass, problem } from '../../../fleet/domain/readiness/finding.ts';
import type { Finding, SelfCheckInput } from './finding.ts';
import { RIGHTSIZING_CRDS } from './permissions.ts';

interface Schema {
  properties?: Partial<Record<string, Schema>>;
  items?: Schema;
}

interface Definition extends KubeObject {
  spec: {
    group: string;
    versions: {
      name: string;
      served: boolean;
      subresources?: { status?: object };
      schema?: { openAPIV3Schema: Schema };
    }[];
  };
  status?: { conditions?: Condition[] | null };
}

const DEFINITIONS = resource<Definition>(
  'apiextensions.k8s.io/v1',
  'CustomResourceDefinition',
  'customresourcedefinitions',
);

/** The API server drops fields that a CRD lacks without a word, and a rollback depends on what the status keeps. */
export async function checkCrds({ client, agentVersion }: SelfCheckInput): Promise<Finding> {
  const faults = (await Promise.all(RIGHTSIZING_CRDS.map((crd) => faultOf(client, crd)))).filter(Boolean);
  if (faults.length === 0) return pass('Both CRDs are served, with every field that this agent knows.');
  const apply = 'kubectl apply --server-side --force-conflicts -f crds';
  return problem(faults.join(' '), command(`# In a checkout of Allot ${agentVersion}:\n${apply}`));
}

async function faultOf(client: KubeClient, wanted: (typeof RIGHTSIZING_CRDS)[number]): Promise<string | undefined> {
  const { kind, name, apiVersion, fields } = wanted;
  const crd = await client.get(DEFINITIONS, { name });
  if (!crd) return `The ${kind} CRD is not installed.`;

  const version = crd.spec.versions.find((one) => one.served && `${crd.spec.group}/${one.name}` === apiVersion);
  const established = crd.status?.conditions?.some(({ type, status }) => type === 'Established' && status === 'True');
  if (!version || !established) return `${kind} is not served as ${apiVersion}.`;
  if (!version.subresources?.status) return `The ${kind} CRD has no status subresource.`;

  const missing = fields.filter((field) => !hasField(version.schema?.openAPIV3Schema, field));
  return missing.length > 0 ? `The ${kind} CRD is out of date: it lacks ${listSome(missing)}.` : undefined;
}

/** A path looks like `spec.selector.workloads[].kind`. */
function hasField(root: Schema | undefined, path: string): boolean {
  let schema = root;
  for (const step of path.match(/\[\]|[^.[]+/g) ?? [])
    schema = step === '[]' ? schema?.items : schema?.properties?.[step];
  return schema !== undefined;
}
