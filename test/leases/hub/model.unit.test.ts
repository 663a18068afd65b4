// Random days in a lab. After every round, the scheduler's result is held against a plain statement of the rules.
import { expect } from 'chai';
import fc from 'fast-check';
import { differences } from '../../../modules/leases/domain/lab.ts';
import { schedule } from '../../../modules/leases/domain/schedule.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { formatTime } from '../../../platform/domain/time.ts';
import { World } from './world.ts';

const SEED = Number(process.env.SEED ?? 20261225);
const RUNS = Number(process.env.RUNS ?? 30);
const NOTICE = 60;

const BOARDS = { a1: 'a', a2: 'a', a3: 'a', b1: 'b', b2: 'b' };
/** What the policies below come to, for each client and board. */
const TERMS = {
  dev: { a: { priority: 0 }, b: { priority: 0, longest: 1800 } },
  ops: { a: { priority: 0 }, b: { priority: 0, longest: 1800 } },
  release: { a: { priority: 10 }, b: { priority: 5 } },
  nightly: { a: { priority: 0, spot: true }, b: { priority: 0, spot: true } },
  mixed: { a: { priority: 0 }, b: { priority: 20, spot: true } },
};
const TARGETS = [
  { selector: { matchLabels: { board: 'a' } } },
  { selector: { matchLabels: { board: 'b' } } },
  { selector: { matchExpressions: [{ key: 'board', operator: 'Exists' }] } },
  ...['a1', 'b1'].map((name) => ({ selector: {}, exporterRef: { name } })),
];

function furnish(world) {
  for (const board of ['a', 'b']) {
    const policies = Object.entries(TERMS).map(([client, { [board]: terms }]) => ({
      from: [{ clientSelector: { matchLabels: { client } } }],
      priority: terms.priority,
      spotAccess: terms.spot,
      maximumDuration: terms.longest && `${terms.longest}s`,
    }));
    world.define('policies', board, {}, { exporterSelector: { matchLabels: { board } }, policies });
  }
  for (const client of Object.keys(TERMS)) world.define('clients', client, { client });
  for (const [name, board] of Object.entries(BOARDS)) world.addExporter(name, { board });
}

function termsOf(lease, exporter) {
  const board = BOARDS[exporter];
  const terms = TERMS[lease.client][board];
  const matches = (lease.pinned ?? exporter) === exporter && (lease.selector.matchLabels?.board ?? board) === board;
  return matches && lease.duration <= (terms.longest ?? Infinity) ? terms : undefined;
}

const rankOf = (lease, exporter) => [
  Number(termsOf(lease, exporter).spot ?? 0),
  -termsOf(lease, exporter).priority,
  lease.arrival,
];
const comesBefore = (a, b) => (a.map((value, index) => value - b[index]).find(Boolean) ?? 0) < 0;
const endOf = (lease, start) => (lease.beginTime ?? start) + lease.duration;

/** Returns what is wrong with one round. */
function faultsOf(world, draft, lab, dueAt) {
  const { now } = world;
  const faults = [];
  const active = [...lab.leases.values()].filter(({ endedAt }) => endedAt === undefined);
  const holders = active.filter(({ exporter }) => exporter);
  const reservations = active.filter(({ reserved }) => reserved);
  const due = active.filter(({ exporter, beginTime = now }) => !exporter && beginTime <= now);
  const inTheWay = (lease, exporter, from, to) =>
    reservations.find((one) => one !== lease && one.reserved === exporter && one.beginTime < to && from < endOf(one));
  const couldHave = (lease, exporter) => {
    const terms = termsOf(lease, exporter);
    return terms && !(lease.reserved && terms.spot) && !inTheWay(lease, exporter, now, endOf(lease, now));
  };

  if (new Set(holders.map(({ exporter }) => exporter)).size < holders.length) faults.push('two holders');
  for (const holder of holders) {
    const end = endOf(holder, holder.grantedAt);
    const reservation = inTheWay(holder, holder.exporter, now, end);
    if (end <= now) faults.push(`${holder.name} outlives its time`);
    if (!termsOf(holder, holder.exporter)) faults.push(`${holder.name} breaks a policy`);
    if (reservation && !holder.spot) faults.push(`${holder.name} reaches into ${reservation.name}`);
    if (reservation?.beginTime <= now && holder.preemptAt === undefined && end > now + NOTICE)
      faults.push(`${holder.name} has no notice`);
  }
  for (const one of reservations) {
    if (inTheWay(one, one.reserved, Math.max(now, one.beginTime), endOf(one)))
      faults.push(`${one.name} is double-booked`);
  }

  for (const { before, after } of differences(draft.leases, lab.leases)) {
    if (before.reserved && !after.reserved && !after.exporter && !after.endReason)
      faults.push(`${after.name} lost its reservation`);
    if (after.preemptAt !== undefined && !before.preemptAt && !(after.spot && after.preemptAt >= now + NOTICE))
      faults.push(`${after.name} gets short notice`);
    if (after.endReason === 'Preempted' && !(before.preemptAt <= now))
      faults.push(`${after.name} was preempted without notice`);
    if (before.exporter || !after.exporter) continue;
    const exporter = draft.exporters.get(after.exporter);
    if (exporter.serving || !exporter.stream || exporter.state !== 'Available')
      faults.push(`${exporter.name} was not ready`);
    const overtaken = due.find(
      (other) =>
        couldHave(other, after.exporter) && comesBefore(rankOf(other, after.exporter), rankOf(after, after.exporter)),
    );
    if (overtaken && !before.reserved) faults.push(`${after.name} overtook ${overtaken.name}`);
  }

  for (const { name, serving, stream, state, unheardSince } of lab.exporters.values()) {
    const isFree =
      !serving &&
      stream &&
      state === 'Available' &&
      !unheardSince &&
      !holders.some(({ exporter }) => exporter === name);
    const neglected = isFree && due.find((lease) => couldHave(lease, name));
    if (neglected) faults.push(`${neglected.name} waits although ${name} is free`);
  }

  const justBefore = Math.max(now, Math.min(dueAt ?? Infinity, now + 86_400) - 0.5);
  for (const time of [now, justBefore]) {
    const again = schedule(lab, { ...world.moment, now: time }).lab;
    if (differences(lab.leases, again.leases).length > 0)
      faults.push(`something happens after ${time - now} s, unannounced`);
  }
  return faults;
}

const exporter = fc.constantFrom(...Object.keys(BOARDS));
const minutes = (...choices) => fc.constantFrom(...choices).map((count) => count && count * 60);
const pick = (world, index) => [...world.lab.leases.keys()][index % world.lab.leases.size];
const step = (weight, name, parts, act) => ({
  weight,
  arbitrary: fc
    .tuple(...parts)
    .map((values) => ({ label: `${name}(${JSON.stringify(values)})`, run: (world) => act(world, ...values) })),
});

const STEP = fc.oneof(
  step(
    10,
    'ask',
    [
      fc.constantFrom(...Object.keys(TERMS)),
      fc.constantFrom(...TARGETS),
      minutes(2, 10, 30, 45),
      minutes(0, 0, 0, 1, 20, 90, 240),
    ],
    (world, ...[client, target, duration, later]) =>
      world.ask(client, {
        ...target,
        duration: `${duration}s`,
        beginTime: later ? formatTime(world.now + later) : undefined,
      }),
  ),
  step(5, 'release', [fc.nat(9)], (world, index) => pick(world, index) && world.release(pick(world, index))),
  step(
    2,
    'extend',
    [fc.nat(), minutes(1, 15, 60)],
    (world, index, extendBy) => pick(world, index) && world.update(pick(world, index), { extendBy }),
  ),
  step(
    1,
    'transfer',
    [fc.nat(9), fc.constantFrom(...Object.keys(TERMS))],
    (world, index, client) => pick(world, index) && world.update(pick(world, index), { client }),
  ),
  step(7, 'advance', [fc.constantFrom(1, 20, 61, 300, 900, 2400)], (world, seconds) => world.advance(seconds)),
  step(8, 'settle', [], (world) => world.settle()),
  step(2, 'tell', [exporter], (world, name) => world.tell(name)),
  step(1, 'clean up', [exporter], (world, name) => world.report(name, 'AfterLeaseHook')),
  step(1, 'disconnect', [exporter], (world, name) => world.disconnect(name)),
  step(3, 'connect', [exporter], (world, name) => world.connect(name)),
);

describe('the scheduler, against a model', () => {
  it('never has two holders, an overtaken equal or a broken reservation', () => {
    const endings = {};
    const check = (steps, day) => {
      const done = [];
      const world = new World({ preemptNotice: NOTICE, maxWait: 7200 }, (...round) => {
        const faults = faultsOf(world, ...round);
        if (faults.length > 0) expect.fail(`Day ${day}, after ${done.slice(-3).join(', ')}: ${faults.join('; ')}`);
      });
      furnish(world);
      for (const { label, run } of steps) {
        done.push(label);
        try {
          run(world);
        } catch (error) {
          if (!(error instanceof Problem)) throw error;
          endings[error.code] = (endings[error.code] ?? 0) + 1;
        }
      }
      for (const { endReason } of world.history.values()) endings[endReason] = (endings[endReason] ?? 0) + 1;
    };
    // Shrinking a day of hundreds of steps takes many minutes, so a failure names its last steps instead.
    fc.sample(fc.array(STEP, { minLength: 400, maxLength: 800 }), { seed: SEED, numRuns: RUNS }).forEach(check);

    expect(endings.Released + endings.Expired, JSON.stringify(endings)).to.be.above(2000);
    for (const ending of ['Preempted', 'ExporterLost', 'WaitTimeout', 'reservation_clash', 'no_access']) {
      expect(endings[ending], ending).to.be.above(10);
    }
  });
});
