import { expect } from 'chai';
import { RiskFlag } from '../../../generated/models.ts';
import { surfaceOf } from '../../../apps/hub/assembly.ts';
import { allPages, expectProblem, ok, rerun } from '../../support/api.ts';
import { onEachEngine, useHub } from '../../support/hub.ts';

const compare = (a, b) => Number(a > b) - Number(a < b);
const idsOf = (rows) => rows.map(({ id }) => id);
const savingsOf = (rows) => Number(rows.reduce((sum, row) => sum + (row.monthlySavingsUSD?.total ?? 0), 0).toFixed(2));
const SEARCH = 'sample-eu/shop/Deployment/search';
const UNSIZED = 'sample-eu/shop/Deployment/unsized';

onEachEngine('the sample fleet through the API', (newStorage) => {
  const hub = useHub(newStorage, { sample: true });
  const list = (query) => allPages(hub.api.listWorkloads, { query: { limit: 500, ...query } });
  let all;
  before(async () => {
    // What only agents will set, and a workload that has no usage yet.
    await hub.db('workloads').where({ name: 'cart' }).update({ cpu_mode: 'auto-patch', phase: 'Blocked' });
    await rerun(hub.api, 'sample-eu');
    await rerun(hub.api, 'sample-us');
    await rerun(hub.api, 'sample-staging');
    await hub.db('workloads').insert({
      id: UNSIZED,
      cluster: 'sample-eu',
      namespace: 'shop',
      kind: 'Deployment',
      name: 'unsized',
      has_requests: false,
    });
    all = await list();
  });

  it('shows every risk of usage, a JVM, an HPA and GPUs, marked as a sample', async () => {
    const summary = await ok(hub.api.getSummary());
    expect(summary.sample).to.equal(true);
    expect(summary.fleet.workloads).to.be.within(140, 160);
    // Each of its workloads has room on its nodes, and no policy sets a maximum.
    expect(summary.fleet.workloadsByRiskFlag).to.have.all.keys(RiskFlag.filter((flag) => !flag.endsWith('-limited')));
    expect((await ok(hub.api.listClusters())).items.map(({ sample }) => sample)).to.deep.equal([true, true, true]);
    expect(all.flatMap(({ gpu }) => gpu?.status ?? [])).to.have.members(['idle', 'under-used', 'ok']);

    const detail = async (id) => (await ok(hub.api.getWorkload({ path: { id } }))).recommendation;
    expect((await detail(SEARCH)).containers[0].explanation.memory.jvm).to.include({
      heapSizing: 'percentage',
      maxRAMPercentage: 75,
    });
    expect((await detail('sample-us/shop/Deployment/api')).hpa.recommendedTarget).to.be.within(61, 90);
  });

  describe('the list', () => {
    const KEYS = {
      savings: (row) => row.monthlySavingsUSD?.total,
      confidence: (row) => row.confidence,
      name: (row) => row.name,
    };
    for (const [sort, keyOf] of Object.entries(KEYS)) {
      for (const order of [undefined, 'asc', 'desc']) {
        it(`pages by ${sort} ${order ?? 'by default'}, unsized last and ties by id`, async () => {
          const sign = (order ?? (sort === 'name' ? 'asc' : 'desc')) === 'asc' ? 1 : -1;
          const unsized = (row) => keyOf(row) === undefined;
          const expected = all.toSorted(
            (a, b) => unsized(a) - unsized(b) || sign * compare(keyOf(a), keyOf(b)) || compare(a.id, b.id),
          );
          expect(idsOf(await list({ sort, order, limit: 5 }))).to.deep.equal(idsOf(expected));
        });
      }
    }

    for (const [query, keep] of [
      [{ cluster: ['sample-us', 'sample-staging'] }, (row) => row.cluster !== 'sample-eu'],
      [
        { namespace: 'shop', kind: ['StatefulSet', 'CronJob'] },
        (row) => row.namespace === 'shop' && row.kind === 'StatefulSet',
      ],
      [{ mode: 'auto-patch' }, (row) => row.name === 'cart'],
      [{ riskFlag: ['throttled', 'sidecar'] }, (row) => ['thumbnails', 'gateway'].includes(row.name)],
      [{ gpu: 'any' }, (row) => row.gpu],
      [{ gpu: ['idle', 'no-data'] }, (row) => row.name === 'notebook'],
      [{ team: 'payments' }, (row) => row.namespace === 'payments'],
      [{ minSavings: 50.5 }, (row) => row.monthlySavingsUSD?.total >= 50.5],
      [{ q: 'MENT' }, (row) => `${row.namespace} ${row.name}`.includes('ment')],
    ]) {
      it(`filters by ${JSON.stringify(query)}`, async () => {
        const expected = idsOf(all.filter(keep));
        expect(expected.length).to.be.within(1, all.length - 1);
        expect(idsOf(await list(query))).to.deep.equal(expected);
        expect((await ok(hub.api.listWorkloads({ query: { ...query, limit: 1 } }))).total).to.equal(expected.length);
        expect((await ok(hub.api.getWorkloadFacets({ query }))).total).to.equal(expected.length);
      });
    }

    it('searches for text, not for patterns', async () => {
      for (const q of ['%', '_', "' or 1=1 --", '\\', '?', ':q']) expect(await list({ q })).to.deep.equal([]);
    });

    it('holds 50 rows by default, without explanations', async () => {
      const { items } = await ok(hub.api.listWorkloads());
      expect(items).to.have.length(50);
      expect(JSON.stringify(items)).to.not.include('explanation');
    });

    it('takes only its own page tokens', async () => {
      const token = (await ok(hub.api.listWorkloads())).continue;
      const forged = `${Buffer.from('["x","y"]').toString('base64url')}.${token.split('.')[1]}`;
      for (const query of [
        { continue: 'garbage' },
        { continue: forged },
        { continue: `${token}.x` },
        { continue: token, sort: 'name' },
      ]) {
        await expectProblem(hub.api.listWorkloads({ query }), 400, 'invalid_continue');
      }
    });
  });

  it('counts each facet without its own filter', async () => {
    const facets = await ok(hub.api.getWorkloadFacets({ query: { cluster: 'sample-us', namespace: 'shop' } }));
    const counts = (rows, valuesOf) => {
      const values = rows.flatMap(valuesOf);
      return [...new Set(values)]
        .sort()
        .map((value) => ({ value, count: values.filter((one) => one === value).length }));
    };
    const inShop = all.filter(({ namespace }) => namespace === 'shop');
    const matching = inShop.filter(({ cluster }) => cluster === 'sample-us');
    expect(facets.clusters).to.deep.equal(counts(inShop, (row) => row.cluster));
    expect(facets.namespaces).to.deep.equal(
      counts(
        all.filter(({ cluster }) => cluster === 'sample-us'),
        (row) => row.namespace,
      ),
    );
    expect(facets.modes).to.deep.equal(counts(matching, ({ modes }) => [...new Set([modes.cpu, modes.memory])]));
    expect(facets.riskFlags).to.deep.equal(counts(matching, (row) => row.riskFlags));
  });

  it('adds up the same in the summary, the clusters and the trend', async () => {
    const { fleet, clusters } = await ok(hub.api.getSummary());
    expect([fleet.workloads, fleet.monthlySavingsUSD.total, savingsOf(clusters)]).to.deep.equal([
      all.length,
      savingsOf(all),
      savingsOf(all),
    ]);
    expect(fleet.workloadsByMode.cpu).to.deep.equal({ off: 0, audit: all.length - 3, 'auto-patch': 3 });
    expect(fleet.workloadsByPhase).to.deep.equal({ Pending: all.length - 3, Blocked: 3 });
    const { workloads } = clusters[0];
    expect((await ok(hub.api.listClusters())).items[0].counts).to.deep.equal({
      workloads,
      withRecommendation: workloads - 1,
      autoPatch: 1,
      blocked: 1,
    });

    const latest = async (query) =>
      (await ok(hub.api.getSavingsTrend({ query }))).series.map(({ cluster, team, points }) => [
        cluster ?? team,
        points.at(-1).total,
      ]);
    const ofTeam = (team) => [team, savingsOf(all.filter((row) => row.team === team))];
    expect(await latest()).to.deep.equal([[undefined, savingsOf(all)]]);
    expect(await latest({ groupBy: 'cluster' })).to.deep.equal(
      clusters.map((one) => [one.cluster, one.monthlySavingsUSD.total]),
    );
    expect(await latest({ groupBy: 'team' })).to.deep.equal(
      ['commerce', 'data', 'payments', 'platform', 'unassigned'].map(ofTeam),
    );
    expect(await latest({ team: 'payments' })).to.deep.equal([[undefined, ofTeam('payments')[1]]]);
  });

  it('reads one workload by an id with escaped slashes', async () => {
    expect(await ok(hub.api.getWorkload({ path: { id: UNSIZED } })))
      .to.include({ name: 'unsized' })
      .and.to.not.have.property('recommendation');
    for (const read of [hub.api.getWorkload, hub.api.getWorkloadHistory]) {
      await expectProblem(read({ path: { id: 'sample-eu/shop/Deployment/100%' } }), 404, 'workload_not_found');
      await expectProblem(read({ path: { id: 'sample-eu/shop/no.kind/search' } }), 400, 'invalid_workload_id');
    }
  });

  it('keeps the history of runs, newest first', async () => {
    const history = async (query) =>
      (await ok(hub.api.getWorkloadHistory({ path: { id: SEARCH }, query }))).recommendations;
    const [latest, first, ...others] = await history();
    expect([latest.id, others]).to.deep.equal([all.find(({ id }) => id === SEARCH).recommendationID, []]);
    expect(await history({ limit: 1 })).to.deep.equal([latest]);
    expect(await history({ from: first.generatedAt, to: latest.generatedAt })).to.deep.equal([first]);
  });

  it('charts usage on multiples of the step', async () => {
    const chart = (query, id = SEARCH) =>
      hub.api.getWorkloadUsage({ path: { id }, query: { resource: 'cpu', ...query } });
    const week = await ok(chart());
    expect(week).to.include({ step: '15m0s', unit: 'cores' });
    expect(
      week.containers[0].usage.every(([time], index, [[first]]) => time === first + index * 900 && time % 900 === 0),
    ).to.equal(true);
    expect(week.containers[0].recommendation).to.not.have.length(0);

    const past = await ok(chart({ from: '2026-01-01T00:00:00Z', to: '2026-01-01T03:00:00Z', step: '1h' }));
    expect(past.containers).to.have.length(1);
    expect(past.containers[0].request).to.deep.equal([0, 1, 2].map((hour) => [Date.UTC(2026, 0, 1, hour) / 1000, 2]));
    const one = await ok(chart({ container: 'istio-proxy' }, 'sample-eu/shop/Deployment/gateway'));
    expect(one.containers.map(({ name }) => name)).to.deep.equal(['istio-proxy']);

    await expectProblem(chart({ resource: undefined }), 400, 'invalid_resource');
    for (const step of ['9s', '30s', '1d', '10.5s']) await expectProblem(chart({ step }), 400, 'invalid_step');
    for (const from of ['2999-01-01T00:00:00Z', '2001-01-01T00:00:00Z', 'yesterday'])
      await expectProblem(chart({ from }), 400, 'invalid_time_range');
  });

  it("shows a caller who is limited to a team nothing of the others'", async () => {
    // No token is limited to teams, so the handlers are called as the server would call them for such a user.
    const caller = { grants: ['viewer'], scope: { clusters: 'all', teams: ['payments'] } };
    const query = { sort: 'savings', groupBy: 'team', order: 'desc', limit: 10, resource: 'cpu' };
    const { handlers } = surfaceOf(hub.platform, hub.modules);
    const call = async (id, path) =>
      (await handlers[id]({ caller, path, query, page: { key: hub.platform.pageKey } })).body;
    const own = all.filter(({ team }) => team === 'payments');

    expect(idsOf((await call('listWorkloads')).items)).to.deep.equal(idsOf(own));
    expect((await call('getWorkloadFacets')).teams).to.deep.equal([{ value: 'payments', count: own.length }]);
    expect((await call('getSummary')).fleet.monthlySavingsUSD.total).to.equal(savingsOf(own));
    expect((await call('getSavingsTrend')).series.map(({ team }) => team)).to.deep.equal(['payments']);
    expect((await call('listClusters')).items.reduce((sum, { counts }) => sum + counts.workloads, 0)).to.equal(
      own.length,
    );
    expect((await call('queryConfigAudit')).items.map(({ action, target }) => [action, target.id])).to.deep.equal([
      ['TeamCreated', 'payments'],
    ]);
    for (const id of ['getWorkload', 'getWorkloadUsage', 'getWorkloadHistory']) {
      expect(await call(id, { id: own[0].id })).to.be.an('object');
      expect(await call(id, { id: SEARCH }).catch(({ code }) => code)).to.equal('workload_not_found');
    }
  });

  it('lets an agent poll, page and filter recommendations', async () => {
    const path = { cluster: 'sample-staging' };
    const { headers, body } = await hub.api.listRecommendations({ path });
    const keys = body.items.map(({ workload }) => [workload.namespace, workload.kind, workload.name].join(' '));
    expect(keys).to.have.length(44).and.to.deep.equal(keys.toSorted());
    expect(JSON.stringify(body)).to.not.include('explanation');
    expect(await allPages(hub.api.listRecommendations, { path, query: { limit: 7 } })).to.deep.equal(body.items);

    const poll = (query) =>
      hub.api.listRecommendations({ path, query, headers: { 'if-none-match': `"other", W/${headers.get('etag')}` } });
    expect((await poll()).status).to.equal(304);
    expect((await poll({ namespace: 'identity' })).body.items).to.have.length(5);
    await rerun(hub.api, path.cluster);
    expect((await poll()).status).to.equal(200);
    await expectProblem(hub.api.listRecommendations({ path: { cluster: 'nowhere' } }), 404, 'cluster_not_found');
  });
});
