// The three forms of an agent's installation. They carry the same values, and never a token.
import { stringify } from 'yaml';
import type { InstallFormat } from '../../../generated/models.ts';
import { FIELD_MANAGER } from '../../../platform/domain/kubernetes/names.ts';
import { onOneLine } from '../../../platform/domain/text.ts';
import { chartArguments, RELEASE, shellWord } from '../domain/maintenance/chart.ts';
import { TOKEN_SECRET, valuesOf, type Installation } from '../domain/maintenance/installation.ts';

/** YAML 1.1, which Helm reads, takes some of these for line breaks and refuses the others. */
const UNPRINTABLE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

export const ARGOCD_IGNORE_DIFFERENCES = stringify({
  data: { 'resource.customizations.ignoreDifferences.all': stringify({ managedFieldsManagers: [FIELD_MANAGER] }) },
});

export function installFile(format: InstallFormat, install: Installation): { filename: string; content: string } {
  const { name } = install.cluster;
  switch (format) {
    case 'helm':
      return { filename: 'install.sh', content: script(install) };
    case 'values':
      return { filename: `values-${name}.yaml`, content: heading(install) + toYaml(valuesOf(install)) };
    case 'argocd':
      return { filename: `${RELEASE}-${name}.yaml`, content: heading(install) + toYaml(application(install)) };
  }
}

function script(install: Installation): string {
  const { chart, version } = install;
  const missing = shellWord(
    `There is no chart at ${chart.reference}. Run this in a checkout of Allot, or in its installed package.`,
  );
  const chartCheck = `[ -e ${shellWord(chart.reference)} ] || { echo ${missing} >&2; exit 1; }\n`;
  // The token goes through a pipe, and is applied on the server, so that no process list and no annotation shows it.
  // Running it again keeps the values that were added since, such as lease namespaces.
  // No line of the values can end the here-document, since every string in them is quoted on one line.
  return `#!/usr/bin/env bash
${heading(install)}set -euo pipefail

token=\${ALLOT_AGENT_TOKEN:-\${KERF_AGENT_TOKEN:?Set ALLOT_AGENT_TOKEN to an agent token of this cluster.}}
${chart.path === undefined ? '' : chartCheck}
kubectl create namespace ${RELEASE} --dry-run=client -o yaml | kubectl apply --server-side -f -
printf %s "$token" |
  kubectl create secret generic ${TOKEN_SECRET.name} --namespace ${RELEASE} --from-file=${TOKEN_SECRET.key}=/dev/stdin --dry-run=client -o yaml |
  kubectl apply --server-side --force-conflicts -f -

helm upgrade --install ${RELEASE} ${chartArguments(chart, version)} --namespace ${RELEASE} --reset-then-reuse-values --values - <<'VALUES'
${toYaml(valuesOf(install))}VALUES
`;
}

function application(install: Installation): object {
  const { chart, version, gitRepository = '<the Git repository that holds the chart>' } = install;
  const source =
    chart.path === undefined
      ? { repoURL: chart.repository, chart: chart.name, targetRevision: version }
      : { repoURL: gitRepository, path: chart.path, targetRevision: 'HEAD' };
  return {
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Application',
    metadata: { name: `${RELEASE}-${install.cluster.name}`, namespace: 'argocd' },
    spec: {
      project: 'default',
      source: { ...source, helm: { releaseName: RELEASE, valuesObject: valuesOf(install) } },
      destination: { server: 'https://kubernetes.default.svc', namespace: RELEASE },
      syncPolicy: { syncOptions: ['CreateNamespace=true', 'ServerSideApply=true', 'RespectIgnoreDifferences=true'] },
    },
  };
}

/** A comment, to the shell as to YAML. */
function heading({ cluster: { name, description } }: Installation): string {
  const about = onOneLine(description.replace(UNPRINTABLE, ' '));
  return `# Allot's agent for the cluster ${name}${about && `: ${about}`}\n`;
}

/** Every string is quoted, so that a cluster named `no` or `1e3` stays text in any version of YAML. */
function toYaml(value: object): string {
  return stringify(value, {
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'PLAIN',
    doubleQuotedAsJSON: true,
    lineWidth: 0,
  }).replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
