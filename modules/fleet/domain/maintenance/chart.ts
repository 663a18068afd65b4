// Where the Helm chart is, and the commands that upgrade it.
import type { UpgradeCommands } from '../../../../generated/models.ts';

export const DEFAULT_CHART = './deploy/helm/allot';
/** Of the Helm release, and of its namespace. */
export const RELEASE = 'allot';

const OCI = 'oci://';

export type Chart =
  { reference: string; path: string } | { reference: string; repository: string; name: string; path?: undefined };

/** An `oci://` reference, or else a path in a checkout. */
export function parseChart(reference: string): Chart {
  if (!reference.startsWith(OCI)) return { reference, path: reference.replace(/^\.\//, '') };
  const slash = reference.lastIndexOf('/');
  return { reference, repository: reference.slice(OCI.length, slash), name: reference.slice(slash + 1) };
}

export function shellWord(text: string): string {
  return /^[\w./:@-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A folder holds one version, so only a registry is asked for one. */
export function chartArguments({ reference, path }: Chart, version: string): string {
  return path === undefined ? `${shellWord(reference)} --version ${shellWord(version)}` : shellWord(reference);
}

export function upgradeCommands(chart: Chart, version: string, docsURL: string): UpgradeCommands {
  const checkout = chart.path === undefined ? '' : `git checkout <the tag of ${version}> && `;
  const upgrade = `${checkout}helm upgrade ${RELEASE} ${chartArguments(chart, version)} --namespace ${RELEASE} --reset-then-reuse-values`;
  return {
    version,
    chart: chart.reference,
    hubCommand: `${upgrade} --kube-context <hub-cluster>`,
    spokeCommand: `${upgrade} --kube-context <workload-cluster>`,
    docsURL,
  };
}
