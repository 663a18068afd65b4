// How rightsizing fits with what the cluster already has: Argo CD, and policies for its namespaces.
import { isMap, parseDocument, stringify } from 'yaml';
import { CONFIG_MAPS } from '../../../../platform/adapters/kubernetes/resources.ts';
import { DESCRIPTORS, groupOf } from '../../../../platform/domain/kubernetes/kinds.ts';
import { FIELD_MANAGER } from '../../../../platform/domain/kubernetes/names.ts';
import type { ConfigMap } from '../../../../platform/domain/kubernetes/objects.ts';
import { countOf, listSome } from '../../../../platform/domain/text.ts';
import { command, pass, problem } from '../../../fleet/domain/readiness/finding.ts';
import { layerTypeOf } from '../../domain/policy/layers.ts';
import { reachesNamespace } from '../../domain/policy/selector.ts';
import type { Finding, SelfCheckInput } from './finding.ts';

const SETTINGS = 'argocd-cm';
const IGNORE = 'resource.customizations.ignoreDifferences';
const FOR_ALL_KINDS = `${IGNORE}.all`;
const ALSO_NEEDED = 'Each Application also needs the sync option RespectIgnoreDifferences=true.';

const MOST_IN_DETAILS = 50;

const FOR_EACH_KIND = DESCRIPTORS.filter(({ isCustom }) => !isCustom).map(
  ({ apiVersion, kind }) => `${IGNORE}.${groupOf(apiVersion)}_${kind}`,
);

export async function checkArgoCd({ client }: SelfCheckInput): Promise<Finding> {
  const installations = await client.list(CONFIG_MAPS, { fieldSelector: `metadata.name=${SETTINGS}` });
  if (installations.length === 0) return pass('Argo CD is not installed in this cluster.');

  const unaware = installations.filter((settings) => !ignoresAgent(settings));
  if (unaware.length === 0) return pass(`Argo CD ignores the fields that the agent sets. ${ALSO_NEEDED}`);
  const namespaces = listSome(unaware.map(({ metadata }) => metadata.namespace ?? ''));
  return problem(
    `Argo CD in ${namespaces} takes the agent's changes for drift, and may revert them.`,
    command([...unaware.map(patchCommand), `# ${ALSO_NEEDED}`].join('\n')),
  );
}

function ignoresAgent({ data = {} }: ConfigMap): boolean {
  const ignoredIn = (key: string): boolean => readIgnored(data[key]).managedFieldsManagers.includes(FIELD_MANAGER);
  return ignoredIn(FOR_ALL_KINDS) || FOR_EACH_KIND.every(ignoredIn);
}

/** It keeps whatever is ignored already. */
function patchCommand({ metadata: { namespace = '' }, data = {} }: ConfigMap): string {
  const ignored = readIgnored(data[FOR_ALL_KINDS]);
  ignored.managedFieldsManagers.push(FIELD_MANAGER);
  const patch = JSON.stringify({ data: { [FOR_ALL_KINDS]: stringify(ignored) } });
  return `kubectl -n ${namespace} patch configmap ${SETTINGS} --type merge --patch '${patch.replaceAll("'", `'\\''`)}'`;
}

function readIgnored(text = ''): { managedFieldsManagers: unknown[] } {
  const document = parseDocument(text);
  const settings = (document.errors.length === 0 && isMap(document.contents) ? document.toJS() : {}) as Record<
    string,
    unknown
  >;
  const managers = settings.managedFieldsManagers;
  return { ...settings, managedFieldsManagers: Array.isArray(managers) ? managers : [] };
}

/** It only informs: leaving a namespace out is a choice. */
export function checkCoverage({ namespaces, policies }: SelfCheckInput): Finding {
  const selectors = policies.filter((policy) => layerTypeOf(policy) === 'policy').map(({ spec }) => spec.selector);
  if (selectors.length === 0) return pass('There is no policy yet, so every namespace follows the defaults.');

  const excluded = namespaces.filter((name) => !selectors.some((selector) => reachesNamespace(selector, name))).sort();
  if (excluded.length === 0) return pass('Some policy covers every namespace.');
  return {
    ...pass(
      `No policy covers ${countOf(excluded.length, 'namespace')}, where the defaults apply: ${listSome(excluded)}.`,
    ),
    details: { excluded: listSome(excluded, MOST_IN_DETAILS) },
  };
}
