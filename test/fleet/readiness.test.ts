import { expect } from 'chai';
import { makeJobDue } from '../../db/jobs.ts';
import { CHECKS } from '../../modules/fleet/domain/readiness/catalog.ts';
import { allPages, asNewUser, expectProblem, ok } from '../support/api.ts';
import { onEachEngine, useHub } from '../support/hub.ts';
import { eventually, needs } from '../support/programs.ts';
import { startProxy } from '../support/proxy.ts';
import {
  addCluster,
  addDatasource,
  bindingTo,
  changeRecommender,
  ifMatch,
  reason,
  removeCluster,
  sharedStore,
} from './fixtures.ts';

const AUTO = { cpu: { mode: 'auto-patch' } };
const NOT_READY = [409, 'cluster_not_automation_ready'];

onEachEngine('Readiness', (newStorage) => {
  needs('prometheus');
  const hub = useHub(newStorage);
  let proxy, binding, cluster;
  before(async () => {
    proxy = await startProxy((await sharedStore()).url);
    binding = bindingTo('good', (await addDatasource(hub, proxy.url)).id);
    await ok(changeRecommender(hub, { profile: { window: '6h' } }));
  });
  beforeEach(async () => {
    proxy.intercept = undefined;
    cluster = await addCluster(hub, binding);
  });
  afterEach(() => removeCluster(hub, cluster));

  const pull = ({ agent, path } = cluster) => ok(agent.getClusterConfig({ path }));
  const report = (failing = [], { agent, path } = cluster) => {
    const checks = CHECKS.filter(({ source }) => source === 'agent').map((check) => ({
      ...check,
      status: failing.includes(check.id) ? 'fail' : 'pass',
      message: 'checked',
      checkedAt: '2020-01-01T00:00:00Z',
    }));
    return ok(
      agent.reportWorkloadStatus({
        path,
        body: { items: [], checks, capabilities: [{ name: 'read', granted: true }] },
      }),
    );
  };
  const connect = () => pull().then(() => report());
  const state = async () => (await cluster.readiness()).state;
  const runJob = async (name) => {
    await makeJobDue(hub.db, name);
    hub.platform.wakeJobs();
  };
  const auditedStates = async () => {
    const query = { cluster: cluster.name, action: 'ReadinessChanged', order: 'asc' };
    return (await ok(hub.api.queryConfigAudit({ query }))).items.map(
      ({ before, after }) => `${before.state}>${after.state}`,
    );
  };

  it('climbs as the agent connects and gets its rights, and records each step once', async () => {
    const first = await cluster.readiness();
    expect(first.checks.map(({ id }) => id))
      .to.deep.equal(CHECKS.map(({ id }) => id))
      .and.to.have.length(34);
    expect(first).to.deep.include({
      state: 'Registered',
      nextState: 'AgentConnected',
      blockedBy: ['agent.connected', 'agent.version', 'agent.crds', 'rbac.read'],
      summary: { blocking: 10, warnings: 1, unknown: 16 },
    });
    expect(await cluster.check('pricing.coverage'))
      .to.include({ status: 'warn' })
      .and.to.have.property('message')
      .that.includes('node-1');

    await pull();
    await report(['rbac.resize']);
    expect(await cluster.readiness()).to.deep.include({ state: 'ReadyAudit', blockedBy: ['rbac.resize'] });
    await Promise.all([report(), report(), pull()]);
    const last = await cluster.readiness();
    expect(last)
      .to.deep.include({ state: 'AutomationReady', capabilities: [{ name: 'read', granted: true }] })
      .and.to.not.have.property('nextState');
    expect((await ok(hub.api.listClusters())).items[0].readiness).to.include({ state: 'AutomationReady', blocking: 0 });
    expect(await auditedStates()).to.deep.equal(['Registered>ReadyAudit', 'ReadyAudit>AutomationReady']);

    const history = await allPages(hub.api.getClusterReadinessHistory, { path: cluster.path, query: { limit: 20 } });
    expect(history[0]).to.include({ kind: 'state', fromState: 'ReadyAudit', toState: 'AutomationReady' });
    expect(history[1]).to.include({ kind: 'check', checkId: 'rbac.resize', fromStatus: 'fail', toStatus: 'pass' });
    expect(last.stateSince > first.stateSince && last.stateSince <= history[0].time).to.equal(true);
    const earlier = await ok(
      hub.api.getClusterReadinessHistory({ path: cluster.path, query: { to: '2020-01-01T00:00:00Z' } }),
    );
    expect(earlier.items).to.deep.equal([]);
  });

  it('notices an agent that falls silent, and one that returns', async () => {
    await connect();
    await hub.db('agents').update({ last_config_pull_at: hub.db.raw(`now() - interval '4 minutes'`) });
    await runJob('readiness-watch');
    await eventually(async () => (await auditedStates()).at(-1) === 'AutomationReady>Registered');
    expect((await cluster.check('agent.connected')).message).to.include('last pulled');
    await pull();
    expect((await auditedStates()).at(-1)).to.equal('Registered>AutomationReady');
  });

  it('rechecks in the hub and in the agent, and recovers by itself', async () => {
    await connect();
    const { configVersion } = await pull();
    proxy.intercept = ({ answer }) => answer(401, 'who are you');
    const { requestedAt, ...queued } = await ok(hub.api.recheckClusterReadiness({ path: cluster.path }));
    expect(queued).to.deep.equal({ hubChecks: true, agentRecheck: true });
    await eventually(async () => (await state()) === 'AgentConnected');
    expect(await cluster.check('metrics.cadvisor')).to.include({ status: 'unknown' });

    // Checks that were on their way before the agent heard of the request do not answer it.
    await report();
    expect((await cluster.readiness()).recheckRequestedAt).to.equal(requestedAt);
    expect((await pull()).flags).to.deep.equal({ paused: false, recheck: true, recheckRequestedAt: requestedAt });
    await report();
    expect(await cluster.readiness()).to.not.have.property('recheckRequestedAt');
    expect((await pull()).configVersion).to.equal(configVersion);

    proxy.intercept = undefined;
    await hub.db('readiness').update({ checks_due_at: hub.db.raw(`checks_due_at - interval '5 minutes'`) });
    await runJob('readiness-checks');
    await eventually(async () => (await state()) === 'AutomationReady');
  });

  it('drops results about an earlier binding, even those under way', async () => {
    await connect();
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const seen = proxy.requests.length;
    proxy.intercept = () => held;
    await ok(hub.api.recheckClusterReadiness({ path: cluster.path }));
    await eventually(() => proxy.requests.length > seen);
    const body = { metrics: { ...binding, clusterLabelValue: 'nothing' }, reason };
    const updated = await ok(hub.api.updateCluster({ path: cluster.path, headers: ifMatch(1), body }));
    expect(updated.readiness.state).to.equal('AgentConnected');
    release();
    await eventually(async () => (await cluster.check('metrics.cluster-label')).status === 'fail');
    expect((await auditedStates()).slice(1)).to.deep.equal(['AutomationReady>AgentConnected']);
  });

  it('does not know a cluster that is not registered', async () => {
    for (const call of [
      hub.api.getClusterReadiness,
      hub.api.recheckClusterReadiness,
      hub.api.getClusterReadinessHistory,
    ]) {
      await expectProblem(call({ path: { cluster: 'nowhere' } }), 404, 'cluster_not_found');
    }
  });

  it('gates a policy only where it newly turns on auto-patch', async () => {
    const input = (spec, fields) => ({
      type: 'policy',
      name: 'p',
      clusters: [cluster.name],
      spec: { priority: 5, ...spec },
      reason,
      ...fields,
    });
    const { detail } = await expectProblem(hub.api.createPolicy({ body: input(AUTO) }), ...NOT_READY);
    expect(detail).to.include(`${cluster.name} is Registered (agent.connected`);
    await connect();
    const path = { policyId: (await ok(hub.api.createPolicy({ body: input(AUTO) }))).id };
    const update = (version, body) => hub.api.updatePolicy({ path, headers: ifMatch(version), body });

    const other = await addCluster(hub);
    await expectProblem(update(1, input(AUTO, { clusters: [] })), ...NOT_READY);
    await removeCluster(hub, other);

    await report(['rbac.evict']);
    await ok(update(1, input({ ...AUTO, priority: 6 })));
    expect((await pull()).policies).to.have.length(1);
    await expectProblem(update(2, input({ ...AUTO, memory: AUTO.cpu })), ...NOT_READY);
    await ok(hub.api.deletePolicy({ path, headers: ifMatch(2), body: { reason } }));
    const revert = (fields) =>
      hub.api.revertPolicy({ path, headers: ifMatch(3), body: { version: 1, reason, ...fields } });
    await expectProblem(revert(), ...NOT_READY);
    await ok(revert({ overrideReadiness: true }));
    const { items } = await ok(hub.api.queryConfigAudit({ query: { targetId: path.policyId } }));
    expect(items[0].after.overrideReadiness).to.equal(true);
  });

  it('gates overrides and approvals, and lets only an admin past', async () => {
    const operator = await asNewUser(hub, { role: 'operator' });
    const path = { id: cluster.workloadId };
    const recommendationID = (await ok(hub.api.getWorkload({ path }))).recommendation.id;
    const writes = [
      (fields) => operator.approveRecommendation({ path, body: { recommendationID, reason, ...fields } }),
      (fields) => operator.putWorkloadOverride({ path, body: { spec: AUTO, reason, ...fields } }),
    ];
    for (const write of writes) {
      await expectProblem(write(), ...NOT_READY);
      await expectProblem(write({ overrideReadiness: true }), 403, 'admin_required');
    }
    await connect();
    for (const write of writes) await ok(write());
  });
});
