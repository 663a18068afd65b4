// Running the hub: probes, logs, shutdown, replicas, and a database that goes away.
import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { expect } from 'chai';
import { createHubClient } from '../../../generated/client.ts';
import { ADMIN_TOKEN, allPages, expectProblem, ok } from '../../support/api.ts';
import { EMPTY, onEachEngine, startTestHub, useHub } from '../../support/hub.ts';
import { startPostgres } from '../../support/postgres.ts';
import { eventually, needs } from '../../support/programs.ts';

const cluster = { name: 'east', environment: 'prod', reason: 'test' };
const refusal = (start) =>
  start.then(
    () => expect.fail('it started'),
    ({ message }) => message,
  );

onEachEngine('operating the hub', (newStorage) => {
  const hub = useHub(newStorage);

  it('answers probes and scrapes without a token', async () => {
    await ok(hub.api.getSummary());
    for (const path of ['/healthz', '/readyz']) expect((await fetch(hub.url + path)).status).to.equal(200);
    const metrics = await (await fetch(`${hub.url}/metrics`)).text();
    expect(metrics).to.include('allot_http_request_duration_seconds_count{operation="getSummary",status="200"} 1');
  });

  it('logs each request under an id that the caller can choose or read', async () => {
    const idOf = async (given) =>
      (await hub.api.listWorkloads({ query: { q: 'private' }, headers: { 'x-request-id': given } })).headers.get(
        'x-request-id',
      );
    expect(await idOf('trace-7')).to.equal('trace-7');
    expect(await idOf('not "an" id')).to.match(/^[\da-f-]{36}$/);
    const line = await eventually(() => hub.logs.find(({ request }) => request === 'trace-7'));
    expect(line).to.include({
      method: 'GET',
      path: '/v1/workloads',
      operation: 'listWorkloads',
      actor: 'token:1',
      status: 200,
    });
    expect(JSON.stringify(hub.logs)).to.not.include('private');
  });

  it('works with the generated client', async () => {
    const client = createHubClient({ baseUrl: hub.url, token: ADMIN_TOKEN });
    expect((await client.GET('/v1/me')).data.role).to.equal('admin');
    const { error } = await client.GET('/v1/workloads/{id}', { params: { path: { id: 'a/b/Deployment/c' } } });
    expect(error.code).to.equal('workload_not_found');
  });

  it('finishes a request that is in flight at shutdown, and has its change after a restart', async () => {
    const storage = await newStorage();
    const first = await startTestHub(storage);
    const headers = { authorization: `Bearer ${ADMIN_TOKEN}`, expect: '100-continue' };
    const request = http.request(`${first.url}/v1/admin/clusters`, { method: 'POST', headers });
    await once(request, 'continue');

    const stopped = first.stop();
    const [response] = await once(request.end(JSON.stringify(cluster)), 'response');
    expect([response.statusCode, response.headers.connection]).to.deep.equal([201, 'close']);
    const created = await json(response);
    await stopped;

    const second = await startTestHub(storage);
    // Readiness is no setting: the second hub has begun to check the cluster.
    const { readiness, ...stored } = await ok(second.api.getClusterAdmin({ path: { cluster: 'east' } }));
    expect({ ...created.cluster, readiness }).to.deep.equal({ ...stored, readiness });
    await second.stop();
  });

  it('keeps the sample and real clusters in separate databases', async () => {
    const [real, sample] = [await newStorage(), await newStorage()];
    for (const [storage, config] of [
      [real, {}],
      [sample, { sample: true }],
    ]) {
      const started = await startTestHub(storage, config);
      await ok(started.api.createCluster({ body: cluster }));
      await started.stop();
    }
    expect(await refusal(startTestHub(real, { sample: true }))).to.include('holds real clusters (east)');
    const prometheus = { url: new URL(hub.url), timeout: 1, concurrency: 1 };
    expect(await refusal(startTestHub(sample, { prometheus }))).to.include('holds the sample fleet');
    await (await startTestHub(sample, { sample: true })).stop();
  });

  it('refuses a database that a newer version has migrated', async () => {
    const storage = await newStorage();
    const started = await startTestHub(storage);
    await started.db('knex_migrations').insert({ name: '999-from-the-future', batch: 2 });
    await started.stop();
    expect(await refusal(startTestHub(storage))).to.include(
      'A newer Allot has migrated this database (999-from-the-future)',
    );
  });
});

describe('the hub on a PostgreSQL server', () => {
  needs('initdb');

  it('starts several replicas at once: one migration, one token, one run of each cluster', async () => {
    const storage = await EMPTY.PostgreSQL();
    const replicas = await Promise.all([1, 2, 3].map(() => startTestHub(storage, { adminToken: undefined })));
    const tokens = replicas.flatMap(({ adminAccess }) => adminAccess.value ?? []);
    expect(tokens).to.have.length(1);

    const apis = replicas.map((replica) => replica.as(tokens[0]));
    const names = ['a', 'b', 'c', 'd', 'e', 'f'];
    await Promise.all(names.map((name, index) => ok(apis[index % 3].createCluster({ body: { ...cluster, name } }))));
    const runs = () => replicas.flatMap(({ logs }) => logs.filter(({ result }) => result).map((line) => line.cluster));
    await eventually(() => runs().length >= names.length);

    let turn = 0;
    const entries = await allPages((request) => apis[turn++ % 3].queryConfigAudit(request), { query: { limit: 2 } });
    // The first token and the first user, each once.
    expect(entries).to.have.length(2 + names.length);
    await Promise.all(replicas.map(({ stop }) => stop()));
    expect(runs().sort()).to.deep.equal(names);
  });

  it('is not ready while the server is down, and recovers by itself', async () => {
    const postgres = await startPostgres();
    const url = new URL(postgres.url);
    url.password = 'hunter2';
    const hub = await startTestHub({ url });
    const probes = () => Promise.all(['/healthz', '/readyz'].map(async (path) => (await fetch(hub.url + path)).status));

    await postgres.stop();
    expect(await probes()).to.deep.equal([200, 503]);
    await expectProblem(hub.api.getSummary(), 503, 'database_unavailable');
    expect(await refusal(startTestHub({ url })))
      .to.include(`Cannot connect to postgres://${url.host}`)
      .and.not.include('hunter2');

    await postgres.start();
    expect(await probes()).to.deep.equal([200, 200]);
    await ok(hub.api.createCluster({ body: cluster }));
    expect(await hub.settled()).to.be.an('object');
    expect(JSON.stringify(hub.logs)).to.not.include('hunter2');
    await hub.stop();
    await postgres.stop();
  });
});
