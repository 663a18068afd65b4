import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PrometheusSource } from '../../modules/rightsizing/adapters/prometheus/source.ts';
import { DEFAULT_SETTINGS, profilesWith } from '../../modules/rightsizing/domain/sizing/profiles.ts';
import { sizeCluster } from '../../modules/rightsizing/shared/size-cluster.ts';
import { Destinations } from '../../platform/adapters/outbound/destinations.ts';
import { PrometheusClient } from '../../platform/adapters/prometheus/client.ts';
import { scratchFolder } from './cleanup.ts';
import { eventually, findProgram, freePort, start } from './programs.ts';
import { remoteWrite } from './remote-write.ts';

const ARGUMENTS = {
  prometheus: (address) => [
    '--config.file=config.yml',
    '--storage.tsdb.path=data',
    '--storage.tsdb.retention.time=40d',
    `--web.listen-address=${address}`,
    '--web.enable-remote-write-receiver',
  ],
  'victoria-metrics': (address) => ['-storageDataPath=data', '-retentionPeriod=3', `-httpListenAddr=${address}`],
};

/** Otherwise filling Prometheus writes and merges a block for every two hours. */
const ONE_BLOCK = '--storage.tsdb.min-block-duration=90d';
const SLICE = 6 * 3600;

export const STORES = Object.keys(ARGUMENTS);

/** A real store that holds these series. */
export async function startStore(
  program,
  series,
  flags = [],
  { config = {}, cwd = scratchFolder(), host = '127.0.0.1' } = {},
) {
  writeFileSync(join(cwd, 'config.yml'), JSON.stringify(config));
  const address = `${host}:${await freePort()}`;
  const url = `http://${address}`;
  const blocks = program === 'prometheus' && series.length > 0 ? [ONE_BLOCK] : [];
  const server = start(findProgram(program), [...ARGUMENTS[program](address), ...blocks, ...flags], { cwd });
  await eventually(
    async () => (await fetch(`${url}/-/ready`)).ok,
    () => server.stderr,
  );

  await remoteWrite(url, series, SLICE);
  if (program === 'victoria-metrics') await untilSearchable(url, series);
  return { url, pid: server.pid, stop: () => server.stop('SIGKILL') };
}

/** VictoriaMetrics answers a write before the samples can be queried. */
async function untilSearchable(url, series) {
  const from = series.reduce((first, one) => Math.min(first, one.from), Infinity);
  await remoteWrite(url, [{ labels: { __name__: 'written' }, from, to: from, every: 1, valueAt: () => 1 }]);
  await eventually(async () => {
    await fetch(`${url}/internal/force_flush`);
    const reply = await (await fetch(`${url}/api/v1/query?query=written&nocache=1&time=${from + 1}`)).json();
    return reply.data.result.length > 0;
  });
  await fetch(`${url}/internal/force_flush`);
}

export function connectionTo(url, options = {}) {
  return { url: new URL(url), timeout: 30, concurrency: 4, ...options };
}

export function sourceAt(url, selector = { clusterLabel: '' }, options = {}) {
  return new PrometheusSource(
    new PrometheusClient(connectionTo(url, options), new Destinations(['127.0.0.1'])),
    selector,
  );
}

/**
 * Runs the recommender, and gives the results by `namespace/name`, without what differs from run to run. The values of
 * `percentile` can be worked out by hand.
 */
export async function size(source, until, namespaces = [], strategy = 'percentile') {
  const { workloads, warnings } = await sizeCluster(source, {
    now: until,
    until,
    namespaces,
    settings: DEFAULT_SETTINGS,
    profiles: profilesWith(DEFAULT_SETTINGS.profile, strategy),
  });
  const items = workloads.flatMap(({ advice }) =>
    advice ? [JSON.parse(JSON.stringify({ ...advice.recommendation, id: undefined }))] : [],
  );
  const inNamespace = (namespace) => items.filter(({ workload }) => workload.namespace === namespace);
  const get = (id) => items.find(({ workload }) => `${workload.namespace}/${workload.name}` === id);
  return { items, warnings, get, inNamespace };
}
