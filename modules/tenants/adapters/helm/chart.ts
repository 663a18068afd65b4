import { createHash } from 'node:crypto';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { messageOf } from '../../../../platform/domain/text.ts';

export interface Chart {
  /** Tells Helm where to find that version. */
  argumentsFor(version: string): string[];
  /** Differs whenever the chart does. */
  identityOf(version: string): string;
}

/** `reference` is an `oci://` chart, a repository with a chart named vcluster, or a folder or archive. It sends no request. */
export async function openChart(reference: string): Promise<Chart> {
  if (/^(?:oci|https?):\/\//.test(reference)) {
    const isRepository = reference.startsWith('http') && !reference.endsWith('.tgz');
    const place = isRepository ? ['vcluster', `--repo=${reference}`] : [reference];
    return {
      argumentsFor: (version) => [...place, `--version=${version}`],
      identityOf: (version) => `${reference} ${version}`,
    };
  }

  const path = resolve(reference);
  const digest = await digestOf(path).catch((error: unknown) => {
    throw new SetupError(
      `Cannot read --tenant-chart: ${messageOf(error)}. Give a chart's folder or archive, an oci:// chart or a repository's URL.`,
    );
  });
  return { argumentsFor: () => [path], identityOf: () => digest };
}

async function digestOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  if ((await stat(path)).isFile()) return hash.update(await readFile(path)).digest('hex');

  await stat(join(path, 'Chart.yaml'));
  // Hidden entries, such as .git or those of a mounted ConfigMap, change while the chart stays the same.
  const names = (await readdir(path, { recursive: true })).filter((name) => !/(?:^|[\\/])\./.test(name));
  for (const name of names.sort()) {
    if ((await stat(join(path, name))).isFile()) hash.update(`\0${name}\0`).update(await readFile(join(path, name)));
  }
  return hash.digest('hex');
}
