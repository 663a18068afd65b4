import { expect } from 'chai';
import fc from 'fast-check';
import { estimateCapacity } from '../../../modules/cost/domain/capacity/estimate.ts';
import { bulkOf, fits, pack } from '../../../modules/cost/domain/capacity/packing.ts';
import { place } from '../../../modules/cost/domain/capacity/placement.ts';
import { sumOf } from '../../../platform/domain/collections.ts';
import { Gi } from '../../support/exporters.ts';

const RUNS = { seed: 1, numRuns: 300 };
const ROOM = { cpu: 16, memory: 32 };
const anyPods = fc.array(fc.record({ cpu: fc.nat(18), memory: fc.nat(34), count: fc.integer({ min: 1, max: 9 }) }), {
  maxLength: 40,
});
const singly = (lots) => lots.flatMap(({ count, ...size }) => Array.from({ length: count }, () => ({ ...size })));

function packPodByPod(lots) {
  const bins = [];
  const pods = singly(lots).sort((a, b) => bulkOf(b, ROOM) - bulkOf(a, ROOM) || b.cpu - a.cpu);
  for (const { cpu, memory } of pods.filter((pod) => fits(pod, ROOM))) {
    const bin = bins.find((used) => fits({ cpu: used.cpu + cpu, memory: used.memory + memory }, ROOM));
    if (bin) Object.assign(bin, { cpu: bin.cpu + cpu, memory: bin.memory + memory });
    else bins.push({ cpu, memory });
  }
  return bins;
}

const node = (name, instanceType, [cpu, memory], fields) => ({
  name,
  nodePool: 'main',
  instanceType,
  allocatable: { cpu, memory },
  ...fields,
});
const workloadOf = (name, kind = 'Deployment') => ({ namespace: 'shop', kind, name });
const group = (name, count, [cpu, memory], fields) => ({
  workload: workloadOf(name),
  nodePool: 'main',
  count,
  containers: [{ name: 'app', requests: { cpu, memory } }],
  ...fields,
});

function estimate(report, { recommended = {}, prices = { nodes: [] } } = {}) {
  const advice = Object.entries(recommended).map(([name, requests]) => [
    `shop/Deployment/${name}`,
    new Map([['app', requests]]),
  ]);
  return estimateCapacity(
    { observedAt: '2026-01-01T00:00:00Z', nodePools: [], nodes: [], podGroups: [], ...report },
    { cluster: 'east', recommended: new Map(advice), prices, methodURL: '/docs' },
  );
}

describe('packing', () => {
  it('fills the same bins as first-fit-decreasing does pod by pod', () => {
    fc.assert(
      fc.property(anyPods, (pods) => {
        expect(singly(pack(pods, ROOM, ROOM))).to.deep.equal(packPodByPod(pods));
      }),
      RUNS,
    );
  });

  it('chooses nodes that hold every pod that fits a type, whatever the order', () => {
    const anyType = fc.record({
      allocatable: fc.record({ cpu: fc.nat(16), memory: fc.nat(32) }),
      hourlyUSD: fc.option(fc.nat(5), { nil: undefined }),
    });
    const reserved = { cpu: 1, memory: 2 };
    const roomOf = ({ allocatable: { cpu, memory } }) => ({
      cpu: cpu - reserved.cpu,
      memory: memory - reserved.memory,
    });
    fc.assert(
      fc.property(anyPods, fc.array(anyType, { minLength: 1, maxLength: 4 }), fc.nat(30), (pods, types, minNodes) => {
        const setting = { pool: { minNodes }, types, reserved };
        const { nodes, needed, unplaced } = place(pods, setting);
        const fitting = singly(pods).filter((pod) => types.some((type) => fits(pod, roomOf(type))));
        expect(unplaced).to.equal(singly(pods).length - fitting.length);
        expect(needed).to.be.at.most(singly(pods).length);
        expect(sumOf(nodes.values(), (count) => count)).to.equal(Math.max(needed, minNodes));
        for (const resource of ['cpu', 'memory']) {
          const offered = sumOf(nodes, ([type, count]) => Math.max(0, roomOf(type)[resource]) * count);
          expect(offered).to.be.at.least(sumOf(fitting, (pod) => pod[resource]));
        }
        expect([...place(pods.toReversed(), setting).nodes]).to.deep.equal([...nodes]);
      }),
      RUNS,
    );
  });

  it('does not count its way through a group of any size', () => {
    expect(pack([{ cpu: 4, memory: 1, count: 4e12 }], ROOM, ROOM)).to.deep.equal([{ cpu: 16, memory: 4, count: 1e12 }]);
    expect(sumOf(pack([{ cpu: 3, memory: 1, count: 1e300 }], ROOM, ROOM), ({ count }) => count)).to.be.above(1e15);
  });

  it('takes the largest report that an agent may send', () => {
    const nodes = Array.from({ length: 10_000 }, (_, n) => node(`n${n}`, `t${n % 20}`, [`${8 + (n % 20)}`, '64Gi']));
    const podGroups = Array.from({ length: 50_000 }, (_, n) =>
      group(`w${n}`, 1 + (n % 5), [`${10 + ((n * 7919) % 2999)}m`, `${16 + ((n * 104_729) % 8191)}Mi`]),
    );
    const { totals, estimate: result } = estimate({ nodes, podGroups });
    const least = Math.max(totals.requested.cpuCores / 27, totals.requested.memoryBytes / (64 * Gi));
    expect(result.estimatedNodes).to.be.within(least, least * 1.1);
  });
});

describe('the node estimate', () => {
  const nodes = [node('a', 'big', ['8', '32Gi']), node('b', 'big', ['9', '32Gi']), node('c', 'small', ['2', '8Gi'])];
  const prices = {
    nodes: [
      { node: 'a', hourlyUSD: 0.3 },
      { node: 'b', hourlyUSD: 0.5 },
    ],
    rates: { cpuCoreHourUSD: 0.03, memoryGiBHourUSD: 0.005 },
  };
  const logs = (count, cpu) =>
    group('logs', count, [cpu, '1Gi'], { daemonSet: true, workload: workloadOf('logs', 'DaemonSet') });
  const podGroups = [group('cart', 8, ['2', '1Gi']), logs(2, '500m'), logs(1, '1')];
  const recommended = { cart: { cpu: '1' } };
  const countsOf = ({ pools }) => pools[0].instanceTypes.map(({ estimatedNodes }) => estimatedNodes);

  it('applies recommendations, sets DaemonSets aside and gives each bin the cheapest type', () => {
    const result = estimate({ nodes, podGroups }, { recommended, prices });
    expect(countsOf(result)).to.deep.equal([1, 1]);
    expect(result.pools[0].daemonSetOverhead).to.deep.equal({ cpuCores: 1, memoryBytes: Gi });
    expect([result.totals.requested.cpuCores, result.totals.requestedAfter.cpuCores]).to.deep.equal([18, 10]);
    expect(result.estimate).to.include({
      currentMonthlyUSD: 657,
      estimatedMonthlyUSD: 365,
      savingsMonthlyUSD: 292,
      recommendations: 1,
      priceSource: 'mixed',
    });
  });

  it('keeps to the allowed types unless none of them runs, and pads to the minimum', () => {
    const within = (pool) =>
      countsOf(
        estimate(
          { nodes, podGroups, nodePools: [{ name: 'main', autoscaler: 'karpenter', ...pool }] },
          { recommended, prices },
        ),
      );
    expect(within({ instanceTypes: ['small'] })).to.deep.equal([0, 8]);
    expect(within({ instanceTypes: ['other'] })).to.deep.equal([1, 1]);
    expect(within({ minNodes: 5 })).to.deep.equal([1, 4]);
  });

  it('never goes below the init containers, adds overhead, and gives an oversize pod a node of the biggest type', () => {
    const heavy = group('cart', 2, ['2', '1Gi'], { initRequests: { cpu: '8' }, overhead: { cpu: '250m' } });
    const result = estimate({ nodes, podGroups: [heavy] }, { recommended });
    expect(result.totals.requestedAfter.cpuCores).to.equal(16.5);
    expect(result.pools[0]).to.include({ unplaced: 2, estimatedNodes: 2, currentMonthlyUSD: undefined });
    expect(countsOf(result)).to.deep.equal([2, 0]);
    expect(result.estimate.priceSource).to.equal('none');
  });
});

describe('blockers', () => {
  const reasons = ['do-not-disrupt', 'safe-to-evict-false', 'local-storage'];
  const blockersUnder = (autoscaler, pool, report) =>
    estimate({
      nodePools: [
        { name: 'main', autoscaler, minNodes: 2, consolidationPolicy: 'WhenEmpty', budgets: [{ nodes: '0' }], ...pool },
      ],
      nodes: [node('a', 'big', ['8', '32Gi'], { doNotDisrupt: true, scaleDownDisabled: true })],
      podGroups: [group('cart', 1, ['1', '1Gi'])],
      pdbs: [{ namespace: 'shop', name: 'cart', disruptionsAllowed: 0, workload: workloadOf('cart') }],
      pods: [{ namespace: 'shop', name: 'cart-1', nodePool: 'main', reasons }],
      ...report,
    });
  const typesUnder = (...given) => blockersUnder(...given).blockers.map(({ type }) => type);
  const shared = ['node-pool-minimum', 'pdb-zero-disruptions'];

  it("are those that the pool's autoscaler heeds", () => {
    expect(typesUnder('karpenter')).to.have.members([
      ...shared,
      'consolidation-policy',
      'disruption-budget-zero',
      'do-not-disrupt-node',
      'do-not-disrupt-pod',
    ]);
    expect(typesUnder('cluster-autoscaler')).to.have.members([
      ...shared,
      'scale-down-disabled',
      'safe-to-evict-false',
      'local-storage',
    ]);
    expect(typesUnder('none')).to.deep.equal([]);
    expect(typesUnder('none', {}, { autoscalers: [{ kind: 'cluster-autoscaler' }] })).to.include('local-storage');
    const budget = blockersUnder('karpenter').blockers.find(({ type }) => type === 'pdb-zero-disruptions');
    expect(budget).to.include({ nodePool: 'main', workloadId: 'east/shop/Deployment/cart' });
  });

  it('leave out a budget for drift alone and a minimum that the pods need', () => {
    const pool = { minNodes: 1, budgets: [{ nodes: '0', reasons: ['Drifted'] }, { nodes: '10%' }] };
    expect(typesUnder('karpenter', pool))
      .to.not.include('disruption-budget-zero')
      .and.to.not.include('node-pool-minimum');
  });

  it('stop at 200', () => {
    const pods = Array.from({ length: 300 }, (_, n) => ({
      namespace: 'shop',
      name: `p${n}`,
      nodePool: 'main',
      reasons,
    }));
    const { blockers, blockersOmitted } = blockersUnder('karpenter', {}, { pods });
    expect([blockers.length, blockersOmitted]).to.deep.equal([200, 105]);
  });
});
