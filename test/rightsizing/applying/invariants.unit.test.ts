import { expect } from 'chai';
import fc from 'fast-check';
import { templateApplier } from '../../../modules/rightsizing/domain/applying/conflict.ts';
import { limitRangeViolation } from '../../../modules/rightsizing/domain/applying/guardrails/limit-range.ts';
import { liveSizes, newPod, withDefaults } from '../../../modules/rightsizing/domain/applying/live.ts';
import { POD_WAIT_LIMIT } from '../../../modules/rightsizing/domain/applying/pod-actions.ts';
import { undo } from '../../../modules/rightsizing/domain/applying/undo.ts';
import { podTotal, qosClass, withSizes } from '../../../platform/domain/kubernetes/pod-resources.ts';
import { findSlot, sameSize, sizeAt, sizeIn, sizesAfter } from '../../../platform/domain/kubernetes/sizes.ts';
import { DAY, HOUR } from '../../../platform/domain/time.ts';
import { Mi } from '../../support/exporters.ts';
import { SLOTS, World } from './world.ts';

const RUNS = { seed: Number(process.env.SEED ?? 20261225), numRuns: Number(process.env.RUNS ?? 300) };
const NODE_MEMORY = 4 * 2 ** 40;
const maybe = (arbitrary, freq = 3) => fc.option(arbitrary, { nil: undefined, freq });

/** A limit is absent, equal to the request or above it. Recommendations may also put it below. */
const sizes = (factors) =>
  fc.tuple(
    ...SLOTS.map(({ resource }) =>
      fc
        .tuple(maybe(fc.integer({ min: 1, max: 4000 }), 12), maybe(fc.constantFrom(...factors)))
        .map(([amount, factor]) => {
          const unit = resource === 'cpu' ? 1 : Mi;
          return { request: amount && amount * unit, limit: factor && Math.ceil((amount ?? 100) * factor) * unit };
        }),
    ),
  );
const declared = sizes([1, 1.03, 2, 4]);
const advised = sizes([0.9, 1, 1, 3]);
const mode = fc.constantFrom('auto-patch', 'auto-patch', 'auto-patch', 'audit', 'off');
const policy = fc.record({
  cpu: fc.oneof(
    fc.record({ mode, limits: fc.constantFrom('keep', 'remove') }),
    fc.record({ mode, limits: fc.constant('ratio'), limitRatio: fc.constant('2') }),
  ),
  memory: fc.record({ mode, limitEqualsRequest: maybe(fc.boolean(), 2) }),
  apply: fc.record({
    strategy: fc.constantFrom('in-place', 'rollout'),
    freezeWindows: fc.constantFrom(
      [],
      [],
      [],
      [],
      [],
      [{ schedule: '@hourly', duration: '2h' }],
      [{ schedule: 'never' }],
    ),
  }),
  guardrails: fc.record({
    maxChangePercent: fc.integer({ min: 1, max: 100 }),
    minCPU: fc.constantFrom('10m', '500m'),
    cooldown: fc.constantFrom('0s', '1h'),
  }),
  hpa: fc.record({ coordinate: fc.boolean() }),
});
const limitRange = fc.oneof(
  { weight: 4, arbitrary: fc.constant(undefined) },
  fc.constant({ default: { cpu: '4' }, defaultRequest: { cpu: '1' }, maxLimitRequestRatio: { cpu: '4' } }),
  fc.constant({ min: { memory: '300Mi' }, defaultRequest: { memory: '300Mi' } }),
  fc.constant({ max: { cpu: '8' }, default: { cpu: '8' }, defaultRequest: { cpu: '8' } }),
);
const setting = fc.record({
  template: declared,
  replicas: fc.integer({ min: 0, max: 3 }),
  policy,
  limitRange,
  hpaTarget: fc.constantFrom(undefined, undefined, 60),
  kubernetesMinor: fc.constantFrom(34, 34, 34, 33),
  serverSide: fc.constantFrom(false, false, false, true),
});
const adviceOptions = fc.record({
  riskFlags: fc.constantFrom([], [], [], ['throttled'], ['oom-killed']),
  removesCpuLimit: fc.boolean(),
  demand: maybe(sizes([1, 1.5]), 2),
});

const EFFECTS = {
  wait: [fc.constantFrom(61, HOUR, 2 * HOUR), (world, seconds) => (world.now += seconds)],
  recommend: [fc.tuple(advised, adviceOptions), (world, [sizes, options]) => world.recommend(sizes, options)],
  policy: [policy, (world, spec) => (world.policy = spec)],
  pause: [fc.boolean(), (world, paused) => (world.flags = { paused })],
  freeze: [fc.constantFrom(true, false, false), (world, frozen) => (world.agent = { ...world.agent, frozen })],
  approve: [fc.constant(), (world) => world.approve()],
  oomKill: [fc.constant(), (world) => world.oomKill()],
  scale: [fc.integer({ min: 0, max: 4 }), (world, replicas) => (world.replicas = replicas)],
  edit: [declared, (world, sizes) => world.setTemplate(sizes)],
  revert: [fc.constant(), (world) => world.setTemplate(world.source)],
  undo: [fc.constant(), (world) => (world.state = undo(world.situation(), world.state).pass.state)],
};
const happening = fc.record({
  effect: fc.oneof(...Object.entries(EFFECTS).map(([name, [argument]]) => fc.tuple(fc.constant(name), argument))),
  passes: fc.array(fc.constantFrom('pass', 'pass', 'pods', 'crash'), { maxLength: 8 }),
});

/** Each value that the pass would write, beside what is there now. */
function writesOf({ actions, situation }) {
  return actions.flatMap((action) => {
    const template = situation.object.spec.template.spec;
    const admitted = (size, { resource }) => withDefaults(size, resource, situation.limitRanges);
    const inTemplate = [...(action.restore ?? []), ...(action.own ?? [])].map((slot) => ({
      ...slot,
      from: admitted(sizeAt(template, slot), slot),
      to: admitted(slot.size, slot),
    }));
    const inPods =
      action.kind === 'resize'
        ? action.pods.flatMap(({ pod, sizes }) =>
            sizes.map((slot) => ({ ...slot, pod, from: sizeAt(pod.spec, slot), to: slot.size })),
          )
        : [];
    return [...inTemplate, ...inPods].filter(({ from, to }) => !sameSize(from, to));
  });
}

function checkPass(pass, before, tally) {
  const { situation, state, actions } = pass;
  const { rules } = situation.policy;
  const writes = writesOf(pass);
  for (const { to } of writes) expect(to.request ?? 0, 'a request above its limit').to.be.at.most(to.limit ?? Infinity);
  for (const { pod, sizes } of actions.flatMap((action) => (action.kind === 'resize' ? action.pods : []))) {
    if (!before.restore)
      expect(qosClass(withSizes(pod.spec, sizes)), 'a resize that the API server refuses').to.equal(qosClass(pod.spec));
  }
  const takesFields = actions.some(({ kind, own }) => kind === 'setTarget' || own?.length > 0);
  if (templateApplier(situation)) expect(takesFields, "a write that would fail Helm's next upgrade").to.equal(false);
  if (before.restore) return void (tally.restores += writes.length);

  const isHalted = situation.hub.flags.paused || situation.agent.frozen || rules.freezeWindows.length > 0;
  if (isHalted) expect(actions, 'an action while paused or frozen').to.deep.equal([]);
  for (const write of writes) {
    const hold = findSlot(before.holds, write);
    expect(write.to.request, 'a value that no stored change has decided').to.be.oneOf([
      hold?.size.request,
      hold?.declared.request,
    ]);
    const isApproved = rules.modes[write.resource] === 'audit' && (hold.approvedRequest ?? situation.approval);
    expect(rules.modes[write.resource] === 'auto-patch' || Boolean(isApproved), 'a change in audit or off').to.equal(
      true,
    );
    tally.writes++;
  }
  if (state.progress && !before.progress) {
    checkStart(pass, before, { isHalted, tally });
    checkWhatOwnersRelyOn(pass, before);
    checkApproval(pass);
  }
}

/** The plan's own rules hold for whatever the guardrails have left of it. */
function checkWhatOwnersRelyOn({ situation, state }, before) {
  const { moves, method, target } = state.changes.at(-1);
  const { cpuLimits, memoryLimitEqualsRequest } = situation.policy.settings;
  const from = withSizes(newPod(situation), liveSizes(situation, before.holds));
  const to = withSizes(from, sizesAfter(moves));
  const isAsked = cpuLimits !== 'keep' || memoryLimitEqualsRequest !== undefined;
  if (qosClass(from) === 'Guaranteed' || (qosClass(from) === 'Burstable' && !isAsked))
    expect(qosClass(to), 'another QoS class').to.equal(qosClass(from));

  const keepsLimits = method === 'resize' && situation.kubernetesMinor === 33;
  for (const move of moves.filter(({ resource }) => resource === 'memory')) {
    if (keepsLimits)
      expect(move.to.limit ?? Infinity, 'a resize that 1.33 refuses').to.be.at.least(move.from.limit ?? Infinity);
    else if (move.from.limit && move.from.request === move.from.limit && memoryLimitEqualsRequest !== false)
      expect(move.to.limit, 'a parted pair').to.equal(move.to.request);
  }

  const current = situation.autoscalers[0]?.spec.metrics[0].resource.target.averageUtilization;
  const [requested, requestedAfter] = [from, to].map((pod) => podTotal(pod, 'cpu').request);
  if (!current || requested === requestedAfter) return;
  expect(target.to, 'an HPA that scales at another load').to.be.closeTo((current * requested) / requestedAfter, 2);
}

function checkApproval({ situation: { policy, recommendation }, state }) {
  for (const { container, resource, from, to } of state.changes.at(-1).moves) {
    if (policy.rules.modes[resource] !== 'audit') continue;
    const shown = sizeIn(recommendation.containers.find(({ name }) => name === container).recommended, resource);
    for (const field of ['request', 'limit'].filter((one) => to[one] !== undefined && to[one] !== from[one])) {
      const ends = [from[field] ?? (field === 'limit' ? Infinity : 0), shown[field] ?? from[field]];
      expect(to[field], 'further than was approved').to.be.within(Math.min(...ends), Math.max(...ends));
    }
  }
}

function checkStart({ situation, state, actions, pods }, before, { isHalted, tally }) {
  const { maxChangePercent } = situation.policy.rules;
  const { riskFlags } = situation.recommendation;
  const { moves } = state.changes.at(-1);
  expect([isHalted, state.undoneAt, actions]).to.deep.equal([false, undefined, []]);
  for (const move of moves) {
    const isStarved = riskFlags.includes(move.resource === 'cpu' ? 'throttled' : 'oom-killed');
    const share = isStarved ? 1 : 1 - maxChangePercent / 100;
    // Under a hold, the held value is what runs: a pod that has drifted is on its way back to it.
    const running = findSlot(before.holds, move)
      ? [move.from]
      : [move.from, ...pods.map((pod) => ({ request: sizeAt(pod.spec, move).request }))];
    for (const { request = 0, limit = 0 } of running) {
      expect(move.to.request ?? 0, 'a request that falls too far').to.be.at.least(request * share - 1e-6);
      expect(move.to.limit ?? Infinity, 'a limit that falls too far').to.be.at.least(limit * share - 1e-6);
    }
  }
  for (const { spec } of pods) {
    const after = withSizes(spec, state.holds);
    if (situation.limitRanges.length > 0) expect(limitRangeViolation(situation.limitRanges, after)).to.equal(undefined);
  }
  tally.starts++;
}

describe('Applying: whatever the policy, the recommendation and the cluster', () => {
  it('sets no request above its limit, decreases within bounds, and changes nothing while paused, frozen or in audit', () => {
    const tally = { starts: 0, writes: 0, restores: 0 };
    const inspect = (pass, before) => checkPass(pass, before, tally);
    const history = fc.array(happening, { minLength: 4, maxLength: 14 });
    fc.assert(
      fc.property(setting, advised, history, (start, advice, happenings) => {
        const world = new World(start);
        const startsBefore = tally.starts;
        world.recommend(advice);
        for (const {
          effect: [name, argument],
          passes,
        } of happenings) {
          for (const step of passes) {
            if (step === 'pods') world.settlePods();
            else world.pass(inspect, { crashes: step === 'crash' });
          }
          EFFECTS[name][1](world, argument);
        }
        world.run(POD_WAIT_LIMIT, inspect);

        const ids = world.events.map(({ id }) => id);
        expect(new Set(ids).size, 'an id used twice').to.equal(ids.length);
        expect(world.events.filter(({ type }) => type === 'applied').length, 'applied twice').to.be.at.most(
          tally.starts - startsBefore,
        );
        expect(world.state.restore, 'a rollback that never ends').to.equal(undefined);
      }),
      RUNS,
    );
    for (const [what, count] of Object.entries(tally)) expect(count, what).to.be.above(RUNS.numRuns / 10);
  });

  it('answers a kill at any later time with the most memory that the container had', () => {
    let restored = 0;
    const rounds = fc.array(fc.tuple(advised, fc.constantFrom(HOUR, DAY, 90 * DAY)), { minLength: 1, maxLength: 5 });
    fc.assert(
      fc.property(setting, rounds, (start, steps) => {
        const memory = { ...start.policy.memory, mode: 'auto-patch' };
        const world = new World({ ...start, replicas: 2, policy: { ...start.policy, memory } });
        const limits = () =>
          world.pods.map(({ spec }) => Math.min(sizeAt(spec, SLOTS[1]).limit ?? Infinity, NODE_MEMORY));
        let most = limits()[0];
        for (const [sizes, seconds] of steps) {
          world.recommend(sizes);
          for (const wait of [61, seconds, 61]) world.run(wait, () => (most = Math.max(most, ...limits())));
        }
        restored += Number(limits()[0] < most);
        // A pause holds back whatever else the advice still calls for.
        world.flags = { paused: true };
        world.oomKill();
        world.run();
        expect(limits()).to.deep.equal([most, most]);
        expect(sizeAt(world.template, SLOTS[1]).limit ?? 0).to.be.below(NODE_MEMORY);
      }),
      { ...RUNS, numRuns: RUNS.numRuns / 2 },
    );
    expect(restored).to.be.above(RUNS.numRuns / 30);
  });

  it('undoes any run of changes back to the very first values', () => {
    let undone = 0;
    fc.assert(
      fc.property(
        setting,
        fc.array(fc.tuple(advised, adviceOptions, policy), { minLength: 1, maxLength: 4 }),
        (start, rounds) => {
          const world = new World(start);
          const [since, template, pods] = [world.now, world.template, structuredClone(world.pods)];
          const settle = () => {
            for (let round = 0; round < 2; round++) world.run(61);
          };
          for (const [sizes, options, spec] of rounds) {
            world.recommend(sizes, options);
            settle();
            Object.assign(world, { policy: spec, now: world.now + 2 * HOUR });
          }
          undone += world.state.changes.length;
          world.state = undo(world.situation(), world.state, since).pass.state;
          settle();

          expect(world.state.undoneAt).to.be.a('string');
          expect([world.template, world.hpaTarget, world.state.holds]).to.deep.equal([template, start.hpaTarget, []]);
          const requestsIn = (list) => list.map(({ spec }) => SLOTS.map((slot) => sizeAt(spec, slot).request));
          expect(requestsIn(world.pods)).to.deep.equal(requestsIn(pods));
        },
      ),
      { ...RUNS, numRuns: RUNS.numRuns / 2 },
    );
    expect(undone).to.be.above(RUNS.numRuns / 4);
  });
});
