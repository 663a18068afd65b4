// Each day's advice is applied, for 30 days, and usage answers to it. `SEED` and `RUNS` vary the workloads.
import { expect } from 'chai';
import fc from 'fast-check';
import { ResourceName } from '../../../generated/models.ts';
import { roomOn } from '../../../modules/rightsizing/domain/sizing/node-room.ts';
import { DEFAULT_RATES, monthlyCost } from '../../../modules/rightsizing/domain/sizing/savings.ts';
import { sumOf } from '../../../platform/domain/collections.ts';
import { byAgent, byConsole, byPatch, byReport } from './appliers.ts';
import { Cluster } from './cluster.ts';
import { HABITS, workloadsOf } from './workloads.ts';

const DAYS = 30;
const [SEED, RUNS] = [Number(process.env.SEED ?? 1), Number(process.env.RUNS ?? 1)];

const isPair = ({ requests, limits }, resource) => requests[resource] === limits[resource];
const isGuaranteed = (containers) => containers.every((one) => isPair(one, 'cpu') && isPair(one, 'memory'));
const requested = (containers, resource) => sumOf(containers, ({ requests }) => requests[resource]);

function expectSafeLimits(day, before, after) {
  const [from, to] = [before.limits.memory, after.limits.memory];
  if (from === undefined) return expect(to, 'an added memory limit').to.equal(undefined);
  if (isPair(before, 'memory')) expect(isPair(after, 'memory'), 'a pair that stays equal').to.equal(true);
  if (day < 7 || !isPair(before, 'memory')) expect(to, 'a lowered memory limit').to.be.at.least(from);
}

function expectWhatOwnersRelyOn(cluster, before) {
  const { containers: after, workload } = cluster;
  expect(isGuaranteed(after), 'the QoS class').to.equal(isGuaranteed(before.containers));
  if (isGuaranteed(after) && before.containers[0].requests.cpu % 1000 === 0) {
    expect(after[0].requests.cpu % 1000, 'whole cores').to.equal(0);
  }
  if (before.scalesAt)
    expect(cluster.scalesAt / before.scalesAt, 'the load at which it scales').to.be.closeTo(1, 0.013);
  const room = roomOn(workload.kind, [{ allocatable: workload.node, daemons: {}, requested: {} }]).requests;
  for (const resource of ResourceName) {
    const most = Math.max(room[resource], requested(before.containers, resource));
    expect(requested(after, resource), `room for ${resource}`).to.be.at.most(most);
  }
}

function expectSavingsAsFreed({ monthlySavingsUSD, averageReplicas }, before, after) {
  for (const resource of ResourceName) {
    const freed = requested(before, resource) - requested(after, resource);
    const worth = monthlyCost(freed, resource, DEFAULT_RATES) * averageReplicas;
    expect(monthlySavingsUSD[resource], `the saving of ${resource}`).to.be.closeTo(worth, 0.011);
  }
}

/** Runs a day and applies its advice. Gives what that changed. */
function runDay(cluster, day) {
  cluster.runDay();
  const usage = cluster.observe();
  const advice = cluster.advise(usage);
  const changes = byReport(advice);
  expect(byPatch(advice, cluster), 'allot patch').to.deep.equal(changes);
  expect(byConsole(advice), "the console's patch").to.deep.equal(changes);
  expect(byAgent(advice, cluster), 'the agent').to.deep.equal(changes);

  const before = { containers: cluster.containers, scalesAt: cluster.scalesAt };
  cluster.apply(advice);
  before.containers.forEach((container, index) => expectSafeLimits(day, container, cluster.containers[index]));
  expectWhatOwnersRelyOn(cluster, before);
  expectSavingsAsFreed(advice, before.containers, cluster.containers);
  if (changes.length > 0) expect(byReport(cluster.advise(usage)), 'advice on the same demand').to.deep.equal([]);
  return changes;
}

function simulate(workload) {
  const cluster = new Cluster(workload);
  const { scalesAt } = cluster;
  const days = Array.from({ length: DAYS }, (_, index) => {
    try {
      return runDay(cluster, index + 1);
    } catch (error) {
      error.message = `${workload.title}, day ${index + 1}: ${error.message}`;
      throw error;
    }
  });
  return { cluster, days, drift: scalesAt ? cluster.scalesAt / scalesAt : 1 };
}

describe('advice that is applied every day for a month', () => {
  for (const [index, habit] of Object.keys(HABITS).entries()) {
    it(`keeps its rules, agrees everywhere and does no harm: ${habit}`, () => {
      const months = fc
        .sample(workloadsOf(habit), { seed: 100 * SEED + index, numRuns: RUNS })
        .flat()
        .map(simulate);
      for (const { cluster, days, drift } of months) {
        const { title, containers } = cluster.workload;
        const firstLimit = (name) => containers.find((one) => one.name === name).limits.memory;
        const caused = cluster.failures.filter(({ container, limit = 0 }) => limit < firstLimit(container));
        expect(caused, `${title}: failures that the advice caused`).to.deep.equal([]);
        expect(drift, `${title}: the load at which it scales`).to.be.closeTo(1, 0.05);

        // At its most, each habit wants under four times its usual memory. Beyond that, advice has fed on itself.
        const [{ usual, requests, limits }] = cluster.containers;
        const ceiling = Math.max(8 * usual.memory, containers[0].limits.memory ?? 0);
        expect(Math.max(requests.memory, limits.memory ?? 0), `${title}: memory`).to.be.at.most(ceiling);
        if (habit === 'growing') continue;
        expect(
          days.slice(-7).filter((changes) => changes.length > 0),
          `${title}: the last week`,
        ).to.have.length.below(3);
      }
      expect(months.filter(({ days }) => days.flat().length > 0)).to.have.length.above(months.length / 2);
    });
  }
});
