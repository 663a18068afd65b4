// What must hold for every workload, checked on generated ones.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import { expect } from 'chai';
import fc from 'fast-check';
import { factsOf } from '../../../modules/rightsizing/domain/planning/facts.ts';
import { plan } from '../../../modules/rightsizing/domain/planning/plan.ts';
import { withoutExplanations } from '../../../modules/rightsizing/domain/sizing/recommend.ts';
import { sumOf } from '../../../platform/domain/collections.ts';
import { sizeIn } from '../../../platform/domain/kubernetes/sizes.ts';
import { once } from '../../support/cleanup.ts';
import { advise, asJson, Gi, Mi, pods, repeat } from './builders.ts';

const RESOURCES = {
  cpu: { starvedFlag: 'throttled' },
  memory: { starvedFlag: 'oom-killed' },
};

const optional = (arbitrary, freq = 4) => fc.option(arbitrary, { nil: undefined, freq });
const rarely = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 5 }, arbitrary);
const upTo = (max) => fc.oneof(fc.integer({ min: 1, max }), fc.integer({ min: max / 8, max: max / 4 }));

function series(max) {
  const sample = fc.oneof({ arbitrary: upTo(max), weight: 9 }, fc.constantFrom(0, null, NaN, Infinity, -1));
  const pod = fc.array(sample, { maxLength: 40, size: 'max' });
  const fortnight = upTo(max);
  return optional(
    fc.array(fc.oneof(pod, fortnight), { minLength: 1, maxLength: 2 }).map((all) => pods(...all)),
    8,
  );
}

/** A request and a limit that the API server would store. */
const declared = (max, isPair) =>
  fc
    .tuple(
      optional(fc.oneof(upTo(max), fc.constantFrom(max / 4, max / 2, max)), isPair ? 1000 : 8),
      isPair ? fc.constant(0) : optional(fc.oneof(fc.nat(max), fc.constant(0))),
    )
    .map(([request, room]) => ({ request, limit: request && room !== undefined ? request + room : undefined }));

const containerNamed = (name, isGuaranteed, init) =>
  fc
    .record({
      cpu: declared(4000, isGuaranteed),
      memory: declared(4 * Gi, isGuaranteed),
      usage: fc.record({
        cpu: series(4000),
        memory: series(4 * Gi),
        throttling: fc.constantFrom(undefined, undefined, [0], [0.05], [0.05], [0.5]),
        oomKills: fc.constantFrom(undefined, undefined, [0], [0], [0], [1]),
        restarts: fc.constantFrom(undefined, [5]),
      }),
    })
    .map(({ cpu, memory, usage }) => ({
      name,
      init,
      sidecar: init,
      requests: { cpu: cpu.request, memory: memory.request },
      limits: { cpu: cpu.limit, memory: memory.limit },
      // What starved it is in the past, and stays there when the values change.
      usage: {
        ...usage,
        oomLimit: usage.oomKills?.[0] && memory.limit ? [memory.limit] : undefined,
        cpuRequest: cpu.request ?? 0,
        cpuLimit: cpu.limit ?? 0,
      },
    }));

const amounts = (cpu, memory) => fc.record({ cpu: fc.constantFrom(...cpu), memory: fc.constantFrom(...memory) });
const heapSize = optional(fc.constantFrom('64Mi', '1Gi', '3Gi'), 2);
const workloads = fc.record({
  strategy: fc.constantFrom('percentile', 'adaptive'),
  containers: fc
    .constantFrom(false, false, true)
    .chain((isGuaranteed) =>
      fc.tuple(
        containerNamed('app', isGuaranteed),
        optional(containerNamed('envoy', isGuaranteed), 2),
        optional(containerNamed('logs', isGuaranteed, true), 2),
      ),
    )
    .map((all) => all.filter(Boolean)),
  nodeRoom: optional(
    amounts([1930, 3900, 16_000], [3 * Gi, 7680 * Mi]).map((room) => ({ requests: room, limits: room })),
    2,
  ),
  settings: fc.record({
    profile: fc.constantFrom('dev', 'production', 'high-availability'),
    cpuLimits: fc.constantFrom('keep', 'keep', 'keep', 'remove', 'ratio'),
    cpuLimitRatio: fc.constantFrom('1', '1.5', '4'),
    memoryLimitEqualsRequest: fc.constantFrom(undefined, undefined, undefined, true, false),
    minRequests: rarely(amounts(['100m'], ['256Mi'])),
    maxRequests: rarely(amounts(['1500m'], ['2Gi'])),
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
  return recommendation.containers.flatMap(({ name, recommended, heldBack = [] }) => {
    const { requests, limits, usage } = workload.containers.find((container) => container.name === name);
    return Object.entries(RESOURCES).map(([resource, { starvedFlag }]) => {
      const measured = (usage[resource]?.pods ?? []).flatMap((pod) =>
        (Array.isArray(pod) ? pod : repeat(pod, 2016)).map((value, index, all) => ({ value, age: all.length - index })),
      );
      const samples = measured.filter(({ value }) => Number.isFinite(value) && value >= (resource === 'cpu' ? 0 : 1));
      return {
        resource,
        starved: recommendation.riskFlags.includes(starvedFlag),
        isHeld: heldBack.some((held) => held.resource === resource),
        steps: new Set(samples.map(({ age }) => age)).size,
        peak: Math.max(...samples.map(({ value }) => value)),
        before: { request: requests[resource], limit: limits[resource] },
        after: sizeIn(recommended, resource),
      };
    });
  });
}

function applied(workload, { containers, hpa }) {
  const sizesOf = (name, field) => {
    const { recommended } = containers.find((container) => container.name === name);
    return { cpu: sizeIn(recommended, 'cpu')[field], memory: sizeIn(recommended, 'memory')[field] };
  };
  const { autoscaler } = workload;
  const metrics = autoscaler?.metrics.map((one) => ({ ...one, target: hpa.recommendedTarget ?? one.target }));
  return {
    ...workload,
    autoscaler: autoscaler && { ...autoscaler, metrics },
    containers: workload.containers.map((one) => ({
      ...one,
      requests: sizesOf(one.name, 'request'),
      limits: sizesOf(one.name, 'limit'),
    })),
  };
}

const RUNS = Number(process.env.RUNS ?? 600);
const generated = once(() =>
  fc.sample(workloads, { seed: Number(process.env.SEED ?? 1), numRuns: RUNS }).flatMap((workload) => {
    const advice = advise(workload);
    const recommendation = advice && asJson(advice.recommendation);
    return advice ? [{ workload, recommendation, changes: changesOf(workload, recommendation) }] : [];
  }),
);

/** Checks each thing that `select` picks from a recommendation, and that it picked enough to mean something. */
function forAll(select, check) {
  let checked = 0;
  for (const one of generated()) {
    for (const subject of select(one)) {
      try {
        check(subject, one);
      } catch (error) {
        const { settings, containers, hpa, facts } = withoutExplanations(one.recommendation);
        throw new Error(`${error.message}\nfor ${JSON.stringify({ settings, hpa, facts, containers })}`, {
          cause: error,
        });
      }
      checked++;
    }
  }
  expect(checked).to.be.at.least(30);
}

const changesWhere =
  (applies) =>
  ({ changes, workload }) =>
    changes.filter((change) => applies(change, workload.settings));
const workloadsWhere = (applies) => (one) => (applies(one) ? [one] : []);
const total = (changes, resource, side) =>
  sumOf(changes, (one) => (one.resource === resource && one[side].request) || 0);
const isGuaranteed = (changes, side) =>
  changes.every((one) => one[side].limit && one[side].limit === one[side].request);

function expectNoDecrease({ before, after }) {
  expect(after.request ?? 0).to.be.at.least(before.request ?? 0);
  expect(after.limit ?? Infinity).to.be.at.least(before.limit ?? 0);
}

describe('for any workload, with either strategy', () => {
  it('a request is never above its limit', () => {
    forAll(
      changesWhere(({ after }) => after.limit !== undefined),
      ({ after }) => expect(after.request).to.be.at.most(after.limit),
    );
  });

  it('a resource that the workload has lacked never decreases', () => {
    forAll(
      changesWhere(({ starved }) => starved),
      expectNoDecrease,
    );
  });

  it('a resource without data keeps its values, unless it starved', () => {
    forAll(
      changesWhere(({ steps, starved }) => steps === 0 && !starved),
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

  it('a memory request is under the peak only for a reason, or under a limit that a heap follows', () => {
    forAll(
      changesWhere(({ resource, steps, isHeld }) => resource === 'memory' && steps > 0 && !isHeld),
      ({ after, peak }, { workload }) => {
        const hasHeap = workload.jvms.length > 0 && after.limit !== undefined;
        expect(after.request).to.be.at.least(hasHeap ? Math.min(peak, after.limit * 0.95) : peak);
      },
    );
  });

  it('no memory limit is added or lowered to under the peak', () => {
    forAll(
      changesWhere(({ resource, before, after }) => resource === 'memory' && after.limit < (before.limit ?? Infinity)),
      ({ after, peak }) => expect(after.limit).to.be.above(peak),
    );
  });

  it('by default no memory limit is added, a pair stays equal, and only a pair with a week of history is lowered', () => {
    forAll(
      changesWhere(
        ({ resource }, settings) => resource === 'memory' && settings.memoryLimitEqualsRequest === undefined,
      ),
      ({ before, after, steps }) => {
        const isPair = before.limit !== undefined && before.limit === before.request;
        if (before.limit === undefined) expect(after.limit).to.equal(undefined);
        else if (!isPair || steps < 2016) expect(after.limit).to.be.at.least(before.limit);
        if (isPair) expect(after.limit).to.equal(after.request);
      },
    );
  });

  it('Guaranteed stays Guaranteed, and whole cores stay whole', () => {
    forAll(
      workloadsWhere(({ changes }) => isGuaranteed(changes, 'before')),
      ({ changes }) => {
        expect(isGuaranteed(changes, 'after')).to.equal(true);
        const whole = changes.filter(({ resource, before }) => resource === 'cpu' && before.request % 1000 === 0);
        for (const { after } of whole) expect(after.request % 1000).to.equal(0);
      },
    );
  });

  it('by default no pod becomes Guaranteed', () => {
    const isDefault = ({ cpuLimits, memoryLimitEqualsRequest }) => cpuLimits === 'keep' && !memoryLimitEqualsRequest;
    forAll(
      workloadsWhere(({ changes, workload }) => isDefault(workload.settings) && !isGuaranteed(changes, 'before')),
      ({ changes }) => expect(isGuaranteed(changes, 'after')).to.equal(false),
    );
  });

  it('a pod grows no further than a node has room for', () => {
    forAll(
      workloadsWhere(({ workload }) => workload.nodeRoom),
      ({ changes, workload }) => {
        for (const [resource, room] of Object.entries(workload.nodeRoom.requests)) {
          expect(total(changes, resource, 'after')).to.be.at.most(Math.max(room, total(changes, resource, 'before')));
        }
      },
    );
  });

  it('an HPA scales at the same load, with a target within bounds', () => {
    forAll(
      workloadsWhere(({ recommendation }) => recommendation.hpa),
      ({ changes, recommendation }) => {
        const { metric, currentTarget, recommendedTarget = currentTarget } = recommendation.hpa;
        expect(recommendedTarget).to.be.within(Math.min(40, currentTarget), Math.max(90, currentTarget));
        const [before, after] = [total(changes, metric, 'before'), total(changes, metric, 'after')];
        // A target is a whole number.
        expect(after * recommendedTarget).to.be.closeTo(before * currentTarget, 0.5 * after + 1e-6);
      },
    );
  });

  it('the advice is a fixed point', () => {
    forAll(
      workloadsWhere(() => true),
      ({ workload, recommendation }) => {
        const next = asJson(advise(applied(workload, recommendation)).recommendation);
        const valuesOf = ({ containers }) => JSON.stringify(containers.map(({ recommended }) => recommended));
        expect(valuesOf(next), valuesOf(next)).to.equal(valuesOf(recommendation));
        expect(next.monthlySavingsUSD.total).to.equal(0);
      },
    );
  });

  it('a plan from the recommendation alone gives its values', () => {
    forAll(
      workloadsWhere(() => true),
      ({ recommendation, changes }) => {
        const { decisions, hpa } = plan(recommendation, recommendation.settings, factsOf(recommendation));
        expect(decisions.map(({ to }) => to)).to.deep.equal(changes.map(({ after }) => after));
        expect(hpa?.recommendedTarget).to.equal(recommendation.hpa?.recommendedTarget);
      },
    );
  });

  it("the result matches the API's schema", () => {
    const { components } = JSON.parse(
      readFileSync(createRequire(import.meta.url).resolve('allot/openapi.json'), 'utf8'),
    );
    const ajv = addFormats(new Ajv({ strict: false }));
    const validate = ajv.compile({ components, $ref: '#/components/schemas/WorkloadRecommendation' });
    forAll(
      workloadsWhere(() => true),
      ({ recommendation }) => expect(validate(recommendation), ajv.errorsText(validate.errors)).to.equal(true),
    );
  });
});
