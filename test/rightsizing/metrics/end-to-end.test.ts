// The built program against real stores that hold two weeks of metrics. Every expected value is worked out below.
import { expect } from 'chai';
import { changeRecommender } from '../../fleet/fixtures.ts';
import { ADMIN_TOKEN, apiAt, expectProblem, ok, rerun } from '../../support/api.ts';
import { allot, serve } from '../../support/cli.ts';
import { expectSchema } from '../../support/contract.ts';
import { DAY, distinct, Gi, HOUR, Mi, MINUTE, pod, recentStep, relabel } from '../../support/exporters.ts';
import { newDataDir } from '../../support/hub.ts';
import { needs } from '../../support/programs.ts';
import { startProxy } from '../../support/proxy.ts';
import { startStore, STORES } from '../../support/stores.ts';

function series(now) {
  // The hub reads up to its own clock, so the samples run a little ahead of it.
  const life = { from: now - 15 * DAY, to: now + 14 * MINUTE };
  const declared = { requests: { cpu: 2, memory: 2 * Gi }, limits: { cpu: 4, memory: 2 * Gi } };
  const busyPod = {
    // Busy for two hours a day, which is 8.3 % of the time. One spike in the window, and a larger one before it.
    cpu: (time) => (time % DAY > 9 * HOUR && time % DAY <= 11 * HOUR ? 0.8 : 0.2),
    memory: (time) => (time === now - 3 * DAY - MINUTE ? 1000 : time === now - 14.5 * DAY ? 1900 : 400) * Mi,
  };
  const killed = (time) => (time > now - 2 * DAY ? 1 : 0);
  const starved = { cpu: 0.1, throttled: 0.25, memory: 200 * Mi, restarts: killed, oomKilled: killed };
  const small = { requests: { cpu: 0.25, memory: 256 * Mi }, limits: { cpu: 0.5, memory: 512 * Mi } };
  const api = (name, usage) =>
    pod({ namespace: 'shop', name, owner: 'Deployment/api', containers: [{ ...usage, ...declared }], ...life });
  return distinct(
    relabel(
      [
        api('api-r1-a', busyPod),
        api('api-r1-b', { cpu: 0.1, memory: 300 * Mi }),
        pod({
          namespace: 'data',
          name: 'db-0',
          owner: 'StatefulSet/db',
          containers: [{ ...starved, ...small }],
          ...life,
        }),
      ],
      { cluster: 'east' },
    ),
    relabel(api('api-r1-a', { cpu: 0.001, memory: Mi }), { cluster: 'arn:aws:eks:eu-west-1:1:cluster/West_1' }),
  );
}

const EXPECTED = [
  {
    workload: { namespace: 'shop', kind: 'Deployment', name: 'api' },
    // p95 800m x 1.15. The memory limit equals its request, so the pair gets 3.5 margins: 1000Mi x 1.525, rounded up.
    recommended: { requests: { cpu: '920m', memory: '1528Mi' }, limits: { cpu: '4', memory: '1528Mi' } },
    averageReplicas: 2,
    // 1.08 cores x 0.02675 x 2 x 730; 520Mi / 1024 x 0.0066875 x 2 x 730.
    monthlySavingsUSD: { cpu: 42.18, memory: 4.96, total: 47.14 },
    // Mean 0.25, standard deviation 0.1658: 0.6 + 0.2 + 0.2 / 1.663.
    confidence: 0.92,
    riskFlags: [],
    samples: 4033,
  },
  {
    workload: { namespace: 'data', kind: 'StatefulSet', name: 'db' },
    // Throttled: 250m x 1.2, and the limit x 1.2. OOM-killed: the limit is 512Mi x 1.2 = 614.4Mi, rounded up to 4Mi,
    // and the request 200Mi x 1.525.
    recommended: { requests: { cpu: '300m', memory: '308Mi' }, limits: { cpu: '600m', memory: '616Mi' } },
    averageReplicas: 1,
    // -0.05 cores x 0.02675 x 730; -52Mi / 1024 x 0.0066875 x 730.
    monthlySavingsUSD: { cpu: -0.98, memory: -0.25, total: -1.23 },
    confidence: 1,
    riskFlags: ['throttled', 'oom-killed'],
    samples: 4033,
  },
];

function essentials({ workload, containers, averageReplicas, monthlySavingsUSD, confidence, riskFlags, dataCoverage }) {
  const [{ recommended }] = containers;
  return {
    workload,
    recommended,
    averageReplicas,
    monthlySavingsUSD,
    confidence,
    riskFlags,
    samples: dataCoverage.samples,
  };
}

for (const program of STORES) {
  describe(`from ${program} to the user`, () => {
    needs(program);
    let store, proxy, hub, api, firstRun;
    before(async () => {
      store = await startStore(program, series(recentStep()));
      proxy = await startProxy(store.url);
      const flags = [
        '--data-dir',
        await newDataDir(),
        '--prometheus-url',
        proxy.url.replace('//', '//reader:hunter2@'),
      ];
      hub = await serve(flags, { env: { ALLOT_ADMIN_TOKEN: ADMIN_TOKEN }, until: /could save/ });
      api = apiAt(hub.url);
      firstRun = await ok(api.listRecommendations({ path: { cluster: 'east' } }));
      await ok(changeRecommender({ api }, { profile: { strategy: 'percentile' } }));
      await rerun(api, 'east');
    });
    after(() => Promise.all([hub?.stop(), store?.stop()]));

    it('allot report gives the values worked out by hand', async () => {
      const { code, stdout, stderr } = await allot([
        'report',
        '--prometheus-url',
        store.url,
        '--cluster',
        'east',
        '--strategy',
        'percentile',
        '--format',
        'json',
      ]);
      expect([code, stderr]).to.deep.equal([0, '']);
      const report = JSON.parse(stdout);
      expectSchema('RecommendationList', report);
      expect(report.items.map(essentials)).to.deep.equal(EXPECTED);
      expect(report.items[0].containers[0].explanation.cpu.observed).to.deep.equal({
        p50: '200m',
        p95: '800m',
        p99: '800m',
        max: '800m',
      });
    });

    it('allot report does not guess between clusters', async () => {
      const unsure = await allot(['report', '--prometheus-url', store.url]);
      expect([unsure.code, unsure.stderr]).to.satisfy(
        ([code, text]) => code === 2 && /several clusters: arn.*, east.*--cluster/.test(text),
      );
      const wrong = await allot(['report', '--prometheus-url', store.url, '--cluster', 'north']);
      expect([wrong.code, wrong.stderr]).to.satisfy(
        ([code, text]) => code === 1 && /cluster="north". It has: arn.*, east/.test(text),
      );
    });

    it('the hub registers the clusters that it finds, and prints the top savings', async () => {
      const { items } = await ok(api.listClusters());
      expect(items.map(({ name, environment }) => [name, environment])).to.deep.equal([
        ['east', 'prod'],
        ['west-1', 'prod'],
      ]);
      const { total } = firstRun.items.find(({ workload }) => workload.name === 'api').monthlySavingsUSD;
      expect(/east\/shop\/Deployment\/api +\$([\d.]+)/.exec(hub.stdout)?.[1]).to.equal(total.toFixed(2));
    });

    it('the hub gives the same values', async () => {
      const { items } = await ok(api.listRecommendations({ path: { cluster: 'east' } }));
      expect(items.map(essentials)).to.deep.equal(EXPECTED.toReversed());
      const [east] = (await ok(api.getSummary())).clusters;
      // Used: the api pods average 0.25 and 0.1 cores over a day, and db 0.1.
      expect(east.cpu).to.deep.equal({ requested: 4.25, recommended: 2.14, used: 0.45 });
      expect(east.memory).to.deep.equal({ requested: 4352 * Mi, recommended: 3364 * Mi, used: 900 * Mi });
      expect(east.monthlySavingsUSD.total).to.equal(45.91);
    });

    it('the hub charts usage from the store', async () => {
      const chart = async (query) =>
        (await ok(api.getWorkloadUsage({ path: { id: 'east/shop/Deployment/api' }, query }))).containers[0];
      const levels = (points) =>
        [...new Set(points.map(([, value]) => Number(value.toFixed(6))))].sort((a, b) => a - b);

      const memory = await chart({ resource: 'memory' });
      expect(memory.usage).to.have.length(672);
      expect(
        [memory.usage, memory.usageAvg, memory.request, memory.limit, memory.recommendation].map(levels),
      ).to.deep.equal([[400, 1000], [350, 650], [2048], [2048], [1528]].map((values) => values.map((mib) => mib * Mi)));
      const cpu = await chart({ resource: 'cpu', step: '1h' });
      expect([cpu.usage, cpu.request, cpu.limit, cpu.recommendation].map(levels)).to.deep.equal([
        [0.2, 0.8],
        [2],
        [4],
        [0.92],
      ]);
      const fine = await chart({
        resource: 'memory',
        step: '10s',
        from: new Date(Date.now() - 3600_000).toISOString(),
      });
      expect(fine.usage.length).to.be.within(358, 362);
    });

    it('the hub keeps the last good recommendations while the store answers in part, and recovers', async () => {
      const pull = () => ok(api.listRecommendations({ path: { cluster: 'east' } }));
      const before = await pull();
      proxy.intercept = async ({ forward, answer }) =>
        answer(200, { ...JSON.parse((await forward()).text), warnings: ['one shard is down'] });

      const failed = await rerun(api, 'east');
      expect(failed.succeeded).to.equal(false);
      expect(failed.error).to.include(proxy.url).and.include('one shard is down');
      expect(await pull()).to.deep.equal(before);
      const chart = api.getWorkloadUsage({ path: { id: 'east/shop/Deployment/api' }, query: { resource: 'cpu' } });
      const { detail } = await expectProblem(chart, 502, 'datasource_unavailable');
      expect([failed.error, detail, hub.stdout, hub.stderr].join()).to.not.match(/hunter2|an-admin-token/);

      proxy.intercept = undefined;
      expect((await rerun(api, 'east')).succeeded).to.equal(true);
      expect((await pull()).items[0].id).to.not.equal(before.items[0].id);
    });
  });
}
