// Writes generated/ from openapi.yaml, crds/ and proto/, all in the working directory. With --check it only reports drift.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { bundle } from './bundle.ts';
import { readContract } from './contract.ts';
import { readCrds } from './crds.ts';
import { readFolder } from './folder.ts';
import { renderProto } from './proto.ts';
import { render } from './render.ts';

const crds = await readCrds('crds');
const contract = bundle(await readContract('openapi.yaml'), crds);
const [fromProto, fromContract] = await Promise.all([renderProto(), render(contract, crds)]);
const files = { ...fromContract, ...fromProto };

await mkdir('generated', { recursive: true });
const committed = await readFolder('generated');
const drifted = Object.keys({ ...files, ...committed }).filter((name) => committed[name] !== files[name]);

if (process.argv.includes('--check')) {
  const isProto = (name: string): boolean => name.startsWith('proto/');
  reportDrift(
    'openapi.yaml and crds/',
    drifted.filter((name) => !isProto(name)),
  );
  reportDrift('proto/', drifted.filter(isProto));
} else {
  // Only what differs is touched, so that whatever is reading the folder carries on.
  for (const name of drifted) await replace(`generated/${name}`, files[name]);
}

function reportDrift(source: string, names: string[]): void {
  if (names.length === 0) return;
  const paths = names.map((name) => `generated/${name}`).join(', ');
  process.stderr.write(`Out of step with ${source}: ${paths}. Run \`make generate\`.\n`);
  process.exitCode = 1;
}

async function replace(path: string, content: string | undefined): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await (content === undefined ? rm(path) : writeFile(path, content));
}
