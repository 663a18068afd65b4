// Writes generated/ and the chart's copies of manifests, all in the working directory. With --check it only reports drift.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { bundle } from './bundle.ts';
import { CHART_COPIES, renderChartCopies } from './chart.ts';
import { readContract } from './contract.ts';
import { readCrds } from './crds.ts';
import { readFolder } from './folder.ts';
import { renderProto } from './proto.ts';
import { render } from './render.ts';

const crds = await readCrds('crds');
const contract = bundle(await readContract('openapi.yaml'), crds);
const [fromProto, fromContract] = await Promise.all([renderProto(), render(contract, crds)]);

const isProto = (path: string): boolean => path.startsWith('generated/proto/');
const inCode = await driftOf('generated', { ...fromContract, ...fromProto });
const inChart = await driftOf(CHART_COPIES, await renderChartCopies());

if (process.argv.includes('--check')) {
  reportDrift(
    'openapi.yaml and crds/',
    [...inCode.keys()].filter((path) => !isProto(path)),
  );
  reportDrift('proto/', [...inCode.keys()].filter(isProto));
  reportDrift('crds/ and deploy/', [...inChart.keys()]);
} else {
  // Only what differs is touched, so that whatever is reading the folder carries on.
  for (const [path, content] of [...inCode, ...inChart]) await replace(path, content);
}

/** What each path that differs should hold. Undefined is for a file that should not be there. */
async function driftOf(folder: string, files: Record<string, string>): Promise<Map<string, string | undefined>> {
  await mkdir(folder, { recursive: true });
  const committed = await readFolder(folder);
  const names = Object.keys({ ...files, ...committed }).filter((name) => committed[name] !== files[name]);
  return new Map(names.map((name) => [`${folder}/${name}`, files[name]]));
}

function reportDrift(source: string, paths: string[]): void {
  if (paths.length === 0) return;
  process.stderr.write(`Out of step with ${source}: ${paths.join(', ')}. Run \`make generate\`.\n`);
  process.exitCode = 1;
}

async function replace(path: string, content: string | undefined): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await (content === undefined ? rm(path) : writeFile(path, content));
}
