// Workloads that plain arithmetic would harm, or promise a saving that it cannot keep.
import { expect } from 'chai';
import { roomOn } from '../../../modules/rightsizing/domain/sizing/node-room.ts';
import { sizeIn } from '../../../platform/domain/kubernetes/sizes.ts';
import { advise, Gi, Mi, OOM_KILLED, pods, recommendation, repeat, sized, THROTTLED } from './builders.ts';

const PER_DAY = 288;
const memory = (request, limit) => ({ requests: { memory: request }, limits: { memory: limit } });
const pair = (cpu, bytes) => ({ requests: { cpu, memory: bytes }, limits: { cpu, memory: bytes } });
const valuesOf = ({ recommended }, resource) => [recommended.requests[resource], recommended.limits[resource]];
const reasonsOf = ({ heldBack = [] }) => heldBack.map(({ resource, reason }) => `${resource} ${reason}`);
const node = (allocatable, requested = {}, daemons = {}) => ({ allocatable, requested, daemons });
const killedAt = (limit, hoursAgo = 0) => ({
  oomKills: [1, ...repeat(null, hoursAgo)],
  oomLimit: [limit, ...repeat(null, hoursAgo)],
});

describe('a memory limit', () => {
  it('is not added to save two cents', () => {
    expect(valuesOf(sized({ ...memory(64 * Mi), usage: { memory: 50 * Mi } }), 'memory')).to.deep.equal([
      '60Mi',
      undefined,
    ]);
  });

  it('stays on two days of history', () => {
    const usage = { memory: repeat(400 * Mi, 2 * PER_DAY) };
    expect(valuesOf(sized({ ...memory(Gi, 2 * Gi), usage }), 'memory')).to.deep.equal(['460Mi', '2Gi']);
    expect(valuesOf(sized({ ...memory(2 * Gi, 2 * Gi), usage }), 'memory')).to.deep.equal(['2Gi', '2Gi']);
  });

  it('stays on two days of history that lie a week apart', () => {
    const day = repeat(400 * Mi, PER_DAY);
    const usage = { memory: [...day, ...repeat(null, 7 * PER_DAY), ...day] };
    expect(reasonsOf(sized({ ...memory(2 * Gi, 2 * Gi), usage }))).to.deep.equal(['memory ShortHistory']);
  });

  it('is not sized from readings of nothing', () => {
    const app = sized({ ...memory(2 * Gi, 2 * Gi), usage: { memory: 0 } });
    expect(valuesOf(app, 'memory')).to.deep.equal(['2Gi', '2Gi']);
    expect(app.monthlySavingsUSD.memory).to.equal(0);
  });
});

describe('an OOM kill', () => {
  for (const [title, request, used, expected] of [
    ['a pair', 512 * Mi, 500 * Mi, ['764Mi', '764Mi']],
    ['a limit above its request', 256 * Mi, 500 * Mi, ['616Mi', '764Mi']],
    ['a pair, in a burst between two samples', 512 * Mi, 100 * Mi, ['616Mi', '616Mi']],
  ]) {
    it(`raises ${title} once, however often the advice is applied`, () => {
      let size = { request, limit: 512 * Mi };
      for (let day = 0; day < 13; day++) {
        const usage = { memory: used, ...killedAt(512 * Mi, day * 24) };
        const app = sized({ ...memory(size.request, size.limit), usage });
        // After a week the kill no longer holds the request, but the limit stays above it.
        if (day < 7) expect(valuesOf(app, 'memory'), `day ${day}`).to.deep.equal(expected);
        else expect(app.recommended.limits.memory, `day ${day}`).to.equal(expected[1]);
        size = sizeIn(app.recommended, 'memory');
      }
    });
  }

  it('adds nothing once the team has cured it', () => {
    const app = sized({ ...memory(2 * Gi, 2 * Gi), usage: killedAt(256 * Mi, 48) });
    expect(valuesOf(app, 'memory')).to.deep.equal(['2Gi', '2Gi']);
    expect(reasonsOf(app)).to.deep.equal(['memory OOMKilled']);
  });

  for (const limit of [232 * Mi, 256 * Gi]) {
    it(`at ${limit} bytes leaves the request alone under a limit the size of the node`, () => {
      const nodeRoom = roomOn('Deployment', [node({ memory: 256 * Gi })]);
      const app = sized({ ...memory(Gi, 256 * Gi), usage: { memory: 200 * Mi, ...killedAt(limit) } }, { nodeRoom });
      expect(valuesOf(app, 'memory')).to.deep.equal(['1Gi', '256Gi']);
    });
  }

  it('counts for a workload of which there is no sample', () => {
    const { containers, riskFlags } = recommendation({
      containers: [{ ...memory(Gi, Gi), usage: { cpu: undefined, memory: undefined, ...OOM_KILLED } }],
    });
    expect(valuesOf(containers[0], 'memory')).to.deep.equal(['1232Mi', '1232Mi']);
    expect(riskFlags).to.include('oom-killed');
  });

  it('counts for an init container, whose other values stay', () => {
    const setup = { name: 'setup', init: true, sidecar: false, ...pair(500, 100 * Mi), usage: OOM_KILLED };
    const { containers, confidence } = recommendation({ containers: [{}, setup] });
    expect(containers[1].recommended).to.deep.equal({
      requests: { cpu: '500m', memory: '120Mi' },
      limits: { cpu: '500m', memory: '120Mi' },
    });
    expect(confidence).to.equal(1);
  });
});

describe('throttling', () => {
  it('causes one raise, from the values of that time', () => {
    const before = (old, now) => [...repeat(old, 6 * 24), ...repeat(now, 25)];
    const usage = {
      throttling: [...repeat(0.5, 6 * PER_DAY), ...repeat(0, PER_DAY)],
      cpuRequest: before(250, 300),
      cpuLimit: before(500, 600),
    };
    const app = sized({ requests: { cpu: 300 }, limits: { cpu: 600 }, usage });
    expect(valuesOf(app, 'cpu')).to.deep.equal(['300m', '600m']);
    expect(app.riskFlags).to.include('throttled');
  });

  it('is noticed within hours under a limit that was just lowered', () => {
    const usage = {
      throttling: [...repeat(0, 2000), ...repeat(0.5, 17)],
      cpuLimit: [...repeat(2000, 166), 300, 300, 300],
    };
    expect(sized({ requests: { cpu: 230 }, limits: { cpu: 300 }, usage }).recommended.limits.cpu).to.equal('360m');
  });
});

describe('the room on a node', () => {
  it('bounds the cure of a kill, and a flag says so', () => {
    const nodeRoom = roomOn('Deployment', [
      node({ memory: 4 * Gi }),
      node({ memory: 7680 * Mi }, {}, { memory: 200 * Mi }),
    ]);
    const app = sized({ ...memory(Gi, 7 * Gi), usage: { memory: 6.9 * Gi, ...OOM_KILLED } }, { nodeRoom });
    expect(valuesOf(app, 'memory')).to.deep.equal(['7480Mi', '7680Mi']);
    expect(app.riskFlags).to.include('node-limited');
  });

  it('keeps a DaemonSet to half of what is free on the fullest of its nodes', () => {
    const nodes = [...repeat(node({ cpu: 1930 }, { cpu: 930 }), 5), node({ cpu: 32_000 })];
    const usage = { cpu: pods(...repeat(20, 5), 1917) };
    const agent = sized({ requests: { cpu: 100 }, usage }, { kind: 'DaemonSet', nodeRoom: roomOn('DaemonSet', nodes) });
    expect(agent.recommended.requests.cpu).to.equal('500m');
    expect(reasonsOf(agent)).to.deep.equal(['cpu NodeCapacity']);
  });

  it('is shared by the containers that grow, and takes nothing from one that runs today', () => {
    const nodeRoom = roomOn('Deployment', [node({ cpu: 2000 })]);
    const growing = (name, cpu) => ({ name, requests: { cpu }, usage: { cpu: 2000 } });
    const requestsOf = (...containers) =>
      recommendation({ containers, nodeRoom }).containers.map(({ recommended }) => recommended.requests.cpu);
    expect(requestsOf(growing('a', 300), growing('b', 300))).to.deep.equal(['1', '1']);
    expect(requestsOf(growing('a', 2100))).to.deep.equal(['2100m']);
  });
});

describe('a Guaranteed pod', () => {
  it('stays Guaranteed, and its whole cores stay whole', () => {
    const { recommended } = sized({ ...pair(4000, 2 * Gi), usage: { cpu: 1500 } });
    expect(recommended).to.deep.equal({
      requests: { cpu: '2', memory: '612Mi' },
      limits: { cpu: '2', memory: '612Mi' },
    });
  });

  it('gets a CPU limit above its peak, which a request need not be', () => {
    const app = sized({ ...pair(1500, Gi), usage: { cpu: [800, ...repeat(200, 4000)] } });
    expect(valuesOf(app, 'cpu')).to.deep.equal(['920m', '920m']);
  });

  for (const [settings, reason] of [
    [{ cpuLimits: 'remove' }, 'cpu QoSClass'],
    [{ cpuLimits: 'ratio', cpuLimitRatio: '2' }, 'cpu QoSClass'],
    [{ memoryLimitEqualsRequest: false }, 'memory QoSClass'],
  ]) {
    it(`stays so under ${JSON.stringify(settings)}`, () => {
      const app = sized(pair(1500, Gi), { settings });
      expect(app.recommended.limits).to.deep.equal(app.recommended.requests);
      expect(reasonsOf(app)).to.deep.equal([reason]);
    });
  }

  it('is not one if an init container has no limits', () => {
    const setup = { name: 'setup', init: true, sidecar: false, requests: {} };
    const [app] = recommendation({ containers: [pair(4000, Gi), setup] }).containers;
    expect(valuesOf(app, 'cpu')).to.deep.equal(['230m', '4']);
  });

  it('does not come about because a request reaches its limit', () => {
    const app = sized({ requests: { cpu: 100, memory: Gi }, limits: { cpu: 200, memory: Gi } });
    expect(valuesOf(app, 'cpu')).to.deep.equal(['230m', '235m']);
  });
});

describe("a runtime's memory setting", () => {
  const withTarget = (size) =>
    sized(
      { ...memory(4 * Gi, 4 * Gi), usage: { memory: 500 * Mi } },
      { jvms: [], memoryTargets: [{ name: 'app', setting: 'GOMEMLIMIT', size }] },
    );

  it('keeps the limit above it', () =>
    expect(valuesOf(withTarget('1800Mi'), 'memory')).to.deep.equal(['2300Mi', '2300Mi']));

  it('keeps the limit as it is if it cannot be read', () => {
    expect(valuesOf(withTarget(undefined), 'memory')).to.deep.equal(['4Gi', '4Gi']);
  });

  it('raises no request on a guess', () => {
    const app = sized({ image: 'eclipse-temurin:21', ...memory(4 * Gi), usage: { memory: 3 * Gi } });
    expect(valuesOf(app, 'memory')).to.deep.equal(['3536Mi', undefined]);
  });
});

describe('an autoscaler', () => {
  const scaled = (metrics, containers) =>
    recommendation({ autoscaler: { name: 'api', metrics, maxReplicas: 10 }, containers });
  const cpuOf = ({ recommended }) => sizeIn(recommended, 'cpu').request;
  const asking = (name, cpu, used) => ({ name, requests: { cpu }, usage: { cpu: used } });

  it('scales at the same load with a native sidecar', () => {
    const sidecar = { ...asking('proxy', 500, 20), init: true, sidecar: true };
    const { hpa, containers } = scaled(
      [{ name: 'cpu', type: 'utilization', target: 70 }],
      [asking('app', 500, 350), sidecar],
    );
    expect(((cpuOf(containers[0]) + cpuOf(containers[1])) * hpa.recommendedTarget) / 100).to.be.closeTo(700, 4);
  });

  it('that watches one container scales at the same load, and leaves the others free', () => {
    const metric = { name: 'cpu', type: 'utilization', target: 60, container: 'app' };
    const { hpa, containers } = scaled([metric], [asking('app', 1000, 700), asking('logger', 1000, 20)]);
    expect((cpuOf(containers[0]) * hpa.recommendedTarget) / 100).to.be.closeTo(600, 4);
    expect(cpuOf(containers[1])).to.equal(25);
  });
});

describe("a policy's bounds", () => {
  const bounded = (given, settings) => sized(given, { settings });

  it('raise and cap a request', () => {
    const app = bounded({}, { minRequests: { memory: '600Mi' }, maxRequests: { cpu: '200m' } });
    expect(app.recommended.requests).to.deep.equal({ cpu: '200m', memory: '600Mi' });
    expect(app.riskFlags).to.deep.equal(['policy-limited']);
  });

  it('lower no limit into what the container needs, and lower nothing that starved', () => {
    expect(valuesOf(bounded(memory(Gi, Gi), { maxRequests: { memory: '256Mi' } }), 'memory')).to.deep.equal([
      '612Mi',
      '612Mi',
    ]);
    expect(bounded({ usage: THROTTLED }, { maxRequests: { cpu: '200m' } }).recommended.requests.cpu).to.equal('1');
  });

  it('leave a resource whose mode is off, and count no saving for it', () => {
    const app = bounded({}, { excluded: ['cpu'] });
    expect(app.recommended.requests).to.deep.equal({ cpu: '1', memory: '460Mi' });
    expect(app.monthlySavingsUSD.cpu).to.equal(0);
    expect(reasonsOf(app)).to.deep.equal(['cpu ModeOff']);
  });
});

describe('a saving', () => {
  const setup = (cpu) => ({ name: 'setup', init: true, sidecar: false, requests: { cpu } });
  const app = { requests: { cpu: 2000 } };

  it('is none while an init container reserves what the app gives up', () => {
    const { recommendation: advice, totals } = advise({ containers: [app, setup(2000)] });
    expect(advice.monthlySavingsUSD.cpu).to.equal(0);
    expect(totals.cpu).to.include({ requested: 2, recommended: 2 });
  });

  it('stops at what an init container reserves', () => {
    // 1 core x 0.02675 x 730
    expect(recommendation({ containers: [app, setup(1000)] }).monthlySavingsUSD.cpu).to.equal(19.53);
  });

  it('counts the time that pods run', () => {
    const advice = recommendation({ kind: 'CronJob', containers: [app], usage: { lifetime: 0.2 } });
    expect(advice.averageReplicas).to.equal(0.2);
    expect(advice.monthlySavingsUSD.cpu).to.equal(6.91); // 1.77 x 0.2 x 19.5275
  });
});

describe('a job', () => {
  const runs = (value, count, every) => repeat([value, ...repeat(null, every * PER_DAY - 1)], count).flat();
  const job = (count, every) =>
    recommendation({
      kind: 'CronJob',
      containers: [{ usage: { cpu: runs(200, count, every), memory: runs(400 * Mi, count, every) } }],
    });

  it('earns confidence with fourteen nightly runs', () => expect(job(14, 1).confidence).to.equal(0.96));

  it('is sized from two weekly runs, with little confidence', () => {
    const { containers, riskFlags } = job(2, 7);
    expect(containers[0].recommended.requests).to.deep.equal({ cpu: '230m', memory: '460Mi' });
    expect(riskFlags).to.include('low-confidence');
  });

  it('is not lowered after one short run', () => {
    expect(job(1, 7).containers[0].recommended.requests).to.deep.equal({ cpu: '1', memory: '1Gi' });
  });
});
