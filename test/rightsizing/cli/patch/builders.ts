import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { stringify } from 'yaml';
import { preparePatch } from '../../../../modules/rightsizing/cli/patch/patch.ts';
import { writeRevisions } from '../../../../platform/adapters/yaml/write.ts';
import { scratchFolder } from '../../../support/cleanup.ts';

export function requests(cpu, memory?) {
  return { requests: { cpu, memory } };
}

export function containerAdvice(recommended, more = {}) {
  return { name: 'app', current: {}, recommended, ...more };
}

/** For shop/Deployment/web, unless `workload` says otherwise. */
export function recommendation(containers, { workload = {}, ...more } = {}) {
  return {
    id: '01900000-0000-7000-8000-000000000000',
    workload: { namespace: 'shop', kind: 'Deployment', name: 'web', ...workload },
    generatedAt: '2026-01-01T00:00:00Z',
    settings: {},
    containers: [containers].flat(),
    confidence: 0.9,
    riskFlags: [],
    monthlySavingsUSD: { cpu: 0, memory: 0, total: 0 },
    dataCoverage: { ratio: 1, window: '336h' },
    ...more,
  };
}

/** shop/web, with the container `app`. */
export function deployment(resources, { metadata = {}, podSpec = {}, ...more } = {}) {
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'web', namespace: 'shop', ...metadata },
    spec: { template: { spec: { containers: [{ name: 'app', resources }], ...podSpec } } },
    ...more,
  };
}

export function autoscaler(spec, metadata = {}) {
  return {
    apiVersion: spec.metrics ? 'autoscaling/v2' : 'autoscaling/v1',
    kind: 'HorizontalPodAutoscaler',
    metadata: { name: 'web', namespace: 'shop', ...metadata },
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, maxReplicas: 9, ...spec },
  };
}

export function utilization(name, averageUtilization, container?) {
  const target = { type: 'Utilization', averageUtilization };
  return container
    ? { type: 'ContainerResource', containerResource: { name, container, target } }
    : { type: 'Resource', resource: { name, target } };
}

export function yaml(...documents) {
  return documents.map((one) => stringify(one, { aliasDuplicateObjects: false })).join('---\n');
}

/** `files` holds text, bytes or an object for each path. */
export function folderOf(files) {
  const folder = scratchFolder();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(
      join(folder, path),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : yaml(content),
    );
  }
  return folder;
}

export function textsIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}

/** Patches a new folder, and checks that a second run has nothing left to do. */
export async function patched(files, advice, { within = '', ...options } = {}) {
  const folder = folderOf(files);
  const prepare = () => preparePatch(join(folder, within), [advice].flat(), { minConfidence: 0.7, ...options });
  const { changes, skips, unmatched, revisions } = prepare();
  await writeRevisions(revisions);
  expect(prepare().revisions, 'a second run').to.deep.equal([]);
  return {
    folder,
    texts: textsIn(folder),
    changes: changes.map(({ edit, container = 'HPA', field, to }) => `${edit.file.path} ${container} ${field}=${to}`),
    skips: skips.map(({ subject, reason }) => `${subject}: ${reason}`).join('\n'),
    unmatched,
  };
}
