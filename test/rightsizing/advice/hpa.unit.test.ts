import { expect } from 'chai';
import { sizeIn } from '../../../platform/domain/kubernetes/sizes.ts';
import { Gi, Mi, OOM_KILLED, recommendation, repeat, THROTTLED } from './builders.ts';

const utilization = (name, target) => ({ name, type: 'utilization', target });
const QUEUE = { name: 'queue_length', type: 'average', target: 30 };

function scaled(metrics, containers, { replicas = 3, ...workload } = {}) {
  const autoscaler = { name: 'api', metrics, minReplicas: 2, maxReplicas: 10 };
  return recommendation({ ...workload, autoscaler, containers, usage: { autoscalerReplicas: replicas } });
}

/** By its usage alone, a container with the default of 200m would get 230m. */
const asking = (cpu, usage, name = 'app') => ({ name, requests: { cpu, memory: Gi }, usage });
const SETUP = { name: 'setup', init: true, sidecar: false, requests: {} };
const requests = ({ containers }, resource) => containers.map(({ recommended }) => recommended.requests[resource]);

describe('HPA coordination', () => {
  it('describes the autoscaler and flags the workload', () => {
    const { hpa, riskFlags } = scaled([utilization('cpu', 50)], [asking(300)]);
    expect(hpa).to.deep.equal({
      name: 'api',
      metric: 'cpu',
      resources: ['cpu'],
      currentTarget: 50,
      recommendedTarget: 65, // 50 x 300 / 230 = 65.2
      minReplicas: 2,
      maxReplicas: 10,
    });
    expect(riskFlags).to.deep.equal(['hpa-coupled']);
  });

  for (const metric of [QUEUE, { name: 'cpu', type: 'average', target: 2 }]) {
    it(`leaves alone an autoscaler on the average of ${metric.name}`, () => {
      const result = scaled([metric], [asking(1000)]);
      expect(result).not.to.have.property('hpa');
      expect(result.riskFlags).to.deep.equal([]);
      expect(requests(result, 'cpu')).to.deep.equal(['230m']);
    });
  }

  describe('on CPU', () => {
    for (const [title, target, containers, newTarget, expected] of [
      ['lowers the target as the request rises', 70, [asking(200)], 61, ['230m']], // 60.9
      ['accepts a target of exactly 90', 45, [asking(460)], 90, ['230m']],
      ['accepts a target of exactly 40', 80, [asking(115)], 40, ['230m']],
      ['stops at 90 with a larger request', 70, [asking(1000)], 90, ['780m']], // 70000 / 90 = 777.8
      ['stops at 40 with a smaller request', 60, [asking(100)], 40, ['150m']], // 6000 / 40
      ['recomputes the target after rounding', 50, [asking(40, { cpu: 1 })], 80, ['25m']], // 22.2 -> 25; 2000 / 25
      ['drops a move of under 5 %', 70, [asking(240)], 70, ['240m']],
      ['takes a target over 90 as the upper bound', 120, [asking(1000)], 120, ['1']],
      ['moves a target over 90 towards the bounds', 120, [asking(200)], 104, ['230m']], // 104.3
      ['takes a target under 40 as the lower bound', 30, [asking(100)], 30, ['100m']],
      ['moves a target under 40 towards the bounds', 30, [asking(250)], 33, ['230m']], // 32.6
      // 60 x 800 / 690 = 69.6
      ['sums the containers', 60, [asking(700), asking(100, { cpu: 400 }, 'b')], 70, ['230m', '460m']],
      // 54 x 2000 / 90 = 1200, shared 1 : 2
      ['scales the containers alike', 54, [asking(1000), asking(1000, { cpu: 400 }, 'b')], 90, ['400m', '800m']],
      // 54 x 2000 / 90 = 1200, of which b keeps 500
      [
        'scales around a container without data',
        54,
        [asking(1500), asking(500, { cpu: undefined }, 'b')],
        90,
        ['700m', '500m'],
      ],
      ['leaves out an init container that runs once', 70, [asking(1000), SETUP], 90, ['780m']],
      ['lets a throttled container grow within bounds', 60, [asking(1000, THROTTLED)], 50, ['1200m']],
      ['shrinks CPU after an OOM kill', 60, [asking(100, OOM_KILLED)], 40, ['150m']],
    ]) {
      it(title, () => {
        const result = scaled([utilization('cpu', target)], containers);
        expect(result.hpa.recommendedTarget).to.equal(newTarget);
        expect(requests(result, 'cpu')).to.deep.equal(expected);
      });
    }

    it('carries a scaled request into the limit, savings and explanation, and still sizes memory', () => {
      const settings = { cpuLimits: 'ratio', cpuLimitRatio: '2' };
      const [app] = scaled([utilization('cpu', 70)], [asking(1000)], { settings }).containers;
      expect(app.recommended).to.deep.equal({
        requests: { cpu: '780m', memory: '460Mi' },
        limits: { cpu: '1560m' },
      });
      expect(app.monthlySavingsUSD.cpu).to.equal(4.3); // 0.22 x 0.02675 x 730
      expect(app.explanation.cpu.notes).to.deep.equal(['raised: keeps the HPA target within bounds']);
    });

    it('does not spiral down when its advice is applied again and again', () => {
      // The autoscaler holds each pod at request x target.
      let state = { request: 1000, target: 80 };
      const history = [];
      for (let run = 0; run < 3; run++) {
        const app = asking(state.request, { cpu: (state.request * state.target) / 100 });
        const result = scaled([utilization('cpu', state.target)], [app]);
        state = { request: parseInt(requests(result, 'cpu')[0]), target: result.hpa.recommendedTarget };
        history.push(state);
      }
      // Only rounding moves the product. Resizing under a fixed target would give 736m, 680m, 628m.
      for (const { request, target } of history) expect((request * target) / 100).to.be.closeTo(800, 15);
    });
  });

  describe('on memory', () => {
    const holding = (memory, rest) => ({ requests: { cpu: 1000, memory }, ...rest });

    for (const [title, target, container, newTarget, memory] of [
      ['moves the target', 60, holding(600 * Mi), 78, '460Mi'], // 78.3
      ['stops at 90', 80, holding(Gi), 90, '912Mi'], // 80 x 1024 / 90 = 910.2
    ]) {
      it(title, () => {
        const { hpa, containers } = scaled([utilization('memory', target)], [container]);
        expect(hpa).to.include({ metric: 'memory', recommendedTarget: newTarget });
        expect(containers[0].recommended).to.deep.equal({ requests: { cpu: '230m', memory }, limits: {} });
      });
    }

    for (const [title, container, memory] of [
      ['into the buffer above the peak', holding(400 * Mi), '400Mi'],
      ['under the peak', holding(396 * Mi), '396Mi'],
      ['after an OOM kill', holding(Gi, { limits: { memory: Gi }, usage: OOM_KILLED }), '1Gi'],
    ]) {
      it(`does not shrink ${title}`, () => {
        const result = scaled([utilization('memory', 40)], [container]);
        expect(result.hpa.skipReason).to.equal('target-out-of-bounds');
        expect(requests(result, 'memory')).to.deep.equal([memory]);
      });
    }
  });

  describe('is skipped', () => {
    const CPU = utilization('cpu', 40);
    const unset = asking(undefined, {}, 'b');

    for (const [title, metrics, containers, replicas, reason] of [
      ['with two utilization metrics', [CPU, utilization('memory', 70)], [asking(300)], 3, 'unsupported-metrics'],
      ['with any other metric', [QUEUE, CPU], [asking(300)], 3, 'unsupported-metrics'],
      ['after one moment at the maximum', [CPU], [asking(300)], [10, ...repeat(2, 300)], 'max-replicas-reached'],
      ['when a container has no request', [CPU], [asking(300), unset], 9, 'missing-request'],
      ['when a request is zero', [CPU], [asking(0)], 3, 'missing-request'],
      ['for metrics before replicas', [CPU, QUEUE], [unset], 10, 'unsupported-metrics'],
      ['for replicas before requests', [CPU], [unset], 10, 'max-replicas-reached'],
      ['for requests before bounds', [CPU], [asking(100, THROTTLED), unset], 3, 'missing-request'],
      ['rather than shrink a throttled container', [CPU], [asking(1000, THROTTLED)], 3, 'target-out-of-bounds'],
      ['rather than shrink on little data', [CPU], [asking(100, { cpu: repeat(200, 11) })], 3, 'target-out-of-bounds'],
    ]) {
      it(`${title}: ${reason}`, () => {
        const result = scaled(metrics, containers, { replicas });
        expect(result.hpa.skipReason).to.equal(reason);
        expect(result.hpa).not.to.have.property('recommendedTarget');
        expect(result.riskFlags).to.include('hpa-coupled');
        for (const { current, recommended } of result.containers) {
          expect(sizeIn(recommended, 'cpu')).to.deep.equal(sizeIn(current, 'cpu'));
        }
        expect(result.monthlySavingsUSD.cpu).to.equal(0);
      });
    }

    it('and then holds each resource that it watches, and no other', () => {
      expect(requests(scaled([QUEUE, CPU], [asking(300)]), 'memory')).to.deep.equal(['460Mi']);
      const [both] = scaled([CPU, utilization('memory', 70)], [asking(300)]).containers;
      expect(both.recommended).to.deep.equal(both.current);
      expect(both.heldBack.map(({ reason }) => reason)).to.deep.equal(['HPACoupled', 'HPACoupled']);
    });

    it('and still raises a limit that throttles, which the autoscaler does not watch', () => {
      const [app] = scaled([CPU], [{ ...asking(300, THROTTLED), limits: { cpu: 500 } }], { replicas: 10 }).containers;
      expect([app.recommended.requests.cpu, app.recommended.limits.cpu]).to.deep.equal(['300m', '600m']);
    });
  });
});
