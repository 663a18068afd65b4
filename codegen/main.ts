// Writes generated/ from the contract, both in the working directory. With --check it only reports drift.
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { readContract } from './contract.ts';
import { render } from './render.ts';

const files = await render(await readContract('openapi.yaml'));

if (process.argv.includes('--check')) {
  const drifted: string[] = [];
  for (const name of new Set([...Object.keys(files), ...(await readdir('generated'))])) {
    const committed = await readFile(`generated/${name}`, 'utf8').catch(() => undefined);
    if (committed !== files[name]) drifted.push(`generated/${name}`);
  }
  if (drifted.length > 0) {
    process.stderr.write(`Out of step with openapi.yaml: ${drifted.join(', ')}. Run \`make generate\`.\n`);
    process.exitCode = 1;
  }
} else {
  await rm('generated', { recursive: true, force: true });
  await mkdir('generated');
  for (const [name, content] of Object.entries(files)) await writeFile(`generated/${name}`, content);
}
