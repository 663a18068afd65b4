import { createHash } from 'node:crypto';
import { expect } from 'chai';
import { listPolicies } from '../../../db/rightsizing/policy/policies.ts';
import { getOverride, putOverride } from '../../../modules/rightsizing/hub/policy/overrides.ts';
import { allPages, expectProblem, ok } from '../../support/api.ts';
import { onEachEngine } from '../../support/hub.ts';
import { codeOf, ifMatch, operatorOf, reason, refOf, statusesOf, statusOf, useCluster } from './fixtures.ts';

const AUTO_CPU = { cpu: { mode: 'auto-patch' } };
const BAD_SPECS = [
  [{ guardrails: { maxChangePrecent: 5 } }, 'spec.guardrails.maxChangePrecent is unknown'],
  [{ apply: { freezeWindows: [{ shedule: '@daily' }] } }, 'spec.apply.freezeWindows.0.shedule is unknown'],
  [{ guardrails: { maxChangePercent: 0 } }, 'spec.guardrails.maxChangePercent must be >= 1'],
  [{ cpu: { limits: 'ratio' } }, 'spec.cpu.limitRatio'],
];

onEachEngine('policies', (newStorage) => {
  const { hub, cluster } = useCluster(newStorage);
  beforeEach(() => cluster.makeReady());
  // The name is unique in the hub, and the policy stays out of other tests' clusters.
  const draft = (spec, fields) => ({
    type: 'policy',
    name: cluster.name,
    clusters: [cluster.name],
    spec: { priority: 100, ...spec },
    ...fields,
  });
  const create = (spec, fields) => hub.api.createPolicy({ body: { reason, ...draft(spec, fields) } });
  const at = ({ id, version }) => ({ path: { policyId: id }, headers: ifMatch(version) });
  const update = (policy, spec, fields) =>
    hub.api.updatePolicy({ ...at(policy), body: { reason, ...draft(spec, fields) } });
  const remove = (policy) => hub.api.deletePolicy({ ...at(policy), body: { reason } });
  const revert = (policy, version) => hub.api.revertPolicy({ ...at(policy), body: { version, reason } });
  const sent = async () => (await cluster.config()).policies.map(({ name }) => name);

  const cart = () => ({ id: cluster.idOf('cart') });
  const override = (spec, headers) => hub.api.putWorkloadOverride({ path: cart(), headers, body: { spec, reason } });
  const effective = (name) => ok(hub.api.getEffectivePolicy({ path: { id: cluster.idOf(name) } }));
  const preview = (changes, limit) => hub.api.previewPolicyChange({ body: { changes, limit } });
  const inGit = (name, spec) => ({ name, source: 'git', priority: spec.priority, generation: 1, valid: true, spec });

  it('keep every version, and come back by a revert', async () => {
    const first = await ok(create(AUTO_CPU, { description: 'first', overrideReadiness: true }));
    const second = await ok(update(first, { priority: 7 }));
    expect(second).to.include({ id: first.id, priority: 7, version: 2 }).and.not.have.property('description');
    const deleted = await ok(remove(second));
    expect([await sent(), await ok(hub.api.getPolicy(at(first)))]).to.deep.equal([[], deleted]);
    for (const refused of [update(deleted), remove(deleted)]) await expectProblem(refused, 409, 'policy_deleted');
    for (const version of [3, 4, 1e20]) await expectProblem(revert(deleted, version), 400, 'invalid_version');

    const { id, name, type, priority, spec } = first;
    expect(await ok(revert(deleted, 1)))
      .to.deep.include({ spec, description: 'first' })
      .and.not.have.property('deletedAt');
    expect((await cluster.config()).policies).to.deep.equal([{ id, name, type, priority, spec, version: 4 }]);

    const versions = await allPages(hub.api.listPolicyVersions, { ...at(first), query: { limit: 3 } });
    expect(versions.map((one) => [one.version, one.operation, one.deleted, one.revertedFrom])).to.deep.equal([
      [4, 'revert', false, 1],
      [3, 'delete', true, undefined],
      [2, 'update', false, undefined],
      [1, 'create', false, undefined],
    ]);
    const changes = await cluster.changes({ targetId: id });
    expect(changes.map(({ action, after }) => [action, after && after.overrideReadiness])).to.deep.equal([
      ['PolicyCreated', true],
      ['PolicyUpdated', undefined],
      ['PolicyDeleted', null],
      ['PolicyReverted', undefined],
    ]);
  });

  it('are refused when they break a rule, with its path', async () => {
    const policy = await ok(create());
    for (const [spec, detail] of BAD_SPECS) {
      for (const write of [create(spec), update(policy, spec)]) {
        expect((await expectProblem(write, 400, 'invalid_policy')).detail).to.include(detail);
      }
      expect((await expectProblem(override(spec), 400, 'invalid_override')).detail).to.include(detail);
    }
    for (const [spec, fields] of [
      ...[undefined, 0, 900_000].map((priority) => [{ priority }]),
      ...[undefined, 'ro-mine', 'a..b', 'A'].map((name) => [{}, { name }]),
      [{}, { type: 'workload-override' }],
      [{}, { type: 'global-default' }],
      [{}, { type: 'cluster-default', clusters: [] }],
      [{ selector: { namespaces: ['shop'] } }, { type: 'cluster-default' }],
    ]) {
      await expectProblem(create(spec, fields), 400, 'invalid_policy');
    }
    for (const spec of [{ priority: 1 }, { selector: {} }])
      await expectProblem(override(spec), 400, 'invalid_override');
    await expectProblem(create({}, { clusters: ['nowhere'] }), 400, 'unknown_cluster');
    await expectProblem(update(policy, {}, { type: 'cluster-default' }), 400, 'type_immutable');

    const unknown = { id: crypto.randomUUID(), version: 1 };
    const reads = [hub.api.getPolicy(at(unknown)), hub.api.listPolicyVersions(at(unknown))];
    for (const call of [...reads, update(unknown), remove(unknown), revert(unknown, 1)]) {
      await expectProblem(call, 404, 'not_found');
    }
  });

  it('have one winner when writes race, and one holder of a name', async () => {
    const five = (call) => statusesOf(Array.from({ length: 5 }, call));
    expect(await five(() => create({}, { type: 'cluster-default' }))).to.deep.equal([201, 409, 409, 409, 409]);
    expect(await five(() => override({}))).to.deep.equal([200, 428, 428, 428, 428]);
    const policy = await ok(create());
    expect(await five(() => update(policy))).to.deep.equal([200, 412, 412, 412, 412]);
    for (const stale of [remove(policy), revert(policy, 1)]) await expectProblem(stale, 412, 'version_conflict');

    const deleted = await ok(remove({ ...policy, version: 2 }));
    await ok(create());
    await expectProblem(create(), 409, 'already_exists');
    await expectProblem(revert(deleted, 1), 409, 'already_exists');
  });

  it('are listed and sent by layer, unless the cluster takes them from Git', async () => {
    await ok(create({ priority: 9 }, { name: 'low' }));
    await ok(create({ priority: 10 }, { name: 'high' }));
    await ok(create({}, { type: 'cluster-default' }));
    const global = await ok(create({}, { type: 'global-default', clusters: [] }));
    await expectProblem(create({}, { type: 'global-default', clusters: [] }), 409, 'already_exists');
    expect((await cluster.config()).policies.map(({ name, spec }) => [name, spec.priority])).to.deep.equal([
      ['ro-global-defaults', 0],
      ['ro-cluster-defaults', 10],
      ['high', 10],
      ['low', 9],
    ]);
    await ok(remove(global));
    const listed = async (query) =>
      (await ok(hub.api.listPolicies({ query: { cluster: cluster.name, ...query } }))).items.map(({ name }) => name);
    expect(await listed()).to.deep.equal(await sent());
    expect(await listed({ type: ['global-default', 'policy'], includeDeleted: true })).to.deep.equal([
      'ro-global-defaults',
      'high',
      'low',
    ]);

    await cluster.update({ policySource: 'git' });
    expect(await sent()).to.deep.equal([]);
    expect((await effective('cart')).warnings.join()).to.include('takes its policies from Git');
  });

  describe('for one workload', () => {
    it('select only that one, and never take an ETag of an earlier life', async () => {
      await expectProblem(hub.api.getWorkloadOverride({ path: cart() }), 404, 'not_found');
      const first = await ok(override(AUTO_CPU));
      const digest = createHash('sha256').update('shop/Deployment/cart').digest('hex').slice(0, 16);
      const selector = { namespaces: ['shop'], kinds: ['Deployment'], workloads: [refOf('cart')] };
      expect(first).to.deep.include({
        name: `ro-override-${digest}`,
        spec: { ...AUTO_CPU, selector, priority: 900_000 },
      });
      expect([
        await ok(hub.api.getWorkloadOverride({ path: cart() })),
        (await cluster.workload('cart')).override,
      ]).to.deep.equal([first, first]);
      expect(await sent()).to.deep.equal([first.name]);
      await expectProblem(update(first, {}, { type: 'workload-override' }), 400, 'invalid_policy');

      await ok(override({}, ifMatch(1)));
      const clear = (version) =>
        hub.api.deleteWorkloadOverride({ path: cart(), headers: ifMatch(version), body: { reason } });
      await expectProblem(clear(1), 412, 'version_conflict');
      await ok(clear(2));
      await expectProblem(clear(3), 404, 'not_found');
      await expectProblem(override({}, ifMatch(2)), 412, 'version_conflict');
      expect(await ok(override({}))).to.include({ id: first.id, version: 4 });

      const { configChanges } = await ok(hub.api.getWorkloadHistory({ path: cart() }));
      expect(configChanges.map(({ action }) => action)).to.deep.equal([
        'OverrideSet',
        'OverrideCleared',
        'OverrideSet',
        'OverrideSet',
      ]);
      const path = { id: cluster.idOf('unknown') };
      await expectProblem(hub.api.putWorkloadOverride({ path, body: { spec: {}, reason } }), 404, 'workload_not_found');
      await expectProblem(hub.api.getEffectivePolicy({ path }), 404, 'workload_not_found');
    });

    it('need an admin for auto-patch in prod, and stay within the team', async () => {
      const workloadId = cart().id;
      const put = (caller, input) =>
        codeOf(putOverride(hub.modules.rightsizing, caller, { workloadId }, { spec: AUTO_CPU, reason, ...input }));
      const [owner, stranger] = [operatorOf(['unassigned']), operatorOf(['other'])];
      expect(await put(owner)).to.equal('admin_required');
      await cluster.update({ environment: 'non-prod' });
      expect(await put(owner, { overrideReadiness: true })).to.equal('admin_required');
      expect([await put(stranger), await put(owner)]).to.deep.equal(['scope_forbidden', 'accepted']);

      expect(await codeOf(getOverride(hub.db, stranger.scope, workloadId))).to.equal('workload_not_found');
      const visibleTo = async ({ scope }) => (await listPolicies(hub.db, scope, { workloadId })).length;
      expect([await visibleTo(owner), await visibleTo(stranger)]).to.deep.equal([1, 0]);
    });

    it('need an admin for a health query, which an operator may then keep', async () => {
      const workloadId = cart().id;
      const specOf = (health, restarts) => ({ guardrails: { rollback: { health, restarts } } });
      const put = (spec, ifMatch) =>
        codeOf(
          putOverride(hub.modules.rightsizing, operatorOf(['unassigned']), { workloadId, ifMatch }, { spec, reason }),
        );
      const health = { query: 'errors', max: '1' };
      expect(await put(specOf(health))).to.equal('admin_required');
      const body = { spec: specOf(health), reason };
      const { version } = await ok(hub.api.putWorkloadOverride({ path: { id: workloadId }, body }));
      expect(await put(specOf({ ...health, max: '2' }), `"${version}"`)).to.equal('admin_required');
      expect(await put(specOf(health, 5), `"${version}"`)).to.equal('accepted');
    });
  });

  it("are explained through the hub's layers and those that the agent reports", async () => {
    const policyInventory = [inGit('web', { priority: 200, selector: { matchLabels: { tier: 'web' } }, ...AUTO_CPU })];
    const status = statusOf('cart', {
      policy: 'web',
      labels: { tier: 'web' },
      annotations: { 'kerf.getkerf.dev/memory-mode': 'off' },
    });
    await ok(cluster.report([status], { policyInventory, clusterDefaults: { profile: 'dev' } }));
    await ok(create({ guardrails: { cooldown: '1h' } }, { type: 'cluster-default' }));
    const loser = await ok(create());
    await ok(override({ apply: { strategy: 'rollout' } }));

    const { layers, fields, ...rest } = await effective('cart');
    expect(layers.map(({ source, applied }) => (applied ? source : 'lost'))).to.deep.equal([
      'built-in',
      'cluster-default-chart',
      'cluster-default',
      'lost',
      'policy',
      'workload-override',
      'annotation',
    ]);
    expect(layers[3]).to.include({ policyId: loser.id, origin: 'hub' });
    expect(fields).to.deep.include({ path: 'cpu.mode', value: 'auto-patch', source: 'policy', name: 'web' });
    expect(rest).to.deep.include({ agentModes: status.modes, agentPolicy: 'web', warnings: [] });
    expect(rest.modes).to.include({ cpu: 'auto-patch', memory: 'off' });
    expect((await effective('catalog')).warnings.join()).to.include('labels unknown');

    await ok(create({ priority: 300, cpu: { mode: 'off' } }, { name: 'web' }));
    await ok(cluster.report([], { policyInventory, readOnly: true }));
    const later = await effective('cart');
    expect(later.modes.cpu).to.equal('audit');
    expect(later.warnings.join()).to.include('has its own policy named web');
    expect(later.layers.map(({ source }) => source)).to.not.include('cluster-default-chart');
  });

  describe('in a preview', () => {
    it('change what the real write then changes, and nothing is stored', async () => {
      await ok(cluster.report([statusOf('catalog', { annotations: { 'kerf.getkerf.dev/mode': 'off' } })]));
      const rows = (await ok(hub.api.listWorkloads({ query: { cluster: cluster.name } }))).items.filter(
        ({ name }) => name !== 'catalog',
      );
      const cpu = Number((rows[0].monthlySavingsUSD.cpu + rows[1].monthlySavingsUSD.cpu).toFixed(2));
      const moved = { cpu, memory: 0, total: cpu };

      const impact = await ok(preview([{ op: 'upsert', policy: draft(AUTO_CPU) }]));
      expect(impact).to.deep.include({ workloadsChanged: 2, savingsIntoAutoPatchUSD: moved, truncated: false });
      expect(impact.items.map(({ workloadId }) => workloadId)).to.deep.equal(rows.map(({ id }) => id));
      expect(impact.workloadsEvaluated).to.equal((await ok(hub.api.listWorkloads())).total);
      expect(impact.warnings.join()).to.include('labels of 2 workloads');
      expect(await sent()).to.deep.equal([]);

      const { id: policyId } = await ok(create(AUTO_CPU));
      for (const { name, after } of impact.items) expect((await effective(name)).modes).to.deep.equal(after);
      const undone = await ok(preview([{ op: 'delete', policyId }], 1));
      expect(undone).to.deep.include({ workloadsChanged: 2, savingsOutOfAutoPatchUSD: moved, truncated: true });
      expect(undone.items.map(({ policyBefore }) => policyBefore)).to.deep.equal([cluster.name]);
    });

    it('replace an override, and are left out where a write would be refused', async () => {
      const { id: policyId } = await ok(create());
      await ok(override(AUTO_CPU));
      const { items, warnings } = await ok(
        preview([
          {
            op: 'upsert',
            policy: { type: 'workload-override', workloadId: cart().id, spec: { memory: { mode: 'off' } } },
          },
          { op: 'upsert', policy: draft(AUTO_CPU) },
          { op: 'upsert', policyId, policy: draft({ cpu: { mode: 'off', limits: 'ratio' } }) },
          { op: 'delete', policyId: crypto.randomUUID() },
        ]),
      );
      expect(items.map(({ name, after }) => [name, after.cpu, after.memory])).to.deep.equal([['cart', 'audit', 'off']]);
      expect(warnings.join()).to.match(/changes.1 .*already_exists.*changes.2 .*invalid_policy.*changes.3 .*not_found/);

      for (const changes of [[], [{ op: 'delete' }], [{ op: 'upsert' }]])
        await expectProblem(preview(changes), 400, 'invalid_changes');
      await expectProblem(preview([{ op: 'upsert', policy: draft(BAD_SPECS[0][0]) }]), 400, 'invalid_policy');
    });
  });
});
