// What must hold for every workload, checked on generated ones.
import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import { expect } from 'chai';
import fc from 'fast-check';
import { parseQuantity } from '../../domain/quantity.ts';
import { advise, asJson, Gi, Mi, pods } from './builders.ts';

const RESOURCES = {
  cpu: { starvedFlag: 'throttled', step: 5, minimum: 10 },
  memory: { starvedFlag: 'oom-killed', step: 4 * Mi, minimum: 32 * Mi },
};

const optional = (arbitrary, freq = 4) => fc.option(arbitrary, { nil: undefined, freq });
const upTo = (max) => fc.oneof(fc.integer({ min: 1, max }), fc.integer({ min: max / 8, max: max / 4 }));

function series(max) {
  const sample = fc.oneof({ arbitrary: upTo(max), weight: 9 }, fc.constantFrom(0, null, NaN, Infinity, -1));
  const pod = fc.array(sample, { maxLength: 40, size: 'max' });
  return optional(
    fc.array(pod, { minLength: 1, maxLength: 2 }).map((all) => pods(...all)),
    8,
  );
}

/** A request and a limit that the API server would accept. */
const declared = (max) =>
  fc
    .tuple(optional(upTo(max), 8), optional(fc.nat(max)))
    .map(([request, room]) => ({ request, limit: room === undefined ? undefined : (request ?? 1) + room }));

const containerNamed = (name, init) =>
  fc
    .record({
      cpu: declared(4000),
      memory: declared(4 * Gi),
      usage: fc.record({
        cpu: series(4000),
        memory: series(4 * Gi),
        throttling: fc.constantFrom(undefined, [0], [0.05], [0.5]),
        oomKills: fc.constantFrom(undefined, [0], [0], [1]),
        restarts: fc.constantFrom(undefined, [5]),
      }),
    })
    .map(({ cpu, memory, usage }) => ({
      name,
      init,
      requests: { cpu: cpu.request, memory: memory.request },
      limits: { cpu: cpu.limit, memory: memory.limit },
      usage,
    }));

const heapSize = optional(fc.constantFrom('64Mi', '1Gi', '3Gi'), 2);
const workloads = fc.record({
  strategy: fc.constantFrom('percentile', 'adaptive'),
  containers: fc
    .tuple(containerNamed('app'), optional(containerNamed('envoy'), 2), optional(containerNamed('logs', true), 2))
    .map((all) => all.filter(Boolean)),
  settings: fc.record({
    profile: fc.constantFrom('dev', 'production', 'high-availability'),
    cpuLimits: fc.constantFrom('keep', 'remove', 'ratio'),
    cpuLimitRatio: fc.constantFrom('1', '1.5', '4'),
    memoryLimitEqualsRequest: fc.boolean(),
  }),
  autoscaler: optional(
    fc.record({
      name: fc.constant('api'),
      metrics: fc.tuple(
        fc.record({ name: fc.constantFrom('cpu', 'memory'), type: fc.constant('utilization'), target: upTo(160) }),
      ),
      maxReplicas: fc.constant(10),
    }),
  ),
  jvms: fc.array(
    fc.record({
      name: fc.constant('app'),
      detectedBy: fc.constant(['env']),
      maxHeap: heapSize,
      initialHeap: heapSize,
      maxRAM: heapSize,
      maxRAMPercentage: optional(fc.integer({ min: 1, max: 100 }), 2),
    }),
    { maxLength: 1 },
  ),
  gpu: optional(
    fc.record({
      pods: fc.array(fc.record({ gpus: upTo(8), gpuHourUSD: optional(upTo(8)) }), { maxLength: 2 }),
      memoryTotalBytes: optional(upTo(80 * Gi)),
    }),
  ),
  usage: fc.record({ gpuUtilization: series(120), gpuMemoryUsed: series(80 * Gi) }),
});

/** One resource of one container, before and after, in millicores or bytes. */
function changesOf(workload, recommendation) {
  return recommendation.containers.flatMap(({ name, init, recommended, riskFlags }) => {
    const { requests, limits, usage } = workload.containers.find((container) => container.name === name);
    return Object.entries(RESOURCES).map(([resource, { starvedFlag }]) => {
      const amount = (values) => values[resource] && parseQuantity(values[resource], resource);
      const measured = (usage[resource]?.pods ?? []).flatMap((pod) =>
        pod.map((value, index) => ({ value, age: pod.length - index })),
      );
      const samples = measured.filter(({ value }) => Number.isFinite(value) && value >= 0);
      return {
        resource,
        init,
        starved: riskFlags.includes(starvedFlag),
        steps: new Set(samples.map(({ age }) => age)).size,
        peak: Math.max(...samples.map(({ value }) => value)),
        before: { request: requests[resource], limit: limits[resource] },
        after: { request: amount(recommended.requests), limit: amount(recommended.limits) },
      };
    });
  });
}

/** Checks each thing that `select` picks from a recommendation, and that it picked enough to mean something. */
function forAll(select, check) {
  let checked = 0;
  const property = fc.property(workloads, (workload) => {
    const advice = advise(workload);
    fc.pre(advice !== undefined);
    const recommendation = asJson(advice.recommendation);
    for (const subject of select(changesOf(workload, recommendation), recommendation)) {
      check(subject);
      checked++;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
  expect(checked).to.be.at.least(30);
}

const changesWhere = (applies) => (changes) => changes.filter(applies);

function expectNoDecrease({ before, after }) {
  expect(after.request ?? 0).to.be.at.least(before.request ?? 0);
  expect(after.limit ?? Infinity).to.be.at.least(before.limit ?? 0);
}

describe('for any workload, with either strategy', () => {
  it('a request is never above its limit', () => {
    forAll(
      changesWhere(({ steps, after }) => steps > 0 && after.limit !== undefined),
      ({ after }) => expect(after.request).to.be.at.most(after.limit),
    );
  });

  it('a throttled or OOM-killed resource never decreases', () => {
    forAll(
      changesWhere(({ starved }) => starved),
      expectNoDecrease,
    );
  });

  it('a resource without data keeps its values', () => {
    forAll(
      changesWhere(({ steps }) => steps === 0),
      ({ before, after }) => expect(after).to.deep.equal(before),
    );
  });

  it('a resource with under 12 samples neither decreases nor gains a limit', () => {
    forAll(
      changesWhere(({ steps }) => steps > 0 && steps < 12),
      (change) => {
        expectNoDecrease(change);
        if (change.before.limit === undefined) expect(change.after.limit).to.equal(undefined);
      },
    );
  });

  it('a memory request is never under the peak', () => {
    forAll(
      changesWhere(({ resource, steps }) => resource === 'memory' && steps > 0),
      ({ after, peak }) => expect(after.request).to.be.at.least(peak),
    );
  });

  it('an HPA target stays in bounds and keeps request x target, within rounding', () => {
    const coordinated = (changes, { hpa }) =>
      hpa?.recommendedTarget
        ? [{ hpa, coupled: changes.filter((one) => one.resource === hpa.metric && !one.init) }]
        : [];
    forAll(coordinated, ({ hpa: { metric, currentTarget, recommendedTarget }, coupled }) => {
      expect(recommendedTarget).to.be.within(Math.min(40, currentTarget), Math.max(90, currentTarget));
      const sum = (side) => coupled.reduce((total, change) => total + change[side].request, 0);
      // Half a point of target, and for each request one step of rounding or the rise to the minimum.
      const { step, minimum } = RESOURCES[metric];
      const rounding = coupled.reduce((total, { after }) => total + (after.request === minimum ? minimum : step), 0);
      const tolerance = 0.5 * sum('after') + rounding * recommendedTarget;
      expect(sum('after') * recommendedTarget).to.be.closeTo(sum('before') * currentTarget, tolerance);
    });
  });

  it("the result matches the API's schema", () => {
    const { components } = JSON.parse(readFileSync(new URL('../../generated/openapi.json', import.meta.url), 'utf8'));
    const ajv = addFormats(new Ajv({ strict: false }));
    const validate = ajv.compile({ components, $ref: '#/components/schemas/WorkloadRecommendation' });
    forAll(
      (_, recommendation) => [recommendation],
      (recommendation) => expect(validate(recommendation), ajv.errorsText(validate.errors)).to.equal(true),
    );
  });
});
