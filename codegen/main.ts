// Writes generated/ from openapi.yaml and crds/, all in the working directory. With --check it only reports drift.
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { bundle } from './bundle.ts';
import { readContract } from './contract.ts';
import { readCrds } from './crds.ts';
import { render } from './render.ts';

const crds = await readCrds('crds');
const files = await render(bundle(await readContract('openapi.yaml'), crds), crds);

await mkdir('generated', { recursive: true });
const drifted: string[] = [];
for (const name of new Set([...Object.keys(files), ...(await readdir('generated'))])) {
  const committed = await readFile(`generated/${name}`, 'utf8').catch(() => undefined);
  if (committed !== files[name]) drifted.push(name);
}

if (!process.argv.includes('--check')) {
  // Only what differs is touched, so that whatever is reading the folder carries on.
  for (const name of drifted) {
    const content = files[name];
    await (content === undefined ? rm(`generated/${name}`) : writeFile(`generated/${name}`, content));
  }
} else if (drifted.length > 0) {
  const paths = drifted.map((name) => `generated/${name}`).join(', ');
  process.stderr.write(`Out of step with openapi.yaml and crds/: ${paths}. Run \`make generate\`.\n`);
  process.exitCode = 1;
}
