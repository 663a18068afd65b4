import { expect } from 'chai';
import fc from 'fast-check';
import { amountsOf, requireWithinBudget } from '../../../modules/tenants/domain/budget.ts';
import { stepForTombstone, stepForWanted } from '../../../modules/tenants/domain/hub-sync.ts';
import { observationOf } from '../../../modules/tenants/domain/observation.ts';
import { specAfterUpdate, specToCreate } from '../../../modules/tenants/domain/requests.ts';
import { statusOf, syncOf } from '../../../modules/tenants/domain/stored.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { DAY, formatTime } from '../../../platform/domain/time.ts';
import { expectSchema } from '../../support/contract.ts';

const SEEDED = { seed: 20261225, numRuns: 300 };
const NOW = 1_800_000_000;
const [UID, OTHER_UID] = ['a', 'b'].map((digit) => `0194b1c2-0000-7000-8000-00000000000${digit}`);

describe("an agent's steps towards what its hub wants", () => {
  const wanted = { name: 'atlas', uid: UID, version: 1, spec: { owner: 'alice', resources: { cpu: '4' } } };
  const config = { epoch: 'one', epochConfirmed: false, items: [wanted], tombstones: [] };
  const written = (tenant, epoch = 'one') => stepForWanted(tenant, undefined, { ...config, epoch }, true).object;
  const refusalOf = (spec, allowed = false) =>
    stepForWanted({ ...wanted, spec: { owner: 'a', ...spec } }, undefined, config, allowed).message;

  it("touches only the tenant with the hub's label and UID, and only under an epoch that it follows", () => {
    const situations = fc.record({
      uid: fc.constantFrom(UID, OTHER_UID),
      isLabelled: fc.boolean(),
      epoch: fc.constantFrom('one', 'earlier'),
      epochConfirmed: fc.boolean(),
      deletionProtection: fc.boolean(),
    });
    const property = fc.property(situations, ({ uid, isLabelled, epoch, epochConfirmed, deletionProtection }) => {
      const existing = written({ ...wanted, uid, spec: { owner: 'bob', deletionProtection } }, epoch);
      if (!isLabelled) existing.metadata.labels = {};
      const mayTouch = uid === UID && isLabelled && (epoch === 'one' || epochConfirmed);
      const current = { ...config, epochConfirmed };
      expect(stepForWanted(wanted, existing, current, false).kind).to.equal(mayTouch ? 'write' : 'leave');
      const removal = deletionProtection ? 'write' : 'delete';
      expect(stepForTombstone(wanted, existing, current).kind).to.equal(mayTouch ? removal : 'leave');
    });
    fc.assert(property, SEEDED);
  });

  it('is done when the controller has seen the spec, and keeps what others added to the object', () => {
    const { metadata, spec } = written(wanted);
    const existing = { metadata: { ...metadata, generation: 2, finalizers: ['theirs'] }, spec };
    const stateAt = (observedGeneration) =>
      stepForWanted(wanted, { ...existing, status: { observedGeneration } }, config, false).state;
    expect([stateAt(1), stateAt(2)]).to.deep.equal(['Pending', 'Synced']);
    expect(stepForWanted({ ...wanted, spec: { owner: 'bob' } }, existing, config, false).object.metadata).to.deep.equal(
      existing.metadata,
    );
  });

  it('waits for an earlier tenant of the name to go', () => {
    const earlier = { ...wanted, uid: OTHER_UID };
    expect(stepForWanted(wanted, written(earlier), { ...config, tombstones: [earlier] }, false).state).to.equal(
      'Pending',
    );
    expect(stepForWanted(wanted, written(earlier), config, false).state).to.equal('Refused');
  });

  it('refuses fields for admins unless its flag allows them, and unknown fields always', () => {
    for (const spec of [
      { targetNamespace: 'mine' },
      { vcluster: { version: '0.1.0' } },
      { vcluster: { valuesOverrides: { a: 1 } } },
    ]) {
      expect(refusalOf(spec)).to.include('--tenant-allow-admin-fields');
      expect(refusalOf(spec, true)).to.equal(undefined);
    }
    const unknown = refusalOf({ constructor: 1, resources: { gpu: '1' }, vcluster: { chart: 'x' } }, true);
    expect(unknown).to.include('spec.constructor, spec.resources.gpu, spec.vcluster.chart');
  });

  it('reports any tenant in a form that the hub takes, and chart values only of an orphan', () => {
    const vcluster = { kubernetesVersion: 'latest', valuesOverrides: { password: 'a-secret' } };
    const spec = { owner: '', displayName: `\0${'😀'.repeat(300)}`, expiresAt: '0000-01-01T00:00:00+23:00', vcluster };
    const metadata = { name: 'odd.name', uid: UID, creationTimestamp: formatTime(NOW) };
    const observed = observationOf({ metadata, spec, status: { message: 'x'.repeat(1e6) } }, false);
    expectSchema('ObservedTenant', observed);
    expect(JSON.stringify(observed))
      .to.have.length.below(3000)
      .and.not.match(/\\u|a-secret/);

    const fromHub = { ...written({ ...wanted, spec: { owner: 'alice', vcluster } }), status: {} };
    expect([true, false].map((isListed) => observationOf(fromHub, isListed).spec.vcluster)).to.deep.equal([
      undefined,
      vcluster,
    ]);
  });
});

describe('a budget', () => {
  it('is never exceeded by any sequence of requests that it lets through, and refuses none that fits', () => {
    const requests = fc.array(fc.tuple(fc.nat(3), fc.option(fc.integer({ min: 1, max: 12 }), { nil: undefined })));
    const property = fc.property(requests, (steps) => {
      const quotas = new Map();
      const sum = (except) => [...quotas].reduce((total, [id, { cpu }]) => total + (id === except ? 0 : cpu), 0);
      for (const [id, cpu] of steps) {
        const after = amountsOf({ cpu });
        const charge = () =>
          requireWithinBudget({ team: 'shop', limits: { cpu: 10_000 }, used: { cpu: sum() } }, quotas.get(id), after);
        if (cpu === undefined || sum(id) + after.cpu > 10_000) {
          expect(charge).to.throw(Problem);
        } else {
          charge();
          quotas.set(id, after);
        }
      }
    });
    fc.assert(property, SEEDED);
  });
});

describe("a tenant's lifetime", () => {
  const user = { actor: { name: 'alice' }, grants: ['operator'] };
  const admin = { actor: { name: 'root' }, grants: ['operator', 'admin'] };
  const inDays = (days) => formatTime(NOW + days * DAY);
  const limited = (caller) => ({ caller, now: NOW, maxLifetime: 7 * DAY });
  const create = (caller, spec) => specToCreate({ metadata: { name: 'a' }, spec }, limited(caller));

  it('has a limit for everyone but admins, which is also the default', () => {
    expect([create(user).expiresAt, create(admin).expiresAt]).to.deep.equal([inDays(7), undefined]);
    const before = { owner: 'alice', expiresAt: inDays(30) };
    for (const spec of [{ expiresAt: inDays(8) }, { expiresAt: null }, { deletionProtection: true }]) {
      expect(() => create(user, spec)).to.throw(Problem, 'admin');
      expect(() => specAfterUpdate(before, spec, limited(user))).to.throw(Problem, 'admin');
      expect(specAfterUpdate(before, spec, limited(admin))).to.not.deep.equal(before);
    }
    expect(specAfterUpdate(before, { sleep: true }, limited(user))).to.deep.equal({ ...before, sleep: true });
  });

  it('does not end as a side effect of lifting the protection', () => {
    const before = { owner: 'alice', expiresAt: inDays(-1), deletionProtection: true };
    const lift = (more) => specAfterUpdate(before, { deletionProtection: false, ...more }, limited(user));
    expect(lift).to.throw(Problem, 'Extend it first');
    expect(lift({ expiresAt: '2027-01-16T10:00:00.900+02:00' })).to.deep.equal({
      owner: 'alice',
      expiresAt: inDays(1),
    });
  });
});

describe('what people are told of a tenant', () => {
  const observed = { status: { phase: 'Ready' }, kubeconfigDigest: 'a' };
  const tenant = { cluster: 'east', managedBy: 'hub', version: 1, observed, reportedAt: NOW };

  it('is Ready only once its kubeconfig can be downloaded', () => {
    const phaseOf = (fields) => statusOf({ ...tenant, ...fields }, { state: 'Synced' }).phase;
    expect([phaseOf(), phaseOf({ kubeconfigDigest: 'a' })]).to.deep.equal(['Provisioning', 'Ready']);
  });

  it('says when the agent has fallen silent', () => {
    expect([syncOf(tenant, NOW + 60).message, syncOf(tenant, NOW + 600).message]).to.deep.equal([
      undefined,
      'The agent in east has stopped reporting tenants.',
    ]);
  });
});
