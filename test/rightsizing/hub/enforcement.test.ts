import { expect } from 'chai';
import { readRecommendedRequests } from '../../../db/cost/capacity.ts';
import { totalFamilies } from '../../../modules/cost/hub/gauges/clusters.ts';
import { workloadFamilies } from '../../../modules/cost/hub/gauges/workloads.ts';
import { composeDigest } from '../../../modules/notifications/hub/digest.ts';
import { addSavings } from '../../../modules/rightsizing/domain/sizing/savings.ts';
import { EVERYTHING } from '../../../platform/domain/caller.ts';
import { SourceError } from '../../../platform/domain/problem.ts';
import { parseQuantity } from '../../../platform/domain/quantity.ts';
import { expectProblem, ok, rerun } from '../../support/api.ts';
import { onEachEngine } from '../../support/hub.ts';
import { eventually } from '../../support/programs.ts';
import { ifMatch, reason, refOf, SHOP, sourceOf, statusOf, useCluster } from './fixtures.ts';

const OFF = { cpu: { mode: 'off' }, memory: { mode: 'off' } };
const NOTHING = { cpu: 0, memory: 0, total: 0 };
const only = (name) => ({ workloads: [refOf(name)] });
const withoutLimits = (workload) => ({
  ...workload,
  containers: workload.containers.map((container) => ({ ...container, limits: {} })),
});

onEachEngine('policies on the hub itself', (newStorage) => {
  const { hub, cluster } = useCluster(newStorage);
  const draft = (spec, suffix = '') => ({
    type: 'policy',
    name: cluster.name + suffix,
    clusters: [cluster.name],
    spec: { priority: 100, ...spec },
  });
  const create = (spec, suffix) => ok(hub.api.createPolicy({ body: { reason, ...draft(spec, suffix) } }));
  const at = ({ id, version }) => ({ path: { policyId: id }, headers: ifMatch(version) });
  const remove = (policy) => ok(hub.api.deletePolicy({ ...at(policy), body: { reason } }));
  const list = async (query) =>
    (await ok(hub.api.listWorkloads({ query: { cluster: cluster.name, sort: 'name', ...query } }))).items;
  const names = async (query) => (await list(query)).map(({ name }) => name);
  const summary = async () => (await ok(hub.api.getSummary())).clusters.find((one) => one.cluster === cluster.name);
  const effective = (name) => ok(hub.api.getEffectivePolicy({ path: { id: cluster.idOf(name) } }));
  const advice = async (name) => {
    await hub.settled();
    return (await cluster.workload(name)).recommendation;
  };
  /** What follows is then seen to need no run. */
  const breakStore = () => (cluster.source = { readInventory: () => Promise.reject(new SourceError('down')) });

  it('size with the profile, the limits and the bounds, in one run, with no agent', async () => {
    const guardrails = { minCPU: '3', maxMemory: '64Mi' };
    const policy = await create({ selector: only('cart'), profile: 'dev', cpu: { limits: 'remove' }, guardrails });
    const { settings, containers, riskFlags } = await advice('cart');
    expect(settings).to.deep.equal({
      profile: 'dev',
      cpuLimits: 'remove',
      minRequests: { cpu: '3' },
      maxRequests: { memory: '64Mi' },
    });
    expect(containers[0].recommended.requests.cpu).to.equal('3');
    expect(riskFlags).to.include('policy-limited');
    expect([cluster.runs, (await advice('catalog')).settings.profile]).to.deep.equal([2, 'production']);

    await remove(policy);
    expect([(await advice('cart')).settings.profile, cluster.runs]).to.deep.equal(['production', 3]);
    await create({ guardrails: { cooldown: '1h' } }, '-no-values');
    await hub.settled();
    expect(cluster.runs).to.equal(3);
  });

  it('hold from the first run that finds a workload', async () => {
    await create({ selector: only('newcomer'), profile: 'dev', memory: { mode: 'off' } });
    cluster.source = sourceOf([...SHOP, { ...SHOP[1], name: 'newcomer' }]);
    await rerun(hub.api, cluster.name);
    const { settings, monthlySavingsUSD } = await advice('newcomer');
    expect([settings.profile, monthlySavingsUSD.memory, cluster.runs]).to.deep.equal(['dev', 0, 2]);
    expect(await names({ mode: 'off' })).to.deep.equal(['newcomer']);
  });

  it('are not lost when they are saved during a run', async () => {
    let release;
    const read = cluster.source.readInventory.bind(cluster.source);
    cluster.source.readInventory = async (request) => {
      if (!release) await new Promise((resolve) => (release = resolve));
      return read(request);
    };
    await ok(hub.api.recompute({ query: cluster.path }));
    await eventually(() => release);
    await create({ profile: 'dev' });
    release();
    expect([(await advice('cart')).settings.profile, cluster.runs]).to.deep.equal(['dev', 3]);
  });

  it('take an excluded workload out of every saving at once, and bring it back', async () => {
    await cluster.makeReady();
    const [before, rows] = [await summary(), await list()];
    const { recommendation } = await cluster.workload('cart');
    const rest = addSavings(rows.filter(({ name }) => name !== 'cart').map((row) => row.monthlySavingsUSD));
    expect(recommendation.monthlySavingsUSD.total).to.be.above(0);
    const pull = (headers) => cluster.agent.listRecommendations({ path: cluster.path, headers });
    const etag = (await pull()).headers.get('etag');
    breakStore();
    const policy = await create({ selector: only('cart'), ...OFF });

    const cart = await cluster.workload('cart');
    expect(cart).to.deep.include({
      exclusion: 'excluded',
      modes: { cpu: 'off', memory: 'off', cpuSource: 'policy', memorySource: 'policy' },
    });
    const pulled = (await ok(pull({ 'if-none-match': etag }))).items.find(({ id }) => id === recommendation.id);
    const [row, ...others] = await list({ exclusion: 'excluded' });
    for (const { containers, monthlySavingsUSD } of [cart.recommendation, pulled, row]) {
      expect(monthlySavingsUSD).to.deep.equal(NOTHING);
      for (const { current, recommended } of containers) expect(recommended).to.deep.equal(current);
    }
    expect([others, await names({ minSavings: 0.01 })]).to.deep.equal([[], ['catalog', 'storefront']]);
    expect((await ok(hub.api.getWorkloadFacets({ query: cluster.path }))).exclusions).to.deep.equal([
      { value: 'excluded', count: 1 },
      { value: 'included', count: 2 },
    ]);
    expect(await summary()).to.deep.include({ monthlySavingsUSD: rest, excludedWorkloads: 1, workloads: 3 });
    const trend = await ok(hub.api.getSavingsTrend({ query: cluster.path }));
    expect(trend.series[0].points.at(-1)).to.include(rest);

    const samples = (families, name, labels) =>
      families
        .find((family) => family.name === name)
        .samples.filter((one) => Object.entries(labels).every(([key, value]) => one.labels[key] === value))
        .map(({ value }) => value);
    const families = [...(await totalFamilies(hub.modules.cost)), ...(await workloadFamilies(hub.modules.cost))];
    const ofCart = { ...cluster.path, workload: 'cart' };
    expect(samples(families, 'allot_cluster_monthly_savings_usd', cluster.path)).to.deep.equal([rest.cpu, rest.memory]);
    expect(samples(families, 'kerf_recommendation_monthly_savings_usd', ofCart)).to.deep.equal([0, 0]);
    const now = Date.now() / 1000;
    const scope = { clusters: [cluster.name], teams: 'all' };
    const digest = await composeDigest(hub.modules.notifications, hub.db, scope, {
      previousFrom: now - 2,
      from: now - 1,
      to: now,
    });
    expect(digest.estimatedSavings.currentUSD).to.equal(rest.total);
    expect(digest.topOpportunities.map(({ name }) => name)).to.have.members(['catalog', 'storefront']);
    const forNodes = await readRecommendedRequests(hub.db, EVERYTHING, cluster.name);
    expect([...forNodes.get('shop/Deployment/cart').values()]).to.deep.equal(row.containers.map(() => ({})));
    const changes = [{ op: 'delete', policyId: policy.id }];
    const preview = await ok(hub.api.previewPolicyChange({ body: { changes } }));
    expect(preview.items.map((item) => item.monthlySavingsUSD)).to.deep.equal([NOTHING]);

    const approval = { path: { id: cart.id }, body: { recommendationID: recommendation.id, reason } };
    const { detail } = await expectProblem(hub.api.approveRecommendation(approval), 409, 'not_in_audit');
    expect(detail).to.include('is excluded');

    const deleted = await remove(policy);
    expect([await summary(), await list()]).to.deep.equal([before, rows]);
    await ok(hub.api.revertPolicy({ ...at(deleted), body: { version: 1, reason } }));
    expect(await names({ exclusion: 'excluded' })).to.deep.equal(['cart']);
  });

  it('count the other resource alone when one is off, before the run and after it', async () => {
    const { monthlySavingsUSD: usd } = await advice('cart');
    const [source, path] = [cluster.source, { id: cluster.idOf('cart') }];
    const expectMemoryAlone = async () => {
      const rows = await list();
      expect(rows[0].exclusion).to.equal('included');
      expect(rows[0].monthlySavingsUSD.cpu).to.equal(0);
      expect(rows[0].monthlySavingsUSD.memory).to.be.closeTo(usd.memory, usd.memory / 10);
      expect(rows[0].containers[0].heldBack.map((held) => `${held.resource} ${held.reason}`)).to.include('cpu ModeOff');
      expect((await summary()).monthlySavingsUSD).to.deep.equal(addSavings(rows.map((row) => row.monthlySavingsUSD)));
    };
    breakStore();
    await ok(hub.api.putWorkloadOverride({ path, body: { spec: { cpu: { mode: 'off' } }, reason } }));
    await hub.settled();
    await expectMemoryAlone();
    cluster.source = source;
    await rerun(hub.api, cluster.name);
    await expectMemoryAlone();
    await ok(hub.api.deleteWorkloadOverride({ path, headers: ifMatch(1), body: { reason } }));
    expect((await advice('cart')).monthlySavingsUSD.cpu).to.be.above(0);
  });

  it('flag what a policy might exclude by labels, until an agent reports them', async () => {
    await create({ selector: { matchLabels: { tier: 'db' } }, ...OFF }, '-databases');
    await create({ selector: { matchLabels: { tier: 'web' } }, cpu: { mode: 'audit' } }, '-harmless');
    await create({ selector: only('storefront'), priority: 200 }, '-stronger');
    expect((await list()).map(({ exclusion, mayBeExcludedBy }) => [exclusion, mayBeExcludedBy])).to.deep.equal([
      ['uncertain', [`${cluster.name}-databases`]],
      ['uncertain', [`${cluster.name}-databases`]],
      ['included', undefined],
    ]);
    expect((await effective('cart')).unknownCriteria).to.deep.equal(['labels', 'annotations', 'cluster-policies']);

    const annotations = { 'kerf.getkerf.dev/memory-mode': 'off' };
    const items = [statusOf('cart', { labels: { tier: 'db' } }), statusOf('catalog', { annotations })];
    await ok(cluster.report(items, { policyInventory: [] }));
    expect((await list()).map(({ exclusion, modes }) => [exclusion, modes.memory, modes.memorySource])).to.deep.equal([
      ['excluded', 'off', 'policy'],
      ['included', 'off', 'annotation'],
      ['included', 'audit', 'global-default'],
    ]);
    expect(await effective('cart')).to.not.have.property('unknownCriteria');
  });

  it("follow the cluster's own policies and its source, and not an agent that lags", async () => {
    const policy = await create({ selector: only('cart'), ...OFF });
    const lagging = statusOf('cart', { modes: { cpu: 'off', memory: 'off' }, settings: { profile: 'dev' } });
    await ok(cluster.report([lagging], { policyInventory: [] }));
    await cluster.update({ policySource: 'git' });
    expect(await names({ exclusion: 'excluded' })).to.deep.equal([]);
    await cluster.update({ policySource: 'both' });
    expect(await names({ exclusion: 'excluded' })).to.deep.equal(['cart']);
    await remove(policy);
    expect((await advice('cart')).settings).to.deep.equal({ profile: 'production', cpuLimits: 'keep' });

    const spec = { selector: only('catalog'), ...OFF };
    const inGit = { name: 'own', source: 'git', priority: 0, generation: 1, valid: true, spec };
    await ok(cluster.report([], { policyInventory: [inGit] }));
    expect(await names({ exclusion: 'excluded' })).to.deep.equal(['catalog']);
  });

  it('add a memory limit only where a policy asks, whatever an agent has built in', async () => {
    cluster.source = sourceOf(SHOP.map(withoutLimits));
    await rerun(hub.api, cluster.name);
    const limit = async () => (await advice('cart')).containers[0].recommended.limits?.memory;
    const settings = { profile: 'production', cpuLimits: 'keep', memoryLimitEqualsRequest: true };
    for (const batch of [{}, { policyInventory: [] }]) {
      await ok(cluster.report([statusOf('cart', { settings })], batch));
      await rerun(hub.api, cluster.name);
      expect(await limit()).to.equal(undefined);
    }
    await create({ memory: { limitEqualsRequest: true } });
    expect(await limit()).to.equal((await advice('cart')).containers[0].recommended.requests.memory);
  });

  it('drop advice that was made under other settings and cannot be made anew', async () => {
    cluster.source = sourceOf([{ ...SHOP[0], replicas: 0 }, SHOP[1], SHOP[2]]);
    await rerun(hub.api, cluster.name);
    expect(await advice('storefront')).to.be.an('object');
    await create({ profile: 'dev' });
    expect([await advice('storefront'), cluster.runs]).to.deep.equal([undefined, 3]);
  });

  it('tell a capped step from the target, and both from what runs', async () => {
    await create({ guardrails: { maxChangePercent: 10 } });
    const [{ name, recommended }] = (await advice('cart')).containers;
    const target = parseQuantity(recommended.requests.cpu, 'cpu');
    const report = async (cpu) => {
      const live = [{ name, ...recommended, requests: { ...recommended.requests, cpu } }];
      await ok(cluster.report([statusOf('cart', { live, phase: 'Applied' })]));
      const [row] = await list();
      expect(row.live).to.deep.equal(live);
      expect((await cluster.workload('cart')).nextStep).to.deep.equal(row.nextStep);
      return row.nextStep && parseQuantity(row.nextStep[0].requests.cpu, 'cpu');
    };
    expect(await report(`${target * 2}m`)).to.be.closeTo(target * 1.8, 1);
    expect(await report(`${target}m`)).to.equal(undefined);
  });

  it('show savings and needed increases apart', async () => {
    await create({ selector: only('cart'), guardrails: { minCPU: '8' } });
    const { monthlySavingsUSD: cart } = await advice('cart');
    const { monthlySavingsUSD: net, monthlySplitUSD: split } = await summary();
    expect([cart.cpu < 0, cart.memory > 0]).to.deep.equal([true, true]);
    const figures = (await list()).map((row) => row.monthlySavingsUSD);
    const needed = figures.map(({ cpu, memory }) => ({ cpu: Math.max(0, -cpu), memory: Math.max(0, -memory) }));
    expect(split.increases).to.deep.equal(addSavings(needed));
    expect(split.savings.total - split.increases.total).to.be.closeTo(net.total, 0.001);
    const increases = (await totalFamilies(hub.modules.cost)).find(
      ({ name }) => name === 'allot_cluster_monthly_increases_usd',
    );
    expect(increases.samples).to.deep.include({
      labels: { ...cluster.path, resource: 'cpu' },
      value: split.increases.cpu,
    });
  });

  it('are refused with a least above a most', async () => {
    for (const [guardrails, message] of [
      [{ minCPU: '1100m', maxCPU: '1' }, 'minCPU is above maxCPU'],
      [{ minMemory: '1Gi', maxMemory: '1G' }, 'minMemory is above maxMemory'],
      [{ maxMemory: '0' }, 'maxMemory is zero'],
    ]) {
      const policy = hub.api.createPolicy({ body: { reason, ...draft({ guardrails }) } });
      expect((await expectProblem(policy, 400, 'invalid_policy')).detail).to.include(message);
      const override = { path: { id: cluster.idOf('cart') }, body: { spec: { guardrails }, reason } };
      await expectProblem(hub.api.putWorkloadOverride(override), 400, 'invalid_override');
    }
    await create({ guardrails: { minCPU: '1000m', maxCPU: '1' } });
  });
});
