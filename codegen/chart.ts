// A chart can read only the files inside it. So it gets copies of the plain manifests, which stay the one source.
import { readFolder } from './folder.ts';

export const CHART_COPIES = 'deploy/helm/allot/generated';

const SOURCES = { crds: 'crds', agent: 'deploy/agent', tenants: 'deploy/tenants', monitoring: 'deploy/monitoring' };

export async function renderChartCopies(): Promise<Record<string, string>> {
  const copies: Record<string, string> = {};
  for (const [target, source] of Object.entries(SOURCES)) {
    for (const [name, text] of Object.entries(await readFolder(source))) {
      const note = name.endsWith('.yaml') ? `# Generated from ${source}/${name}. Do not edit.\n` : '';
      copies[`${target}/${name}`] = note + text;
    }
  }
  return copies;
}
