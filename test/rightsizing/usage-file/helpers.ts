import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { openUsageFile } from '../../../modules/rightsizing/adapters/usage-file/source.ts';
import { STEP } from '../../../modules/rightsizing/domain/sizing/profiles.ts';
import { SourceError } from '../../../platform/domain/problem.ts';
import { gridCovering, timeAt } from '../../../platform/domain/series.ts';
import { workloadKey } from '../../../platform/domain/workload.ts';

/** 2024-01-31T12:00:00Z */
export const T0 = 1706702400;
export const USAGE_HEADER = 'series,timestamp,cpu_cores,memory_bytes';
export const REQUESTS_HEADER = 'series,cpu_request_cores,memory_request_bytes';

export const folder = mkdtempSync(join(tmpdir(), 'allot-usage-'));
process.once('exit', () => rmSync(folder, { recursive: true, force: true }));

/** A list is written as lines. */
export function write(name, content) {
  const path = join(folder, name);
  writeFileSync(path, Array.isArray(content) ? `${content.join('\n')}\n` : content);
  return path;
}

export function open(usage, requests?) {
  return openUsageFile({ usage: write('usage.csv', usage), requests: requests && write('requests.csv', requests) });
}

/** Rows of one series, five minutes apart. */
export function rows(count, cellsAt: (index: number) => string = () => `0.5,1Gi`) {
  return Array.from({ length: count }, (_, index) => `api,${T0 + index * STEP},${cellsAt(index)}`);
}

/** What the source gives for the files. Samples are `[seconds after T0, value]`, by workload key and container. */
export async function read(usage, requests?, { until = Infinity, namespaces = [] } = {}) {
  const { source, lastSample } = await open(usage, requests);
  const { workloads, warnings } = await source.readInventory({ until, namespaces });
  const grid = gridCovering(T0, lastSample, STEP);
  const found = await source.readUsage({ workloads, until, grids: { cpu: grid, memory: grid } });
  const points = (series) =>
    Array.from({ length: grid.length }, (_, step) => [timeAt(grid, step) - T0, series.valueAt(step, 'sum')]).filter(
      ([, value]) => !Number.isNaN(value),
    );
  const samples = {};
  for (const workload of workloads) {
    for (const [name, { cpu, memory }] of found.of(workload).containers) {
      samples[`${workloadKey(workload)}/${name}`] = { cpu: points(cpu), memory: points(memory) };
    }
  }
  return {
    workloads,
    samples,
    api: samples['default/Deployment/api/main'],
    lastSample,
    warnings: warnings.filter((warning) => !warning.startsWith('No requests were given')).map(withoutFolder),
  };
}

/** The message of the SourceError that the promise must end in. */
export async function refusal(promise) {
  const error = await promise.then(
    () => undefined,
    (reason) => reason,
  );
  expect(error).to.be.instanceOf(SourceError);
  return withoutFolder(error.message);
}

function withoutFolder(message) {
  return message.replaceAll(join(folder, '/'), '');
}
