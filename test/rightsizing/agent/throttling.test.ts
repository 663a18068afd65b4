import { expect } from 'chai';
import fc from 'fast-check';
import { KubeletThrottling } from '../../../modules/rightsizing/adapters/throttling/kubelet.ts';
import { PrometheusThrottling } from '../../../modules/rightsizing/adapters/throttling/prometheus.ts';
import { Destinations } from '../../../platform/adapters/outbound/destinations.ts';
import { PrometheusClient } from '../../../platform/adapters/prometheus/client.ts';
import { sumOf } from '../../../platform/domain/collections.ts';
import { alignDown } from '../../../platform/domain/time.ts';
import { needs } from '../../support/programs.ts';
import { startProxy } from '../../support/proxy.ts';
import { connectionTo, startStore } from '../../support/stores.ts';

const PERIODS = 'container_cpu_cfs_periods_total';
const THROTTLED = 'container_cpu_cfs_throttled_periods_total';
const NONE = { periods: 0, throttled: 0 };
const total = (readings) => ({
  periods: sumOf(readings, ({ periods }) => periods),
  throttled: sumOf(readings, ({ throttled }) => throttled),
});

describe('throttling from Prometheus', () => {
  needs('prometheus');
  const now = alignDown(Date.now() / 1000, 60);
  const since = now - 600;
  const many = Array.from({ length: 400 }, (_, index) => `${'a-long.name-'.repeat(5)}${index}`);

  /** Ten periods a second. All were throttled before `since`, and a fifth after it. */
  function counters(labels, from = now - 1200, to = now) {
    const all = { cluster: 'prod', job: 'kubelet', namespace: 'shop', container: 'app', id: '/1', ...labels };
    const throttledAt = (time) => 10 * (time - from) - 8 * Math.max(0, time - Math.max(since, from));
    return [
      { labels: { __name__: PERIODS, ...all }, from, to, every: 15, valueAt: (time) => 10 * (time - from) },
      { labels: { __name__: THROTTLED, ...all }, from, to, every: 15, valueAt: throttledAt },
    ];
  }

  let store, proxy;
  before(async () => {
    store = await startStore('prometheus', [
      ...counters({ pod: 'web.1' }),
      ...counters({ pod: 'web.1', container: 'proxy' }),
      ...counters({ pod: 'web.1', container: '' }),
      ...counters({ pod: 'web.1', namespace: 'other' }),
      ...counters({ pod: 'web.1', cluster: 'test' }),
      ...counters({ pod: 'web-1' }),
      ...counters({ pod: 'doubled' }),
      ...counters({ pod: 'doubled', job: 'cadvisor', id: '' }),
      ...counters({ pod: 'restarted' }, now - 1200, now - 300),
      ...counters({ pod: 'restarted', id: '/2' }, now - 300),
      ...many.flatMap((pod) => counters({ pod })),
    ]);
    proxy = await startProxy(store.url);
  });
  after(() => store?.stop());

  function read(names, request = {}, cluster = { clusterLabel: 'cluster', clusterLabelValue: 'prod' }) {
    const client = new PrometheusClient(connectionTo(proxy.url), new Destinations(['127.0.0.1']));
    const pods = names.map((name) => ({ name }));
    return new PrometheusThrottling(client, cluster)
      .read({
        namespace: 'shop',
        pods,
        containers: ['app'],
        since,
        now,
        ...request,
      })
      .then(total);
  }

  it('counts only what was asked for, from the change on', async () => {
    expect(await read(['web.1'])).to.deep.equal({ periods: 6000, throttled: 1200 });
    expect(await read(['web.1'], { containers: ['app', 'proxy'] })).to.include({ periods: 12_000 });
    expect(await read(['web.1'], {}, { clusterLabel: 'cluster', clusterLabelValue: 'none' })).to.deep.equal(NONE);
  });

  it('counts only the last ten minutes of an older change', async () => {
    expect(await read(['web.1'], { since: now - 86_400 })).to.deep.equal({ periods: 6000, throttled: 1200 });
  });

  it('counts a series once under two jobs, and both lives of a restarted container', async () => {
    expect(await read(['doubled'])).to.deep.equal({ periods: 6000, throttled: 1200 });
    expect((await read(['restarted'])).periods).to.be.closeTo(6000, 100);
  });

  it('takes names as text', async () => {
    expect(await read(['.*', 'web.1"} or vector(1) #', 'a|doubled\\'])).to.deep.equal(NONE);
  });

  it('has nothing to count without pods, containers or time', async () => {
    const counts = await Promise.all([read([]), read(['web.1'], { containers: [] }), read(['web.1'], { since: now })]);
    expect(counts).to.deep.equal([NONE, NONE, NONE]);
  });

  it('spreads many pods over queries of a size that proxies pass', async () => {
    expect(await read(many)).to.deep.equal({ periods: 400 * 6000, throttled: 400 * 1200 });
    expect(Math.max(...proxy.requests.map(({ url }) => url.href.length))).to.be.below(8000);
  });
});

describe('throttling from the kubelets', () => {
  function lines({ periods, throttled = periods / 2, pod = 'a', container = 'app', id = '/1', time }) {
    const labels = `{container="${container}",id="${id}",image="x\\",pod=\\"b}",namespace="shop",pod="${pod}"}`;
    const stamp = time === undefined ? '' : ` ${time * 1000}`;
    return `# TYPE ${PERIODS} counter\n${PERIODS}${labels} ${periods.toExponential()}${stamp}\n${THROTTLED}${labels} ${throttled}${stamp}\n`;
  }

  /** `read` takes the time, and the series on each node that answers. Pod `a` is on node `a`, and `b` on `b`. */
  function watch() {
    const fetched = [];
    let pages;
    const text = async (path) => {
      fetched.push(path);
      const series = pages[/^\/api\/v1\/nodes\/(\w+)\/proxy\/metrics\/cadvisor$/.exec(path)[1]];
      if (!series) throw new Error('The node is down');
      return series.map(lines).join('');
    };
    const source = new KubeletThrottling({ text });
    const pods = [{ name: 'a', nodeName: 'a' }, { name: 'b', nodeName: 'b' }, { name: 'unscheduled' }];
    const read = (now, nodes, since = 100) => {
      pages = nodes;
      return source.read({ namespace: 'shop', pods, containers: ['app'], since, now }).then(total);
    };
    return { read, fetched };
  }

  it('counts from the first sample that was taken after the change', async () => {
    const { read } = watch();
    const others = (periods) => [
      { periods, container: '' },
      { periods, container: 'proxy' },
      { periods, pod: 'c' },
    ];
    expect(await read(105, { a: [{ periods: 1000, time: 95 }, ...others(0)] })).to.deep.equal(NONE);
    expect(await read(120, { a: [{ periods: 1200, time: 115 }, ...others(10)] })).to.deep.equal(NONE);
    const counted = await read(135, { a: [{ periods: 1300, throttled: 610, time: 130 }, ...others(20)] });
    expect(counted).to.deep.equal({ periods: 100, throttled: 10 });
    expect(await read(150, { a: [{ periods: 1400, time: 145 }] }, 140)).to.deep.equal(NONE);
  });

  it('loses and doubles nothing over restarts, resets and gaps', async () => {
    const step = fc.record({ event: fc.constantFrom('run', 'run', 'gap', 'restart', 'reset'), added: fc.nat(50) });
    const property = fc.asyncProperty(fc.array(step, { maxLength: 12 }), async (steps) => {
      const { read } = watch();
      let series = [{ periods: 1000, id: '/0' }];
      let [now, total] = [100, 0];
      await read(now, { a: series });
      for (const { event, added } of steps) {
        const current = series.at(-1);
        // A reset shows only as a fall. The cgroup of a container that has ended is listed for a while yet.
        const begins = event === 'restart' || (event === 'reset' && 2 * added < current.periods);
        if (event === 'restart') series = [current, { periods: 2 * added, id: `/${now}` }];
        else series = [{ ...current, periods: (begins ? 0 : current.periods) + 2 * added }];
        total += added;
        await read((now += 15), { a: series });
        if (event === 'gap') await read((now += 15), { a: [] });
      }
      expect(await read(now + 15, { a: series })).to.deep.equal({ periods: 2 * total, throttled: total });
    });
    await fc.assert(property, { seed: 3 });
  });

  it('counts only the last ten minutes of an older change', async () => {
    const { read } = watch();
    for (let minute = 0; minute < 30; minute++) await read(100 + 60 * minute, { a: [{ periods: 600 * minute }] });
    expect(await read(1900, { a: [{ periods: 18_000 }] })).to.deep.equal({ periods: 6000, throttled: 3000 });
  });

  it('goes on without one node, and fails without any', async () => {
    const { read } = watch();
    const both = (periods) => ({ a: [{ periods }], b: [{ periods, pod: 'b' }] });
    await read(100, both(0));
    expect(await read(115, { a: [{ periods: 100 }] })).to.include({ periods: 100 });
    expect(await read(130, {}).catch((error) => error)).to.include({ message: 'The node is down' });
    expect(await read(145, both(300))).to.include({ periods: 600 });
  });

  it('asks a node once for watches that are checked together, and forgets a watch that has ended', async () => {
    const { read, fetched } = watch();
    await Promise.all([read(100, { a: [{ periods: 0 }], b: [] }), read(101, { a: [{ periods: 0 }], b: [] }, 90)]);
    expect(fetched).to.have.length(2);
    expect(await read(115, { a: [{ periods: 100 }] })).to.include({ periods: 100 });
    expect(await read(1000, { a: [{ periods: 200 }] })).to.deep.equal(NONE);
  });
});
