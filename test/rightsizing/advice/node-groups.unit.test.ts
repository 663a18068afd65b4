import { expect } from 'chai';
import fc from 'fast-check';
import { describeNodeGroup } from '../../../modules/rightsizing/domain/explaining/node-groups.ts';
import { recommendByNodeGroup } from '../../../modules/rightsizing/domain/sizing/node-groups.ts';
import { DEFAULT_SETTINGS, gridsFor, profilesWith } from '../../../modules/rightsizing/domain/sizing/profiles.ts';
import { DEFAULT_RATES } from '../../../modules/rightsizing/domain/sizing/savings.ts';
import { Usage } from '../../../modules/rightsizing/domain/sizing/usage-source.ts';
import { nodeGroupOf } from '../../../platform/domain/kubernetes/node-groups.ts';
import { amountIn } from '../../../platform/domain/kubernetes/sizes.ts';
import { Gi, ID, NOW } from './builders.ts';

const GROUPS = [
  { name: '16cpu-64Gi', room: 8000 },
  { name: '2cpu-8Gi', room: 900 },
];

/** The millicores of one pod on a large node and one on a small one. */
function advise(used, requested = [500, 500]) {
  const containersAt = (cpu) => [{ name: 'app', requests: { cpu }, limits: {} }];
  const roomOf = (cpu) => ({ requests: { cpu }, limits: {} });
  const workload = {
    ...{ namespace: 'logs', kind: 'DaemonSet', name: 'shipper' },
    containers: containersAt(Math.max(...requested)),
    nodeRoom: roomOf(900),
    nodeGroups: GROUPS.map(({ name, room }, at) => ({
      name,
      containers: containersAt(requested[at]),
      nodeRoom: roomOf(room),
    })),
  };
  const [usage, grid] = [new Usage(), gridsFor('dev', NOW).cpu];
  GROUPS.forEach(({ name }, at) => {
    for (const group of [undefined, name]) {
      const series = usage.containerSeries({ ...workload, nodeGroup: group }, 'app', 'cpu', grid);
      for (let index = 0; index < grid.length; index++) series.add(index, used[at] / 1000);
    }
  });
  const settings = { ...DEFAULT_SETTINGS, profile: 'dev' };
  const options = { id: ID, now: NOW, settings, rates: DEFAULT_RATES, profiles: profilesWith('dev', 'percentile') };
  return recommendByNodeGroup(workload, usage.of(workload), options).recommendation;
}

const cpuOf = ({ containers }) => amountIn(containers[0].recommended.requests, 'cpu');

describe('DaemonSets by node group', () => {
  it('groups nodes of one type, whatever they keep for themselves', () => {
    const names = [
      { cpu: 3920, memory: 14.5 * Gi },
      { cpu: 4000, memory: 16 * Gi },
      { cpu: 940, memory: Gi / 2 },
      { cpu: 1 },
    ];
    expect(names.map(nodeGroupOf)).to.deep.equal(['4cpu-16Gi', '4cpu-16Gi', '1cpu-1Gi', undefined]);
  });

  it('gives each group its own values, and a manifest one that fits every node', () => {
    const advice = advise([2000, 100]);
    expect([cpuOf(advice), ...advice.nodeGroups.map(cpuOf)]).to.deep.equal([900, 110, 2200]);
    expect(describeNodeGroup(advice.nodeGroups[0])).to.match(/^On 1 node of up to 2cpu-8Gi, app: CPU 500m.*110m/);
  });

  it('has no groups where use does not follow the size of the node', () => {
    for (const used of [
      [120, 100],
      [30, 10],
      [100, 800],
    ])
      expect(advise(used).nodeGroups).to.equal(undefined);
  });

  it('is a fixed point, with nothing left to save', () => {
    const property = fc.property(
      fc.integer({ min: 400, max: 9000 }),
      fc.integer({ min: 1, max: 200 }),
      (large, small) => {
        const first = advise([large, small]).nodeGroups.map(cpuOf);
        const next = advise([large, small], first.toReversed());
        expect(next.nodeGroups.map(cpuOf)).to.deep.equal(first);
        expect(next.monthlySavingsUSD.total).to.equal(0);
        expect(cpuOf(next)).to.be.at.most(900);
      },
    );
    fc.assert(property, { seed: 17, numRuns: 25 });
  });
});
