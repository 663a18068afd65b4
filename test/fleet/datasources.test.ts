import { expect } from 'chai';
import { findDatasourceByName, wouldChangeDatasource } from '../../modules/fleet/hub/datasources/datasources.ts';
import { expectProblem, ok, rerun } from '../support/api.ts';
import { makeCertificate } from '../support/certificates.ts';
import { onEachEngine, startTestHub } from '../support/hub.ts';
import { eventually, freePort, needs } from '../support/programs.ts';
import { startProxy } from '../support/proxy.ts';
import { connectionTo } from '../support/stores.ts';
import { addCluster, addDatasource, bindingTo, ifMatch, NOW, reason, removeCluster, sharedStore } from './fixtures.ts';

const TOKEN = 'a-very-secret-token';
const BEARER = { type: 'bearer', token: TOKEN };

onEachEngine('Datasources', (newStorage, engine) => {
  needs('prometheus');
  let hub, storage, store, local;
  before(async () => {
    [storage, store] = await Promise.all([newStorage(), sharedStore()]);
    // Empty at first, so that no cluster is discovered.
    local = await startProxy(store.url, {
      intercept: ({ answer }) => answer(200, { status: 'success', data: { result: [] } }),
    });
    hub = await startTestHub(storage, { prometheus: connectionTo(local.url, { basicAuth: `flag:${TOKEN}` }) });
    await removeCluster(hub, await addCluster(hub));
    local.intercept = undefined;
  });
  after(() => hub?.stop());

  const pathOf = ({ id }) => ({ datasourceId: id });
  const test = (datasource, body) => ok(hub.api.testDatasource({ path: pathOf(datasource), body }));
  const remove = (datasource) =>
    hub.api.deleteDatasource({ path: pathOf(datasource), headers: ifMatch(datasource.version), body: { reason } });
  const update = (datasource, fields) => {
    const { name, type, url, version } = datasource;
    return hub.api.updateDatasource({
      path: pathOf(datasource),
      headers: ifMatch(version),
      body: { name, type, url, reason, ...fields },
    });
  };
  const guardedBy = (authorization) =>
    startProxy(store.url, {
      intercept: ({ request: { headers }, answer }) =>
        headers.authorization !== authorization && answer(401, `not ${headers.authorization}`),
    });

  it('creates, lists, replaces and removes one', async () => {
    const created = await addDatasource(hub, store.url, { name: 'a-first' });
    expect(created).to.deep.include({ builtIn: false, timeout: '30s', maxPoints: 11000, usedBy: [], version: 1 });
    expect((await ok(hub.api.listDatasources())).items.map(({ name }) => name)).to.deep.equal(['local', 'a-first']);
    for (const name of ['a-first', 'local']) {
      await expectProblem(
        hub.api.createDatasource({ body: { name, type: 'thanos', url: store.url, reason } }),
        409,
        'already_exists',
      );
    }
    await expectProblem(update(created, { name: 'local' }), 409, 'already_exists');

    const updated = await ok(update(created, { name: 'renamed', timeout: '1.5s' }));
    expect(await ok(hub.api.getDatasource({ path: pathOf(created) })))
      .to.deep.equal(updated)
      .and.to.include({ timeout: '1.5s' });
    await expectProblem(update(created), 412, 'version_conflict');
    await expectProblem(remove(created), 412, 'version_conflict');
    await ok(remove(updated));
    for (const call of [hub.api.getDatasource, hub.api.testDatasource]) {
      await expectProblem(call({ path: pathOf(created) }), 404, 'not_found');
    }
    await expectProblem(update(updated), 404, 'not_found');
    await addDatasource(hub, store.url, { name: 'renamed' });

    const { items } = await ok(hub.api.queryConfigAudit({ query: { targetId: created.id, order: 'asc' } }));
    expect(items.map(({ action }) => action)).to.deep.equal([
      'DatasourceCreated',
      'DatasourceUpdated',
      'DatasourceDeleted',
    ]);
  });

  it('refuses what could not work or would show a secret', async () => {
    for (const [code, fields] of [
      ['invalid_url', { url: 'ftp://127.0.0.1' }],
      ['invalid_url', { url: `http://me:${TOKEN}@127.0.0.1` }],
      ['invalid_auth', { auth: { type: 'bearer' } }],
      ['invalid_auth', { auth: { type: 'bearer', token: `Bearer ${TOKEN}` } }],
      ['invalid_auth', { auth: { type: 'none', token: TOKEN } }],
      ['invalid_auth', { auth: { type: 'basic', password: TOKEN } }],
      ['invalid_auth', { auth: { type: 'sigv4' } }],
      ['invalid_auth', { auth: { type: 'mtls' } }],
      ['invalid_auth', { auth: { type: 'none', tls: { caCert: 'not PEM' } } }],
      ['invalid_headers', { headers: { Authorization: TOKEN } }],
      ['invalid_headers', { headers: { Host: 'elsewhere' } }],
      ['invalid_headers', { headers: { 'X-A': 'one\r\nX-B: two' } }],
      ['invalid_timeout', { timeout: '0s' }],
      ['invalid_max_points', { maxPoints: 99 }],
    ]) {
      const body = { name: 'bad', type: 'prometheus', url: store.url, reason, ...fields };
      expect((await expectProblem(hub.api.createDatasource({ body }), 400, code)).detail).to.not.include(TOKEN);
    }
  });

  it('keeps a secret sealed, and sends it only to the URL that it was entered for', async () => {
    const [first, second] = [await guardedBy(`Bearer ${TOKEN}`), await guardedBy('nothing')];
    let datasource = await addDatasource(hub, first.url, { auth: BEARER });
    const auth = { type: 'bearer' };
    const draft = { name: datasource.name, type: 'prometheus', url: first.url };
    expect((await findDatasourceByName(hub.modules.fleet, draft.name)).id).to.equal(datasource.id);
    expect(await wouldChangeDatasource(hub.modules.fleet, datasource.id, { ...draft, auth: BEARER })).to.equal(false);
    expect(
      await wouldChangeDatasource(hub.modules.fleet, datasource.id, { ...draft, auth: { ...auth, token: 'new' } }),
    ).to.equal(true);

    datasource = await ok(update(datasource, { auth, headers: { 'X-Scope-OrgID': 'eu' } }));
    expect(await test(datasource))
      .to.include({ ok: true })
      .and.to.have.keys('ok', 'latencyMs', 'checks');
    expect(first.requests.at(-1).headers).to.include({ 'x-scope-orgid': 'eu' });

    await expectProblem(update(datasource, { url: second.url, auth }), 400, 'secret_required');
    datasource = await ok(update(datasource, { url: second.url, auth, clearSecrets: true }));
    expect([datasource.auth.secretConfigured, (await test(datasource)).ok]).to.deep.equal([false, false]);
    expect(second.requests.map(({ headers }) => headers.authorization)).to.deep.equal([undefined]);

    datasource = await ok(update(datasource, { auth: BEARER }));
    const refused = await test(datasource);
    expect(refused.checks[0].message)
      .to.include('HTTP 401 (not Bearer ***)')
      .and.to.include(`datasource ${draft.name}`);
    const proxied = await hub.api.proxyInstantQuery({ path: pathOf(datasource), query: { query: 'up' } });
    expect([proxied.status, proxied.body.error]).to.deep.equal([401, 'not Bearer ***']);
    const everywhere = [
      await hub.db('datasources'),
      await hub.db('config_changes'),
      hub.logs,
      await ok(hub.api.listDatasources()),
    ];
    expect(JSON.stringify(everywhere)).to.not.include(TOKEN);

    await ok(remove(datasource));
    expect(await hub.db('datasources').where({ id: datasource.id }).pluck('sealed_secrets')).to.deep.equal([null]);
  });

  it('asks again for a secret that it cannot open', async () => {
    const guarded = await guardedBy(`Basic ${btoa('me:pass:word')}`);
    const auth = { type: 'basic', username: 'me' };
    const datasource = await addDatasource(hub, guarded.url, { auth: { ...auth, password: 'lost' } });
    await hub
      .db('datasources')
      .where({ id: datasource.id })
      .update({ sealed_secrets: hub.platform.secrets.seal('{}', 'elsewhere') });
    expect((await test(datasource)).checks[0].message).to.include('enter the secret again');
    await expectProblem(update(datasource, { auth }), 400, 'invalid_auth');
    await ok(update(datasource, { auth: { ...auth, password: 'pass:word' } }));
    expect((await test(datasource)).ok).to.equal(true);
  });

  it('verifies the store and shows a client certificate', async () => {
    const [server, client] = await Promise.all([makeCertificate('store'), makeCertificate('hub')]);
    const { url } = await startProxy(store.url, { tls: { ...server, ca: client.cert, requestCert: true } });
    const tls = { clientCert: client.cert, clientKey: client.key };
    let datasource = await addDatasource(hub, url, { auth: { type: 'mtls', tls } });
    const worksWith = async (auth) => (await test((datasource = await ok(update(datasource, { auth }))))).ok;
    expect((await test(datasource)).checks[0].message).to.match(/self.signed certificate/);
    expect(await worksWith({ type: 'mtls', tls: { insecureSkipVerify: true } })).to.equal(true);
    expect(await worksWith({ type: 'mtls', tls: { caCert: server.cert } })).to.equal(true);
    expect(datasource.auth).to.include({ secretConfigured: true, caConfigured: true, clientCertConfigured: true });
    await expectProblem(
      update(datasource, { auth: { type: 'mtls', tls: { clientKey: server.key } } }),
      400,
      'invalid_auth',
    );
    expect(await worksWith({ type: 'none' })).to.equal(false);
  });

  it('reports a store that is slow, down or not allowed', async () => {
    const silent = await startProxy(store.url, { intercept: () => true });
    for (const [url, said] of [
      [silent.url, 'raise the timeout of the datasource'],
      [`http://127.0.0.1:${await freePort()}`, 'ECONNREFUSED'],
      [store.url.replace('127.0.0.1', 'localhost'), '--outbound-allow'],
    ]) {
      const datasource = await addDatasource(hub, url, { timeout: url === silent.url ? '100ms' : '30s' });
      const call = hub.api.proxyInstantQuery({ path: pathOf(datasource), query: { query: 'up' } });
      expect((await expectProblem(call, 502, 'datasource_unavailable')).detail).to.include(said);
    }
  });

  it('runs and charts a bound cluster from it, in queries of at most maxPoints', async () => {
    const guarded = await guardedBy(`Bearer ${TOKEN}`);
    const datasource = await addDatasource(hub, guarded.url, { auth: BEARER, maxPoints: 300 });
    const cluster = await addCluster(hub, bindingTo('good', datasource.id));
    const usage = await ok(hub.api.getWorkloadUsage({ path: { id: cluster.workloadId }, query: { resource: 'cpu' } }));
    expect(usage.containers).to.have.length(1);
    const points = guarded.requests.map(
      ({ url: { searchParams: of } }) => (of.get('end') - of.get('start')) / (of.get('step') ?? 1) + 1,
    );
    // Unsplit, the chart would have 336.
    expect(Math.max(...points)).to.be.within(250, 300);

    expect((await ok(hub.api.getDatasource({ path: pathOf(datasource) }))).usedBy).to.deep.equal([cluster.name]);
    await expectProblem(remove(datasource), 409, 'datasource_in_use');
    await removeCluster(hub, cluster);
    await ok(remove(datasource));
    const body = { name: 'late', environment: 'prod', metrics: bindingTo('good', datasource.id), reason };
    await expectProblem(hub.api.createCluster({ body }), 400, 'unknown_datasource');
  });

  it('lets only the limits of local change', async () => {
    const builtIn = await ok(hub.api.getDatasource({ path: { datasourceId: 'local' } }));
    expect(builtIn).to.deep.include({ builtIn: true, url: local.url, timeout: '30s' });
    expect(builtIn.auth).to.include({ type: 'basic', secretConfigured: true });
    for (const fields of [{ url: store.url }, { name: 'mine' }, { auth: BEARER }, { headers: { a: 'b' } }]) {
      await expectProblem(update(builtIn, fields), 400, 'builtin');
    }
    await expectProblem(remove(builtIn), 409, 'builtin');
    const changed = await ok(update(builtIn, { auth: builtIn.auth, timeout: '1m', maxPoints: 300 }));
    expect(changed).to.include({ timeout: '1m0s', maxPoints: 300, version: 2 });
    expect((await hub.modules.fleet.datasources.clientOf('local')).maxPoints).to.equal(300);
  });

  it("passes a price exporter's queries on, and the answers back", async () => {
    const exporter = hub.as(
      (await ok(hub.api.createToken({ body: { role: 'pricing', description: 'x', reason } }))).value,
    );
    const path = pathOf(await addDatasource(hub, store.url));
    const query = 'count(kube_node_labels{cluster="good"}) + 1';
    const instant = { query, time: `${NOW}` };
    const range = { query, start: `${NOW - 120}`, end: `${NOW}`, step: '60' };
    const direct = async (endpoint, parameters) => {
      const reply = await fetch(`${store.url}/api/v1/${endpoint}?${new URLSearchParams(parameters)}`);
      return { status: reply.status, body: await reply.json() };
    };
    expect((await direct('query', instant)).body.data.result[0].value[1]).to.equal('2');
    for (const parameters of [instant, { query: 'sum(' }]) {
      const expected = await direct('query', parameters);
      expect(await exporter.proxyInstantQuery({ path, query: parameters })).to.deep.include(expected);
      expect(await exporter.proxyInstantQueryPost({ path, body: parameters })).to.deep.include(expected);
    }
    const expected = await direct('query_range', range);
    expect(await exporter.proxyRangeQuery({ path, query: range })).to.deep.include(expected);
    expect(await exporter.proxyRangeQueryPost({ path, body: range })).to.deep.include(expected);
    await expectProblem(exporter.proxyRangeQuery({ path, query: { query } }), 400, 'invalid_start');
    await expectProblem(
      exporter.proxyInstantQueryPost({ path: { datasourceId: 'x' }, body: instant }),
      404,
      'not_found',
    );

    const [plain, bound] = [await addCluster(hub), await addCluster(hub, bindingTo('nothing', path.datasourceId))];
    const { items } = await ok(
      exporter.listMetricsBindings({ headers: { 'user-agent': 'kerf-pricing/0.1.0 (pod-1)' } }),
    );
    expect(items).to.have.deep.members([
      { cluster: plain.name, binding: bindingTo(plain.name), bound: false },
      { cluster: bound.name, binding: bindingTo('nothing', path.datasourceId), bound: true },
    ]);
    expect(JSON.stringify(await ok(hub.api.getMaintenance()))).to.include('pod-1');
    for (const cluster of [plain, bound]) await removeCluster(hub, cluster);
  });

  if (engine !== 'PostgreSQL') return;

  it('holds on another replica as soon as it is changed', async () => {
    const replica = await startTestHub(storage);
    const guarded = await guardedBy(`Bearer ${TOKEN}`);
    const datasource = await addDatasource(hub, guarded.url, { auth: { type: 'bearer', token: 'wrong' } });
    const cluster = await addCluster(hub, bindingTo('good', datasource.id));
    expect((await ok(replica.api.testDatasource({ path: pathOf(datasource) }))).ok).to.equal(false);

    await ok(update(datasource, { auth: BEARER }));
    await hub.stop();
    expect(await rerun(replica.api, cluster.name)).to.include({ succeeded: true });
    await ok(replica.api.getWorkloadUsage({ path: { id: cluster.workloadId }, query: { resource: 'memory' } }));
    await eventually(async () => {
      const { checks } = await ok(replica.api.getClusterReadiness({ path: cluster.path }));
      return checks.find(({ id }) => id === 'datasource.reachable').status === 'pass';
    });
    await replica.stop();
  });
});
