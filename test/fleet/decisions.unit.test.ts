import { expect } from 'chai';
import fc from 'fast-check';
import { ReadinessState } from '../../generated/models.ts';
import { defineDatasource } from '../../modules/fleet/domain/datasource.ts';
import { CHECKS } from '../../modules/fleet/domain/readiness/catalog.ts';
import { changesSince, toRecorded } from '../../modules/fleet/domain/readiness/changes.ts';
import { newlyAutoPatched } from '../../modules/fleet/domain/readiness/gate.ts';
import { checkPrices } from '../../modules/fleet/domain/readiness/node-checks.ts';
import { assessReadiness } from '../../modules/fleet/domain/readiness/summary.ts';
import {
  DEFAULT_RULES,
  formatRecommenderSettings,
  parseRecommenderSettings,
} from '../../modules/rightsizing/domain/settings.ts';
import { Problem } from '../../platform/domain/problem.ts';

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 300 });
const maybe = (...values) => fc.constantFrom(undefined, ...values);
const TIME = '2026-01-01T00:00:00Z';

describe('Decisions about sources', () => {
  const faults = fc.dictionary(fc.constantFrom(...CHECKS.map(({ id }) => id)), maybe('warn', 'fail', 'unknown'), {
    maxKeys: 4,
  });
  const assess = (statuses) => {
    const results = CHECKS.map(({ id }) => ({
      id,
      status: id in statuses ? statuses[id] : 'pass',
      checkedAt: TIME,
    })).filter(({ status }) => status);
    return assessReadiness({ hub: results, agent: results }, TIME);
  };

  it('a state holds exactly while no check that gates it or an earlier one is at fault', () => {
    holds(faults, (statuses) => {
      const gates = CHECKS.filter(({ id, gates }) => gates && id in statuses).map(({ gates }) =>
        ReadinessState.indexOf(gates),
      );
      expect(assess(statuses).state).to.equal(ReadinessState[Math.min(5, ...gates) - 1]);
    });
  });

  it("an agent cannot answer the hub's checks", () => {
    const agent = CHECKS.map(({ id }) => ({ id, status: 'pass', severity: 'info', source: 'hub', checkedAt: TIME }));
    expect(assessReadiness({ hub: [], agent }, TIME)).to.deep.include({
      state: 'Registered',
      blockedBy: ['agent.connected'],
    });
  });

  it('the history holds every change and nothing else', () => {
    holds(faults, faults, (a, b) => {
      const replayed = toRecorded(assess(a));
      for (const change of changesSince(toRecorded(assess(a)), assess(b))) {
        if (change.kind === 'state') replayed.state = change.toState;
        else replayed.statuses[change.checkId] = change.toStatus;
      }
      expect(replayed).to.deep.equal(toRecorded(assess(b)));
      expect(changesSince(replayed, assess(b))).to.deep.equal([]);
    });
  });

  it('no detour through another version of a policy gets past the gate', () => {
    const all = ['a', 'b', 'c'];
    const resource = fc.record({ mode: maybe('audit', 'auto-patch') });
    const policy = fc.record({
      spec: fc.record({ cpu: resource, memory: resource }),
      clusters: fc.subarray(all),
      deletedAt: maybe(undefined, TIME),
    });
    holds(policy, policy, (first, second) => {
      const gated = [...newlyAutoPatched(undefined, first, all), ...newlyAutoPatched(first, second, all)];
      expect(gated).to.include.members(newlyAutoPatched(undefined, second, all));
      expect(newlyAutoPatched(first, first, all)).to.deep.equal([]);
    });
  });

  it('a stored secret never follows a new URL', () => {
    const tls = { clientCert: 'cert', clientKey: 'STORED' };
    const stored = fc.constantFrom(
      { type: 'bearer', token: 'STORED', tls },
      { type: 'basic', username: 'u', password: 'STORED' },
      { type: 'mtls', tls },
    );
    const auth = fc.record({
      type: fc.constantFrom('none', 'bearer', 'basic', 'mtls'),
      token: maybe('', 'new'),
      username: maybe('u'),
      password: maybe(''),
      tls: maybe({ clientCert: 'cert' }),
    });
    const url = fc.constantFrom(
      'https://b.test/x',
      'https://a.test:1/x',
      'http://a.test/x',
      'https://a.test/y',
      'https://a.test/x?y',
    );
    let accepted = 0;
    holds(stored, fc.record({ url, auth, clearSecrets: maybe(true) }), (before, draft) => {
      const definition = defineDatasource({ url: 'https://a.test/x', auth: before });
      try {
        expect(JSON.stringify(defineDatasource(draft, definition))).to.not.include('STORED');
        accepted++;
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
      }
    });
    expect(accepted).to.be.above(20);
  });

  it('settings read back as they were written', () => {
    holds(fc.integer({ min: 60, max: 604_800 }), fc.integer({ min: 300, max: 604_800 }), (interval, peakWindow) => {
      const profiles = Object.fromEntries(
        Object.entries(DEFAULT_RULES.profiles).map(([name, one]) => [
          name,
          { ...one, peakWindow, strategy: 'adaptive' },
        ]),
      );
      const rules = { ...DEFAULT_RULES, interval, profiles };
      expect(parseRecommenderSettings(formatRecommenderSettings(rules))).to.deep.equal(rules);
    });
  });

  it('prices pass only with every node priced and a readable report', () => {
    const outcome = (facts) => checkPrices({ nodes: 2, priced: 2, unpriced: [], ...facts }).outcome;
    const cases = [{}, { priced: 1, unpriced: ['n'] }, { curProblem: 'denied' }, { nodes: 0, priced: 0 }];
    expect(cases.map(outcome)).to.deep.equal(['pass', 'problem', 'problem', 'unknown']);
  });
});
