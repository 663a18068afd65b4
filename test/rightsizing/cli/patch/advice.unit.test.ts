import { expect } from 'chai';
import fc from 'fast-check';
import { parseQuantity } from '../../../../platform/domain/quantity.ts';
import { Gi, Mi, OOM_KILLED, repeat, THROTTLED } from '../../advice/builders.ts';
import { autoscaler, requests, utilization, yaml } from './builders.ts';
import { manifestOf, recommended, scaledOn, written } from './recommended.ts';

const pair = (cpu, memory) => ({ requests: { cpu, memory }, limits: { memory } });
const paired = (memory, used, more = {}) => ({ ...pair(1000, memory), usage: { memory: used }, ...more });
const env = (name, value) => ({ env: [{ name, value }] });

/** What an equal pair gets for this usage, with the margin of a limit. */
function limitFor(memory) {
  return recommended({ containers: [{ usage: { memory } }] }).containers[0].demand.memory.limit;
}

function patchedWith(container, template = {}, more = {}) {
  const advice = recommended({ containers: [container] });
  return written(advice, { 'web.yaml': manifestOf(advice, { app: template }), ...more });
}

describe('patching what the recommender advises', () => {
  const GUARANTEED = { requests: { cpu: 4000, memory: 2 * Gi }, limits: { cpu: 4000, memory: 2 * Gi } };

  it('keeps a pod Guaranteed and its cores whole, also where the requests come from the limits', async () => {
    const wanted = { cpu: '2', memory: limitFor(400 * Mi) };
    for (const template of [{}, { resources: { limits: { cpu: '4', memory: '2Gi' } } }]) {
      const { sizes } = await patchedWith({ ...GUARANTEED, usage: { cpu: 1500 } }, template);
      expect(sizes.app).to.deep.equal({ requests: wanted, limits: wanted });
    }
  });

  it('changes all containers of a Guaranteed pod, or none', async () => {
    const advice = recommended({ containers: [GUARANTEED, { ...GUARANTEED, name: 'worker' }] });
    const text = yaml(manifestOf(advice)).replace('memory: 2Gi', 'memory: &size 2Gi') + 'note: *size\n';
    const { changes, skips } = await written(advice, { 'web.yaml': text });
    expect(changes).to.deep.equal([]);
    expect(skips).to.include('YAML anchor');
  });

  it('does not take room on a node that another container could not give up', async () => {
    const containers = [{ requests: { cpu: 3000 } }, { name: 'worker', requests: { cpu: 500 }, usage: { cpu: 2000 } }];
    const advice = recommended({ containers, nodeRoom: { requests: { cpu: 4000 }, limits: { cpu: 4000 } } });
    const text = yaml(manifestOf(advice));
    expect((await written(advice, { 'web.yaml': text })).sizes.worker.requests.cpu).to.equal('2300m');
    const anchored = text.replace('cpu: "3"', 'cpu: &size "3"') + 'note: *size\n';
    expect((await written(advice, { 'web.yaml': anchored })).changes).to.deep.equal([]);
  });

  const fromConfigMap = (name) => ({ env: [{ name, valueFrom: { configMapKeyRef: { name: 'tuning', key: 'k' } } }] });
  const envFrom = [{ configMapRef: { name: 'tuning' } }];
  const tuning = (data) => ({
    'map.yaml': { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'tuning' }, data },
  });
  const generated = {
    'kustomization.yaml': {
      resources: ['web.yaml'],
      configMapGenerator: [{ name: 'tuning', literals: ['GOMEMLIMIT=1800MiB'] }],
    },
  };
  for (const [title, container, template, memory, files] of [
    ['nothing about a heap', paired(3 * Gi, 500 * Mi), { envFrom }, limitFor(500 * Mi), tuning({ LEVEL: 'debug' })],
    ['-Xmx2g in KAFKA_HEAP_OPTS', paired(4 * Gi, 900 * Mi), env('KAFKA_HEAP_OPTS', '-Xmx2g'), '2948Mi'],
    ['-Xmx2g under a limit that just holds it', paired(3 * Gi, 900 * Mi), env('KAFKA_HEAP_OPTS', '-Xmx2g'), '3Gi'],
    ['GOMEMLIMIT', paired(3 * Gi, 500 * Mi), env('GOMEMLIMIT', '1800MiB'), '2300Mi'],
    ['--max-old-space-size', paired(3 * Gi, 500 * Mi), { args: ['--max-old-space-size=1536'] }, '2036Mi'],
    [
      'a java command',
      paired(2 * Gi, 700 * Mi, { image: 'example.test/orders' }),
      { command: ['java', '-jar', 'orders.jar'] },
      '2Gi',
    ],
    ['JAVA_OPTS from a ConfigMap', paired(3 * Gi, 100 * Mi), fromConfigMap('JAVA_OPTS'), '3Gi'],
    ['GOMEMLIMIT from a ConfigMap', paired(3 * Gi, 500 * Mi), fromConfigMap('GOMEMLIMIT'), '3Gi'],
    ['a JVM with envFrom', paired(3 * Gi, 100 * Mi), { command: ['java'], envFrom }, '3Gi'],
    ['GOMEMLIMIT through envFrom', paired(3 * Gi, 500 * Mi), { envFrom }, '3Gi', tuning({ GOMEMLIMIT: '1800MiB' })],
    ['GOMEMLIMIT in a generated ConfigMap', paired(3 * Gi, 500 * Mi), { envFrom }, '3Gi', generated],
  ]) {
    it(`gives ${memory} of memory to a manifest with ${title}`, async () => {
      expect((await patchedWith(container, template, files)).sizes.app).to.deep.equal(pair('230m', memory));
    });
  }

  it('raises no request for a heap that is a share of no limit', async () => {
    const image = 'eclipse-temurin:21';
    const container = { image, requests: { cpu: 1000, memory: 4 * Gi }, usage: { memory: 3 * Gi } };
    const { sizes } = await patchedWith(container, { image, ...env('JAVA_OPTS', '-XX:MaxRAMPercentage=75') });
    expect(sizes.app).to.deep.equal({ ...requests('230m', '3536Mi'), limits: {} });
  });

  it("leaves a LimitRange's default limit out, unless it has to rise", async () => {
    const limited = (cpu) => ({ requests: { cpu: 500, memory: Gi }, limits: { cpu: 1000 }, usage: { cpu } });
    const template = { resources: requests('500m', '1Gi') };
    expect((await patchedWith(limited(200), template)).sizes.app).to.deep.equal(requests('230m', '460Mi'));
    const { sizes } = await patchedWith(limited(1000), template);
    expect(sizes.app).to.deep.equal({ ...requests('1150m', '460Mi'), limits: { cpu: '1150m' } });

    const removing = recommended({ containers: [limited(1000)], settings: { cpuLimits: 'remove' } });
    const held = await written(removing, { 'web.yaml': manifestOf(removing, { app: template }) });
    expect(held.sizes.app).to.deep.equal(requests('500m', '460Mi'));
    expect(held.skips).to.include('a default of the namespace');
  });
});

describe('patching what the recommender advises for an autoscaler', () => {
  const using = (name, request, cpu, more = {}) => ({
    name,
    requests: { cpu: request, memory: Gi },
    usage: { cpu },
    ...more,
  });
  const millicores = ({ requests }) => Number.parseInt(requests.cpu);

  it('counts a native sidecar, so that it still scales at 700m a pod', async () => {
    const { seen, manifest } = scaledOn('cpu', 70);
    const containers = [using('app', 500, 350), using('logs', 500, 20, { init: true, sidecar: true })];
    const advice = recommended({ containers, autoscaler: seen });
    const { sizes, target } = await written(advice, { 'web.yaml': manifestOf(advice), 'hpa.yaml': manifest });
    expect(millicores(sizes.logs)).to.be.below(100);
    expect(((millicores(sizes.app) + millicores(sizes.logs)) * target) / 100).to.be.closeTo(700, 7);
  });

  it('moves the target of one container, so that it still scales at 600m', async () => {
    const { seen, manifest } = scaledOn('cpu', 60, 'app');
    const advice = recommended({ containers: [using('app', 1000, 600), using('logger', 1000, 20)], autoscaler: seen });
    const { sizes, target } = await written(advice, { 'web.yaml': manifestOf(advice), 'hpa.yaml': manifest });
    expect([sizes.app.requests.cpu, target, sizes.logger.requests.cpu]).to.deep.equal(['690m', 87, '25m']);
  });

  const CPU = { type: 'cpu', metricType: 'Utilization', metadata: { value: '60' } };
  const scaledObject = (...triggers) => ({
    apiVersion: 'keda.sh/v1alpha1',
    kind: 'ScaledObject',
    metadata: { name: 'web', namespace: 'shop' },
    spec: { scaleTargetRef: { name: 'web' }, triggers },
  });
  const QUEUE = { type: 'rabbitmq', metadata: { value: '20' } };
  const alone = { ...scaledOn('cpu', 60).seen, name: 'keda-hpa-web' };
  const withQueue = { ...alone, metrics: [...alone.metrics, { name: 's1-rabbitmq', type: 'average', target: 20 }] };
  for (const [title, seen, manifest] of [
    ['KEDA on CPU and a queue', withQueue, scaledObject(CPU, QUEUE)],
    ['KEDA on CPU alone', alone, scaledObject(CPU)],
    ["KEDA's HPA in the metrics only", withQueue, {}],
    ['a ScaledObject that the report did not know', undefined, scaledObject(CPU, QUEUE)],
    ['an HPA that the report did not know', undefined, scaledOn('cpu', 60).manifest],
    ['such an HPA without a namespace', undefined, autoscaler({}, { namespace: undefined })],
  ]) {
    it(`sizes memory and leaves CPU for ${title}`, async () => {
      const advice = recommended({ autoscaler: seen });
      const { changes, skips } = await written(advice, { 'web.yaml': manifestOf(advice), 'hpa.yaml': manifest });
      expect(changes).to.deep.equal(['web.yaml app requests.memory=460Mi']);
      expect(skips).to.include('scales on the cpu requests');
    });
  }

  it('sizes both for KEDA on a queue alone', async () => {
    const advice = recommended({});
    const { changes } = await written(advice, { 'web.yaml': manifestOf(advice), 'hpa.yaml': scaledObject(QUEUE) });
    expect(changes).to.have.length(2);
  });
});

describe('a manifest that differs from what the recommendation saw', () => {
  const { seen, manifest } = scaledOn('cpu', 40);
  const containers = [{ ...pair(2000, 2 * Gi), usage: { cpu: 1000 } }];
  const advice = recommended({ containers, autoscaler: seen });
  const planned = limitFor(400 * Mi);
  const patchedFrom = (resources, target = 40, from = advice) =>
    written(from, {
      'web.yaml': manifestOf(from, { app: { resources } }),
      'hpa.yaml': { ...manifest, spec: { ...manifest.spec, metrics: [utilization('cpu', target)] } },
    });

  for (const [title, resources, target, words] of [
    ['a request', pair('3', '2Gi'), 40, 'app cpu 3 where the recommendation saw 2'],
    ['a limit', { ...requests('2', '2Gi'), limits: { memory: '3Gi' } }, 40, '(limit 3Gi) where'],
    ['a limit that was not there', { ...requests('2', '2Gi'), limits: { cpu: '4', memory: '2Gi' } }, 40, '(limit 4)'],
    ['a target', pair('2', '2Gi'), 50, 'a target of 50 % where the recommendation saw 40 %'],
    ['the new target without its request', pair('2', '2Gi'), 70, 'a target of 70 %'],
    ['the new request without its target', pair('1150m', '2Gi'), 40, 'app cpu 1150m'],
  ]) {
    it(`is left alone as a whole, for ${title}`, async () => {
      const { changes, skips } = await patchedFrom(resources, target);
      expect(changes).to.deep.equal([]);
      expect(skips).to.include(words).and.include('another object, or was edited since');
    });
  }

  it('is left alone when the pods had no requests, unless the source cannot know that', async () => {
    const sized = async (workload) => {
      const from = recommended({ containers: [{ requests: {} }], ...workload });
      return (await written(from, { 'web.yaml': manifestOf(from, { app: { resources: requests('3') } }) })).sizes.app;
    };
    expect(await sized({})).to.deep.equal({ requests: { cpu: '3' } });
    expect(await sized({ requestsUnknown: true })).to.deep.equal(requests('230m', '460Mi'));
  });

  it('is not one that only spells its values otherwise, or has some or all of the planned ones', async () => {
    for (const [resources, target, count] of [
      [pair('2000m', 2 * Gi), 40, 4],
      [pair(2, planned), 40, 2],
      [pair(1.15, parseQuantity(planned, 'memory')), 70, 0],
    ]) {
      const result = await patchedFrom(resources, target);
      expect([result.changes.length, result.target, result.skips]).to.deep.equal([count, 70, '']);
    }
  });

  it('is patched if it has the values that the agent replaced', async () => {
    const resized = recommended({
      containers: [{ ...pair(1150, parseQuantity(planned, 'memory')), usage: { cpu: 1000 } }],
      autoscaler: scaledOn('cpu', 70).seen,
    });
    const sizes = [
      { container: 'app', resource: 'cpu', request: '2' },
      { container: 'app', resource: 'memory', request: '2Gi', limit: '2Gi' },
    ];
    const fromHub = { ...resized, original: { sizes, hpaTarget: 40 } };
    const result = await patchedFrom(pair('2', '2Gi'), 40, fromHub);
    expect([result.sizes.app, result.target]).to.deep.equal([pair('1150m', planned), 70]);
    expect((await patchedFrom(pair('3', '2Gi'), 40, fromHub)).changes).to.deep.equal([]);
  });
});

describe('allot patch and the report', () => {
  const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
  const size = (unit) =>
    fc.record({
      request: maybe(fc.constantFrom(1, 2, 5, 10, 20, 40).map((count) => count * unit)),
      ratio: fc.constantFrom(undefined, 1, 1, 2),
      used: fc.integer({ min: 1, max: 300 }).map((count) => (count * unit) / 10),
    });
  const container = fc.record({
    cpu: size(100),
    memory: size(128 * Mi),
    steps: fc.constantFrom(6, 576, 2300),
    signals: fc.constantFrom({}, {}, {}, THROTTLED, OOM_KILLED),
  });
  const workloads = fc.record({
    drawn: fc.array(container, { minLength: 1, maxLength: 3 }),
    guaranteed: fc.constantFrom(false, false, true),
    scaling: maybe(
      fc.tuple(fc.constantFrom('cpu', 'memory'), fc.integer({ min: 30, max: 95 }), maybe(fc.constant('app'))),
    ),
    room: maybe(fc.constantFrom({ cpu: 4000, memory: 6 * Gi })),
    settings: fc.constantFrom(
      {},
      {},
      { cpuLimits: 'remove' },
      { cpuLimits: 'ratio', cpuLimitRatio: '2' },
      { memoryLimitEqualsRequest: true },
      { excluded: ['cpu'] },
      { maxRequests: { cpu: '1' } },
    ),
    strategy: fc.constantFrom('adaptive', 'percentile'),
  });

  function advised({ drawn, guaranteed, scaling, room, ...options }) {
    const limitOf = ({ request, ratio }) => (guaranteed ? request : request * ratio || undefined);
    const containers = drawn.map(({ cpu, memory, steps, signals }, index) => ({
      ...[{ name: 'app' }, { name: 'logs', init: true, sidecar: true }, { name: 'worker' }][index],
      requests: { cpu: cpu.request, memory: memory.request },
      limits: { cpu: limitOf(cpu), memory: limitOf(memory) },
      usage: { cpu: repeat(cpu.used, steps), memory: repeat(memory.used, steps), ...signals },
    }));
    const hpa = scaling && scaledOn(...scaling);
    const nodeRoom = room && { requests: room, limits: room };
    return { hpa, advice: recommended({ containers, autoscaler: hpa?.seen, nodeRoom, ...options }) };
  }
  const RUNS = { seed: 1, numRuns: Number(process.env.RUNS ?? 80) };

  it('agree on any workload', async () => {
    const property = fc.asyncProperty(workloads, async (workload) => {
      const { advice, hpa } = advised(workload);
      const { sizes, target } = await written(advice, {
        'web.yaml': manifestOf(advice),
        'hpa.yaml': hpa?.manifest ?? {},
      });
      for (const { name, recommended: wanted } of advice.containers) {
        expect({ requests: {}, limits: {}, ...sizes[name] }).to.deep.equal(wanted);
      }
      expect(target).to.equal(advice.hpa?.recommendedTarget ?? advice.hpa?.currentTarget);
    });
    await fc.assert(property, RUNS);
  });

  it('leave a second run nothing to change or to doubt, whatever else the manifests say', async () => {
    const templates = fc.record({
      app: fc.constantFrom(
        {},
        env('GOMEMLIMIT', '300MiB'),
        env('JAVA_OPTS', '-Xmx512m'),
        { command: ['java'] },
        { resources: {} },
      ),
      worker: fc.constantFrom({}, null, { resources: requests('${CPU}') }),
    });
    const property = fc.asyncProperty(workloads, templates, fc.boolean(), async (workload, own, hasHpa) => {
      const { advice, hpa } = advised(workload);
      const first = await written(advice, {
        'web.yaml': manifestOf(advice, own),
        'hpa.yaml': (hasHpa && hpa?.manifest) || {},
      });
      const second = await written(advice, first.texts);
      expect(second.changes).to.deep.equal([]);
      expect(first.skips + second.skips).to.not.include('edited since');
    });
    await fc.assert(property, RUNS);
  });
});
