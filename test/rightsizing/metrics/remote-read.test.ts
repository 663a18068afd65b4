import { buffer } from 'node:stream/consumers';
import { BinaryReader } from '@bufbuild/protobuf/wire';
import { expect } from 'chai';
import fc from 'fast-check';
import { gridsFor } from '../../../modules/rightsizing/domain/sizing/profiles.ts';
import { crc32c } from '../../../platform/adapters/prometheus/remote-read/crc32c.ts';
import { noise } from '../../../platform/domain/random.ts';
import { PodSeries } from '../../../platform/domain/series.ts';
import { addCluster, addDatasource, bindingTo, changeRecommender } from '../../fleet/fixtures.ts';
import { ok } from '../../support/api.ts';
import { allot } from '../../support/cli.ts';
import { DAY, distinct, Gi, HOUR, Mi, MINUTE, pod, recentStep, relabel } from '../../support/exporters.ts';
import { ENGINES, startTestHub } from '../../support/hub.ts';
import { needs } from '../../support/programs.ts';
import { startProxy } from '../../support/proxy.ts';
import { STALE } from '../../support/remote-write.ts';
import { size, sourceAt, startStore } from '../../support/stores.ts';
import { run } from './fact-cases.ts';
import { adviceAt, coldAdviceAt } from './history/runs.ts';

const { SEED = 1, RUNS = 2 } = process.env;
/** Noon, so that a seed always meets the same boundaries of days. */
const END = Math.floor(recentStep() / DAY) * DAY - 12 * HOUR;
const START = END - 10 * HOUR;
const CLUSTER = { clusterLabel: 'cluster', clusterLabelValue: 'one' };
/** The first is also a label of the series, with the same value. */
const EXTERNAL_LABELS = { cluster: 'one', prometheus: 'monitoring/k8s', job: 'outer' };
const SMALL_FRAMES = '--storage.remote.read-max-bytes-in-frame=2048';

const moment = fc.integer({ min: START, max: END });
const workloads = fc.record({
  seed: fc.nat(1000),
  kind: fc.constantFrom('Deployment', 'StatefulSet', 'DaemonSet'),
  every: fc.constantFrom(15, 30, MINUTE, MINUTE, 4 * MINUTE, 5 * MINUTE),
  jitter: fc.constantFrom(0, 0.005, 3),
  phase: fc.constantFrom(0, 0, 7, 41),
  replacedAt: moment,
  resetAt: moment,
  gap: fc.tuple(moment, fc.integer({ min: 20, max: 2 * HOUR })),
  isExported: fc.boolean(),
  isScrapedTwice: fc.boolean(),
});
const jobs = fc.record({
  start: moment,
  seconds: fc.integer({ min: 20, max: 900 }),
  every: fc.constantFrom(15, MINUTE),
  phase: fc.nat(14),
  timed: fc.boolean(),
});
const namespaces = fc.record({
  workloads: fc.array(workloads, { minLength: 5, maxLength: 5 }),
  jobs: fc.uniqueArray(jobs, { minLength: 6, maxLength: 6, selector: ({ start }) => start }),
  until: fc.integer({ min: END - HOUR, max: END }),
});

/** Its pod is replaced once, its counters are reset once, and it is not scraped for a while. */
function seriesOf(namespace, index, workload) {
  const { seed, kind, every, jitter, phase, replacedAt, resetAt, gap, isExported, isScrapedTwice } = workload;
  const container = {
    cpu: (time) => (noise(seed, time) < 0.2 ? 0 : 2 * noise(seed + 1, time) ** 4),
    memory: (time) => Math.round((200 + 300 * noise(seed + 2, time) ** 8) * Mi),
    throttled: (time) => 0.3 * noise(seed + 3, time),
    restarts: (time) => Number(time >= resetAt),
    oomKilled: (time) => time >= resetAt,
    requests: { cpu: 1, memory: Gi },
    limits: { cpu: (time) => (time < gap[0] ? 2 : 3), memory: Gi },
  };
  const lives = [
    { from: START - HOUR + phase, to: replacedAt, revision: 'r1' },
    { from: replacedAt + every, to: END + HOUR, revision: 'r2' },
  ];
  const series = lives.flatMap((life) => {
    const name = `${namespace}-${index}`;
    return pod({
      namespace,
      name: `${name}-${life.revision}`,
      owner: `${kind}/${name}`,
      containers: [container],
      every,
      ...life,
    });
  });
  const scraped = series.map((one) => {
    const isReset = /^container_cpu/.test(one.labels.__name__) && resetAt > one.from;
    const valueAt = (time) => {
      if (time + every > one.to || (time >= gap[0] && time < gap[0] + every)) return STALE;
      if (time >= gap[0] && time < gap[0] + gap[1]) return undefined;
      return isReset && time >= resetAt ? one.valueAt(time) - one.valueAt(resetAt) : one.valueAt(time);
    };
    return { ...one, valueAt, delayAt: (time) => jitter * noise(seed + 4, time) };
  });
  const isCadvisor = ({ labels }) => labels.job === 'cadvisor';
  const exported = (labels) =>
    isExported && { namespace: 'monitoring', pod: 'exporter', exported_namespace: namespace, exported_pod: labels.pod };
  return [
    scraped.filter(isCadvisor),
    isScrapedTwice ? relabel(scraped.filter(isCadvisor), { job: undefined }) : [],
    relabel(
      scraped.filter((one) => !isCadvisor(one)),
      exported,
    ),
  ];
}

function steady(namespace, container = {}) {
  return Array.from({ length: 10 }, (_, index) =>
    pod({
      ...{ namespace, name: `steady-${index}`, owner: `StatefulSet/steady-${index}`, from: END - 2 * HOUR, to: END },
      containers: [{ cpu: (time) => noise(index, time), memory: (1 + index) * 100 * Mi, ...container }],
    }),
  );
}

function framesOf(body) {
  const frames = [];
  for (const reader = new BinaryReader(body); reader.pos < reader.len;) {
    const start = reader.pos;
    reader.pos = reader.uint32() + 4 + reader.pos;
    frames.push(body.subarray(start, reader.pos));
  }
  return frames;
}

/** Marks the first chunk as one of histograms, under a valid checksum. */
function withOtherEncoding(body) {
  const [frame] = framesOf(body);
  const header = new BinaryReader(frame);
  header.uint32();
  const encoding = frame.indexOf(Buffer.from([0x18, 1, 0x22]));
  frame[encoding + 1] = 2;
  frame.writeUInt32BE(crc32c(frame.subarray(header.pos + 4)), header.pos);
  return body;
}

describe('remote read', () => {
  needs('prometheus');
  const cases = fc.sample(namespaces, { seed: Number(SEED), numRuns: Number(RUNS) });
  let store, expected;
  before(async () => {
    const generated = cases.map(({ workloads, jobs }, number) => [
      workloads.map((workload, index) => seriesOf(`case-${number}`, index, workload)),
      jobs.map((job) => run({ namespace: `case-${number}`, lingers: HOUR, ...job })),
    ]);
    const broken = steady('broken', { memory: (time) => (time === END - HOUR ? Infinity : Gi) });
    const series = relabel(distinct(generated, steady('steady'), broken), { cluster: 'one' });
    const config = { global: { external_labels: EXTERNAL_LABELS } };
    store = await startStore('prometheus', series, [SMALL_FRAMES], { config });
    expected = await size(sourceAt(store.url, CLUSTER, { queryApiOnly: true }), END, ['steady']);
    expect(expected.items).to.have.length(10);
  });
  after(() => store?.stop());

  /** `read` may change the body of each remote read, and `status` the text of the other endpoints. */
  async function startStoreProxy({ read = (body) => body, status = (text) => text } = {}) {
    const proxy = await startProxy(store.url, {
      async intercept({ request, response, url, forward, answer }) {
        if (url.pathname.includes('/status/')) return answer(200, status((await forward()).text));
        if (!url.pathname.endsWith('/read')) return false;
        const reply = await fetch(store.url + url.pathname, { method: 'POST', body: await buffer(request) });
        const body = read(Buffer.from(await reply.arrayBuffer()), response);
        return body ? answer(200, body) : true;
      },
    });
    const reads = () => proxy.requests.filter(({ url }) => url.pathname.endsWith('/read'));
    const usageQueries = () =>
      proxy.requests.filter(
        ({ url, query }) => url.searchParams.get('step') === '300' && /^\(*\w+\(container_/.test(query),
      );
    return Object.assign(proxy, { reads, usageQueries });
  }

  for (const [number, { until }] of cases.entries()) {
    it(`gives the usage and the advice of the query API, in generated case ${number} of seed ${SEED}`, async () => {
      const proxy = await startStoreProxy();
      const readFrom = async (source) => {
        const { items, warnings } = await size(source, until, [`case-${number}`], 'adaptive');
        const workloads = items.map(({ workload }) => workload);
        const usage = await source.readUsage({ workloads, until, grids: gridsFor('production', until) });
        const valuesOf = (signals) =>
          Object.fromEntries(
            Object.entries(signals)
              .filter(([, one]) => one instanceof PodSeries)
              .map(([name, one]) => [name, [one.span(), ...one.values('max')]]),
          );
        const signals = workloads.map((one) => [usage.of(one), ...usage.of(one).containers.values()].map(valuesOf));
        return { items, warnings, signals };
      };
      const queried = await readFrom(sourceAt(store.url, CLUSTER, { queryApiOnly: true }));
      expect(queried.items.length).to.be.above(3);
      expect(await readFrom(sourceAt(proxy.url, CLUSTER))).to.deep.equal(queried);
      expect(proxy.reads()).to.have.length.above(0);
      expect(proxy.usageQueries()).to.have.length(0);
    });
  }

  it('reads all usage where nothing is amiss', async () => {
    const proxy = await startStoreProxy();
    expect((await size(sourceAt(proxy.url, CLUSTER), END, ['steady'])).items).to.deep.equal(expected.items);
    expect(proxy.usageQueries()).to.have.length(0);
  });

  /** Only once the first answers have been taken, so that the two ways are mixed. */
  const later = (change) => (body, response) =>
    body.includes('container_cpu_usage_seconds_total') ? change(body, response) : body;
  const withoutLast = (count) => (body) => Buffer.concat(framesOf(body).slice(0, -count));
  for (const [what, read] of [
    ['is refused', (_, response) => void response.writeHead(403).end()],
    ['is answered with a page', () => '<html>Sign in</html>'],
    ['is answered with nothing', () => Buffer.alloc(0)],
    ['ends between two frames', later(withoutLast(3))],
    ['ends within a frame', later((body) => body.subarray(0, -5))],
    [
      'ends in the text of an error',
      later((body) => Buffer.concat([withoutLast(3)(body), Buffer.from('not found\n')])),
    ],
    ['is cut off', later((body, response) => void response.write(withoutLast(3)(body), () => response.destroy()))],
    ['has a byte changed', later((body) => body.fill(body[400] ^ 1, 400, 401))],
    ['has a chunk of another encoding', later(withOtherEncoding)],
    ['lacks a series that the query API has', later((body) => Buffer.concat(framesOf(body).slice(1)))],
  ]) {
    it(`gives way to the query API where it ${what}`, async () => {
      const proxy = await startStoreProxy({ read });
      expect((await size(sourceAt(proxy.url, CLUSTER), END, ['steady'])).items).to.deep.equal(expected.items);
      expect(proxy.reads()).to.have.length.above(0);
      expect(proxy.usageQueries()).to.have.length.above(0);
    });
  }

  it('gives way to the query API at a sample that is not finite', async () => {
    const proxy = await startStoreProxy();
    const { items } = await size(sourceAt(store.url, CLUSTER, { queryApiOnly: true }), END, ['broken']);
    expect((await size(sourceAt(proxy.url, CLUSTER), END, ['broken'])).items).to.deep.equal(items);
    expect(proxy.usageQueries()).to.have.length.above(0);
  });

  for (const [what, status, cluster = CLUSTER] of [
    ['reads from another store', (text) => text.replace('global:', 'remote_read:\\n- url: elsewhere\\nglobal:')],
    ['is of an unknown version', (text) => text.replace(/"version":"\d/, '"version":"4')],
    ['shows no configuration', (text) => text.replace(/"yaml":".*"/, '"yaml":""')],
    ['adds a label that some of the series asked for may have themselves', undefined, { clusterLabel: '' }],
  ]) {
    it(`is not tried on a store that ${what}`, async () => {
      const proxy = await startStoreProxy({ status });
      expect((await size(sourceAt(proxy.url, cluster), END, ['steady'])).items).to.deep.equal(expected.items);
      expect(proxy.reads()).to.have.length(0);
    });
  }

  it("is used by a report, with the store's credentials, unless it is switched off", async () => {
    const report = async (...flags) => {
      const proxy = await startStoreProxy();
      const source = ['--prometheus-url', proxy.url, '--prometheus-bearer-token', 'secret', '--until', `${END}`];
      const { code, stdout, stderr } = await allot([
        'report',
        ...source,
        '--namespace',
        'steady',
        '--format',
        'csv',
        ...flags,
      ]);
      expect(code, stderr).to.equal(0);
      return { stdout, reads: proxy.reads() };
    };
    const [usual, off] = [await report(), await report('--query-api-only')];
    expect(usual.stdout).to.include('steady-9').and.equal(off.stdout);
    expect(usual.reads[0].headers).to.include({ authorization: 'Bearer secret' });
    expect(off.reads).to.have.length(0);
  });

  describe('in a hub', () => {
    needs('postgres');

    for (const queryApiOnly of [false, true]) {
      it(queryApiOnly ? 'can be switched off' : 'fills the history that later runs go by', async () => {
        const proxy = await startStoreProxy();
        const hub = await startTestHub(await ENGINES.PostgreSQL(), { options: { fleet: { queryApiOnly } } });
        await ok(changeRecommender(hub, { profile: { window: '26h' } }));
        const extraMatchers = ['namespace=~"steady"'];
        const binding = { ...bindingTo('one', (await addDatasource(hub, proxy.url)).id), extraMatchers };
        const { name } = await addCluster(hub, binding);
        for (const until of queryApiOnly ? [END] : [END - HOUR, END]) {
          const queried = await coldAdviceAt(hub, { url: store.url, queryApiOnly: true }, binding, until);
          const kept = await adviceAt(hub, name, until);
          expect(kept).to.have.all.keys(Object.keys(queried));
          for (const workload of Object.keys(queried))
            expect(kept[workload], workload).to.deep.equal(queried[workload]);
        }
        expect(proxy.reads().length > 0).to.equal(!queryApiOnly);
        await hub.stop();
      });
    }
  });
});
