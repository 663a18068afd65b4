// A chart can read only the files inside it. So it gets copies of the plain manifests, which stay the one source.
import { readdir } from 'node:fs/promises';
import { basename } from 'node:path';
import { readFolder } from './folder.ts';

export const CHART_COPIES = 'deploy/helm/allot/generated';

const NOT_IN_THE_CHART = ['helm', 'tekton'];

export async function renderChartCopies(): Promise<Record<string, string>> {
  const copies: Record<string, string> = {};
  const folders = (await readdir('deploy', { withFileTypes: true }))
    .filter((entry) => entry.isDirectory() && !NOT_IN_THE_CHART.includes(entry.name))
    .map(({ name }) => `deploy/${name}`);
  for (const source of ['crds', ...folders]) {
    const target = basename(source);
    for (const [name, text] of Object.entries(await readFolder(source))) {
      const note = name.endsWith('.yaml') ? `# Generated from ${source}/${name}. Do not edit.\n` : '';
      copies[`${target}/${name}`] = note + text;
    }
  }
  return copies;
}
