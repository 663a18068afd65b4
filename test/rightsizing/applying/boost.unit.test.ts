import { expect } from 'chai';
import fc from 'fast-check';
import jsonPatch from 'fast-json-patch';
import {
  boostsOf,
  isBoostOver,
  withoutBoost,
} from '../../../modules/rightsizing/domain/applying/boost/boosted-pods.ts';
import { admissionPatch } from '../../../modules/rightsizing/domain/applying/injection.ts';
import { ANNOTATIONS } from '../../../platform/domain/kubernetes/names.ts';
import { podTotal, qosClass } from '../../../platform/domain/kubernetes/pod-resources.ts';
import { sameSize, sizeAt } from '../../../platform/domain/kubernetes/sizes.ts';
import { formatTime } from '../../../platform/domain/time.ts';
import { Mi } from '../../support/exporters.ts';
import { SLOTS, World } from './world.ts';

const MEMORY = { request: 100 * Mi, limit: 100 * Mi };
const nodeOf = (kubeletVersion, labels) => ({
  metadata: { name: 'n', labels },
  status: { nodeInfo: { kubeletVersion } },
});

function worldOf({ cpu = { request: 200, limit: 400 }, other = cpu, policy, agent, ...cluster } = {}) {
  const world = new World({
    template: [cpu, MEMORY, other, MEMORY],
    replicas: 2,
    policy: { cpu: { mode: 'auto-patch', startupBoost: '3' }, ...policy },
    nodes: [nodeOf('v1.34.1-eks')],
    ...cluster,
  });
  Object.assign(world.agent, { hasWebhook: true, ...agent });
  world.run();
  return world;
}

function admit(world, pod = { metadata: {}, spec: world.template }) {
  const patch = JSON.parse(JSON.stringify(admissionPatch(pod, world.state, world)));
  return jsonPatch.applyPatch(structuredClone(pod), patch).newDocument;
}

const cpuOf = (options) => sizeAt(admit(worldOf(options)).spec, SLOTS[0]);

describe('The start-up boost', () => {
  it('multiplies the CPU within every bound', () => {
    expect(cpuOf()).to.deep.equal({ request: 600, limit: 1200 });
    expect(cpuOf({ policy: { guardrails: { maxCPU: '300m' } } })).to.deep.equal({ request: 300, limit: 1200 });
    expect(cpuOf({ limitRange: { max: { cpu: '1' } } })).to.deep.equal({ request: 600, limit: 1000 });
    expect(cpuOf({ nodeRoom: { requests: { cpu: '800m' } } })).to.include({ request: 400 });
    expect(cpuOf({ cpu: { request: 500, limit: 500 }, policy: { guardrails: { maxCPU: '1' } } })).to.deep.equal({
      request: 999,
      limit: 999,
    });
  });

  const quota = { metadata: { name: 'q' }, spec: { hard: { cpu: '3' } }, status: { used: { cpu: '800m' } } };
  for (const [what, options] of Object.entries({
    'in audit': { policy: { cpu: { mode: 'audit', startupBoost: '3' } } },
    'without the webhook': { agent: { hasWebhook: false } },
    'in a pause': { flags: { paused: true } },
    'before 1.33': { kubernetesMinor: 32 },
    'with an old kubelet': { nodes: [nodeOf('v1.34.0'), nodeOf('v1.32.9')] },
    'with an unsupported node': { nodes: [nodeOf('v1.34.0', { a: 'b' })], agent: { unsupportedNodes: [{ a: 'b' }] } },
    'where a resize restarts': { resizePolicy: [{ resourceName: 'cpu', restartPolicy: 'RestartContainer' }] },
    'with cores of its own': { cpu: { request: 1000, limit: 1000 } },
    'where a cap would make the pod Guaranteed': { limitRange: { max: { cpu: '500m' } } },
    'where the quota could not hold all of them': { quotas: [quota] },
  })) {
    it(`is held back ${what}`, () => {
      const world = worldOf(options);
      expect(world.state.startupBoost.heldBack).to.be.a('string');
      expect(admit(world).spec).to.deep.equal(world.template);
    });
  }

  it('keeps the class and the room, is given once, and leads back to the regular values', () => {
    const cpu = fc
      .tuple(fc.integer({ min: 0, max: 30 }), fc.constantFrom(0, 1, 1, 2))
      .map(([tenths, ratio]) => ({ request: tenths * 100 || undefined, limit: tenths * 100 * ratio || undefined }));
    let boosted = 0;
    const property = fc.property(cpu, cpu, fc.integer({ min: 1, max: 16 }), (cpu, other, cores) => {
      const world = worldOf({ cpu, other, nodeRoom: { requests: { cpu: `${cores}` }, limits: { cpu: `${cores}` } } });
      const pod = admit(world);
      const requested = (spec) => podTotal(spec, 'cpu').request ?? 0;
      expect(qosClass(pod.spec)).to.equal(qosClass(world.template));
      expect(requested(pod.spec)).to.be.at.most(Math.max(cores * 1000, requested(world.template)));
      expect(admit(world, pod)).to.deep.equal(pod);
      for (const slot of SLOTS) {
        const { request = 0, limit = Infinity } = sizeAt(pod.spec, slot);
        expect(request).to.be.at.most(limit);
        expect(sameSize(sizeAt(withoutBoost(pod).spec, slot), sizeAt(world.template, slot))).to.equal(true);
      }
      boosted += Math.sign(boostsOf(pod).length);
    });
    fc.assert(property, { seed: 17, numRuns: 200 });
    expect(boosted).to.be.above(100);
  });

  it('starts from the values that the agent holds, and is no drift', () => {
    const world = worldOf({ cpu: { request: 200 } });
    world.recommend([{ request: 150 }, MEMORY, { request: 150 }, MEMORY]);
    world.run(61);
    const { metadata, spec } = admit(world);
    expect(sizeAt(spec, SLOTS[0]).request).to.equal(450);
    Object.assign(world.pods[0], { spec, metadata: { ...world.pods[0].metadata, ...metadata } });
    world.run(60, ({ actions }) => expect(actions).to.deep.equal([]));
    expect([world.state.setbacks, world.state.live[0].requests.cpu]).to.deep.equal([[], '150m']);
  });

  it('ends when the pod is ready, finds no node, or takes too long', () => {
    const isOver = (age, nodeName, status = 'False') =>
      isBoostOver(
        {
          metadata: { creationTimestamp: formatTime(0) },
          spec: { nodeName },
          status: { conditions: [{ type: 'Ready', status }] },
        },
        age,
      );
    expect([isOver(1, 'n', 'True'), isOver(30), isOver(600, 'n')]).to.deep.equal([true, true, true]);
    expect([isOver(29), isOver(599, 'n')]).to.deep.equal([false, false]);
  });

  it('takes no mark at its word', () => {
    const { spec } = worldOf({ cpu: { request: 200 } }).pods[0];
    const boost = (from, to) => JSON.stringify([{ container: 'app', from: { request: from }, to: { request: to } }]);
    for (const mark of ['', '{}', '[null]', boost(900, 200), boost(100, 300), boost('1', 200)])
      expect(boostsOf({ metadata: { annotations: { [ANNOTATIONS.startupBoost]: mark } }, spec }), mark).to.deep.equal(
        [],
      );
  });
});
