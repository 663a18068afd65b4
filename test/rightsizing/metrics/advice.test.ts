// Inputs that once led to harmful advice or to savings that were not there, from a real store through the recommender.
import { expect } from 'chai';
import { parseQuantity } from '../../../platform/domain/quantity.ts';
import {
  autoscaler,
  DAY,
  distinct,
  Gi,
  HOUR,
  Mi,
  MINUTE,
  node,
  pod,
  recentStep,
  relabel,
} from '../../support/exporters.ts';
import { needs } from '../../support/programs.ts';
import { size, sourceAt, startStore } from '../../support/stores.ts';
import { run } from './fact-cases.ts';

const END = Math.floor(recentStep() / HOUR) * HOUR;
const lastDays = (days) => ({ from: END - days * DAY, to: END, every: 2 * MINUTE });
const app = (changes) => ({ cpu: 0.2, memory: 200 * Mi, requests: { cpu: 1, memory: Gi }, ...changes });
const web = (namespace, containers, changes) =>
  pod({
    namespace,
    name: 'web-r1-a',
    owner: 'Deployment/web',
    containers: [containers].flat(),
    ...lastDays(2),
    ...changes,
  });
const KILL = END - 5 * DAY;
const killed = { restarts: (time) => Number(time >= KILL), oomKilled: (time) => time >= KILL };
const from = (moment, before, after) => (time) => (time < moment ? before : after);

function scaler(namespace, target, { labels = {}, also, replicas = 2 } = {}) {
  const series = autoscaler({ namespace, name: 'web', target, max: 10, replicas, ...lastDays(2) });
  const [metric] = series.splice(1, 1);
  return [series, relabel([metric], labels), also ? relabel([metric], also) : []];
}

function series() {
  const applied = from(KILL + HOUR, 512 * Mi, 616 * Mi);
  const agents = [0, 1, 2, 3, 4, 5].map((index) => {
    const name = `edge-${index}`;
    const isLarge = index === 5;
    return [
      node({ name, cpu: isLarge ? 15.9 : 1.93, memory: 7680 * Mi, ...lastDays(2) }),
      pod({
        ...{ namespace: 'daemon', name: `logs-${index}`, owner: 'DaemonSet/logs', node: name, ...lastDays(2) },
        containers: [app({ cpu: isLarge ? 1.4 : 0.02, requests: { cpu: 0.1, memory: 256 * Mi } })],
      }),
    ];
  });
  const working = (day) => ({ from: END - day * DAY, to: END - day * DAY + 8 * HOUR, name: `web-r1-${day}` });
  const days = Array.from({ length: 14 }, (_, index) => index + 1);
  const halfCore = { requests: { cpu: 0.5, memory: 256 * Mi } };
  return distinct(
    node({ name: 'node-1', cpu: 64, memory: 256 * Gi, ...lastDays(8) }),
    node({ name: 'small', cpu: 2, memory: 7680 * Mi, ...lastDays(8) }),
    web('no-limit', app({ memory: 50 * Mi })),
    web('two-days', app({ memory: 400 * Mi, limits: { memory: 2 * Gi } })),
    web(
      'raised',
      app({ ...killed, memory: 500 * Mi, requests: { cpu: 1, memory: applied }, limits: { memory: applied } }),
      lastDays(8),
    ),
    web(
      'killed',
      app({ ...killed, memory: 300 * Mi, requests: { cpu: 1, memory: 512 * Mi }, limits: { memory: 512 * Mi } }),
      lastDays(8),
    ),
    web(
      'killed-and-raised',
      app({ ...killed, memory: 300 * Mi, requests: { cpu: 1, memory: applied }, limits: { memory: applied } }),
      lastDays(8),
    ),
    web('cured', app({ ...killed, requests: { memory: 256 * Mi }, limits: { memory: 256 * Mi } }), {
      ...{ name: 'web-r0-a', revision: 'r0', ...lastDays(8), to: KILL + HOUR },
    }),
    web('cured', app({ requests: { memory: 2 * Gi }, limits: { memory: 2 * Gi } }), { from: KILL + HOUR }),
    web('rollback', app({ ...killed, limits: { memory: 256 * Gi } }), lastDays(8)),
    web('full-node', app({ ...killed, memory: 6900 * Mi, limits: { memory: 7 * Gi } }), {
      ...lastDays(8),
      node: 'small',
    }),
    agents,
    ['edge-0', 'edge-5'].map((name) => {
      const daemon = (suffix, memory, life) =>
        pod({
          namespace: 'renewed',
          name: `${name}-${suffix}`,
          owner: 'DaemonSet/edge',
          node: name,
          containers: [app({ memory, requests: { memory: Mi } })],
          ...life,
        });
      const earlier = daemon('a', name === 'edge-5' ? 800 * Mi : 200 * Mi, { ...lastDays(2), to: END - 40 * HOUR });
      return [relabel(earlier, { node: name }), daemon('b', 200 * Mi, lastDays(0.25))];
    }),
    [9, 6, 3].map((hours) => {
      const start = END - hours * HOUR;
      const life = { name: `web-r1-${hours}`, from: start, to: start + 3 * HOUR };
      return web('slow-start', app({ cpu: from(start + 9 * MINUTE, 1, 0.1) }), life);
    }),
    web('guaranteed', app({ cpu: 1.5, requests: { cpu: 4, memory: 2 * Gi }, limits: { cpu: 4, memory: 2 * Gi } })),
    web('temurin', app({ image: 'eclipse-temurin:21-jre', memory: 3 * Gi, requests: { cpu: 1, memory: 4 * Gi } })),
    web('sidecar', [
      app({ ...halfCore, cpu: 0.35 }),
      app({ ...halfCore, name: 'proxy', init: true, restartPolicy: 'Always', cpu: 0.02 }),
    ]),
    scaler('sidecar', 70),
    web('container-hpa', [app({ cpu: 0.5 }), app({ name: 'logger', cpu: 0.01 })]),
    scaler('container-hpa', 60, { labels: { container: 'app' } }),
    web('keda', app()),
    scaler('keda', 70, { also: { metric_name: 's0-rabbitmq-orders', metric_target_type: 'average' } }),
    web('at-maximum', app()),
    scaler('at-maximum', 70, { replicas: 10 }),
    Array.from({ length: 288 }, (_, index) =>
      run({ namespace: 'every-five', start: END - (index + 1) * 300 + 30, every: 30, lingers: 900 }),
    ),
    days.map((day) =>
      run({ namespace: 'nightly', start: END - day * DAY + 2 * HOUR, seconds: 30 * MINUTE, every: MINUTE }),
    ),
    days
      .map((day) => web('office-hours', app(), working(day)))
      .flat()
      .map((one) => (one.labels.replicaset ? { ...one, to: END } : one)),
    [4, 11].map((day) => run({ namespace: 'weekly', start: END - day * DAY, seconds: HOUR, every: MINUTE })),
    web('deleted', app({ requests: { cpu: 16, memory: 32 * Gi } }), { to: END - 20 * HOUR }),
    web('big-init', [app({ requests: { cpu: 2 } }), { name: 'migrate', init: true, requests: { cpu: 2 } }]),
    web('unseen', { ...killed, requests: { memory: 512 * Mi }, limits: { memory: 512 * Mi } }, lastDays(8)),
    web(
      'init-killed',
      [app(), { ...killed, name: 'migrate', init: true, requests: { memory: 512 * Mi }, limits: { memory: 512 * Mi } }],
      lastDays(8),
    ),
    web('glitch', app({ memory: (time) => (time === END - HOUR ? 8192 * Gi : time % HOUR ? 200 * Mi : 0) })),
  );
}

describe('advice from a real store', () => {
  needs('prometheus');
  let store;
  const results = {};
  before(async () => {
    store = await startStore('prometheus', series());
    for (const strategy of ['percentile', 'adaptive'])
      results[strategy] = await size(sourceAt(store.url), END, [], strategy);
  });
  after(() => store?.stop());

  const millicores = (quantity) => parseQuantity(quantity, 'cpu');
  const mebibytes = (quantity) => parseQuantity(quantity, 'memory') / Mi;

  for (const strategy of ['percentile', 'adaptive']) {
    describe(`by ${strategy}`, () => {
      const advice = (namespace) => results[strategy].inNamespace(namespace)[0];
      const recommended = (namespace, name = 'app') =>
        advice(namespace).containers.find((one) => one.name === name).recommended;
      const memoryOf = (namespace) => [recommended(namespace).requests.memory, recommended(namespace).limits.memory];
      const scalesAt = (namespace, names) => {
        const { recommendedTarget, currentTarget } = advice(namespace).hpa;
        const requested = names.reduce((sum, name) => sum + millicores(recommended(namespace, name).requests.cpu), 0);
        return (requested * (recommendedTarget ?? currentTarget)) / 100;
      };

      it('tells CPU at start-up from steady use', () => {
        const { starts, peak, settled } = advice('slow-start').containers[0].startup;
        expect([starts, settled]).to.deep.equal([3, '100m']);
        expect(millicores(peak)).to.be.within(700, 1000);
        expect(advice('office-hours').containers[0].startup).to.equal(undefined);
      });

      it('adds no memory limit', () => {
        expect(recommended('no-limit').limits).to.deep.equal({});
        expect(mebibytes(recommended('no-limit').requests.memory)).to.be.within(50, 100);
      });

      it('keeps a memory limit on two days of history', () => {
        expect(recommended('two-days').limits.memory).to.equal('2Gi');
      });

      it('raises once for a kill, from the limit of that time', () => {
        const byUsage = mebibytes(advice('killed').containers[0].demand.memory.limit);
        expect(memoryOf('killed').map(mebibytes)).to.deep.equal([616, 616].map((cure) => Math.max(cure, byUsage)));
        expect(memoryOf('killed-and-raised')).to.deep.equal(memoryOf('killed'));
        expect(advice('raised').containers[0].demand.memory.starved.limit).to.equal('616Mi');
      });

      it('adds nothing for a kill that the team has cured', () => {
        expect(memoryOf('cured')).to.deep.equal(['2Gi', '2Gi']);
      });

      it('does not ask for a node because of a limit that size', () => {
        expect(memoryOf('rollback')).to.deep.equal(['1Gi', '256Gi']);
      });

      it('asks for no more than a node holds, and says so', () => {
        expect(memoryOf('full-node')).to.deep.equal(['7680Mi', '7680Mi']);
        expect(advice('full-node').riskFlags).to.include('node-limited');
      });

      it('fits a DaemonSet on each of its nodes', () => {
        expect(recommended('daemon').requests.cpu).to.equal('965m'); // Half of the smallest node.
        expect(advice('daemon').riskFlags).to.include('node-limited');
      });

      it('sizes a DaemonSet for each group of its nodes', () => {
        const [small, large] = advice('daemon').nodeGroups;
        expect([small, large].map(({ name, averageReplicas }) => [name, averageReplicas])).to.deep.equal([
          ['2cpu-8Gi', 5],
          ['16cpu-8Gi', 1],
        ]);
        expect(millicores(small.containers[0].recommended.requests.cpu)).to.be.within(20, 30);
        expect(millicores(large.containers[0].recommended.requests.cpu)).to.be.within(1400, 1610);
      });

      it('counts the pods of a DaemonSet that are gone for the group of their node', () => {
        const peaks = advice('renewed').nodeGroups.map(({ containers }) => containers[0].demand.memory.peak);
        expect(peaks).to.deep.equal(['200Mi', '800Mi']);
      });

      it('keeps a Guaranteed pod so, on whole cores', () => {
        const same = { cpu: '2', memory: '2Gi' };
        expect(recommended('guaranteed')).to.deep.equal({ requests: same, limits: same });
      });

      it('raises no request on a guess about a JVM', () => {
        expect(mebibytes(recommended('temurin').requests.memory)).to.be.within(3 * 1024, 3.6 * 1024);
        expect(recommended('temurin').limits).to.deep.equal({});
      });

      it('counts a native sidecar in the load at which an HPA scales', () => {
        expect(advice('sidecar').hpa.recommendedTarget).to.be.above(70);
        expect(scalesAt('sidecar', ['app', 'proxy'])).to.be.closeTo(700, 7);
      });

      it('keeps the load of the one container that an HPA watches', () => {
        expect(scalesAt('container-hpa', ['app'])).to.be.closeTo(600, 6);
        expect(millicores(recommended('container-hpa', 'logger').requests.cpu)).to.be.below(20);
      });

      it('sizes the memory of a workload that KEDA scales on CPU and a queue', () => {
        expect(scalesAt('keda', ['app'])).to.be.closeTo(700, 7);
        expect(mebibytes(recommended('keda').requests.memory)).to.be.below(300);
      });

      it('counts no saving for what an HPA holds in place', () => {
        expect(recommended('at-maximum').requests.cpu).to.equal('1');
        expect(advice('at-maximum').monthlySavingsUSD.cpu).to.equal(0);
      });

      it('sizes a brief CronJob for the time that it runs', () => {
        const cpu = millicores(recommended('every-five').requests.cpu);
        expect(cpu).to.be.within(strategy === 'percentile' ? 1150 : 1000, 1150);
        expect(advice('every-five').averageReplicas).to.equal(0.2);
      });

      it('trusts fourteen nightly runs, and a service that scales to zero', () => {
        for (const namespace of ['nightly', 'office-hours'])
          expect(advice(namespace).confidence, namespace).to.be.above(0.9);
        expect(advice('office-hours').averageReplicas).to.be.closeTo(1 / 3, 0.01);
      });

      it('sizes a weekly CronJob', () => {
        expect(millicores(recommended('weekly').requests.cpu)).to.be.within(1000, 1150);
      });

      it('promises nothing for a deleted Deployment', () => {
        expect(advice('deleted')).to.equal(undefined);
        expect(results[strategy].warnings).to.deep.include(
          'Not sized: 1 workload that kube-state-metrics no longer lists (deleted/Deployment/web).',
        );
      });

      it('promises nothing that an init container still reserves', () => {
        expect(advice('big-init').monthlySavingsUSD.cpu).to.equal(0);
      });

      it('raises a limit for a kill that cAdvisor never saw', () => {
        expect(memoryOf('unseen')).to.deep.equal(['616Mi', '616Mi']);
        expect(recommended('init-killed', 'migrate').limits.memory).to.equal('616Mi');
      });

      it('takes no impossible reading for usage', () => {
        expect(advice('glitch').containers[0].explanation.memory.observed).to.include({ p50: '200Mi', max: '200Mi' });
      });
    });
  }
});
