import { expect } from 'chai';
import { allPages, expectProblem, ok, rerun } from '../support/api.ts';
import { onEachEngine, useHub } from '../support/hub.ts';

const reason = 'test';

onEachEngine('clusters', (newStorage) => {
  const hub = useHub(newStorage);
  const create = (name, fields) => hub.api.createCluster({ body: { name, environment: 'prod', reason, ...fields } });
  const withVersion = (cluster, version) => ({
    path: { cluster },
    headers: version === undefined ? {} : { 'if-match': version },
  });
  const update = (cluster, version, fields) =>
    hub.api.updateCluster({ ...withVersion(cluster, version), body: { reason, ...fields } });
  const remove = (cluster, version) => hub.api.deleteCluster({ ...withVersion(cluster, version), body: { reason } });
  const read = (cluster) => hub.api.getClusterAdmin({ path: { cluster } });
  const info = async (cluster) => (await ok(hub.api.listClusters())).items.find(({ name }) => name === cluster);
  const audit = (query) => allPages(hub.api.queryConfigAudit, { query });

  it('registers one with defaults and a token for its agent', async () => {
    const { status, headers, body } = await create('east', { unknownField: true });
    expect([status, headers.get('etag')]).to.deep.equal([201, '"1"']);
    expect(body.cluster).to.deep.include({
      policySource: 'both',
      sample: false,
      metrics: { datasourceId: 'local', clusterLabel: 'cluster', clusterLabelValue: 'east' },
    });
    // Its first checks may have ended in between.
    expect({ ...(await ok(read('east'))), readiness: body.cluster.readiness }).to.deep.equal(body.cluster);
    expect(body.agentToken.token).to.include({ role: 'agent', cluster: 'east' });
    expect(await ok(create('tokenless', { createAgentToken: false }))).to.not.have.property('agentToken');
    await expectProblem(create('east'), 409, 'already_exists');
  });

  it("takes any call with an agent's token as a heartbeat", async () => {
    const { agentToken } = await ok(create('beating'));
    expect((await info('beating')).agentStatus).to.equal('never');
    await ok(hub.as(agentToken.value).listRecommendations({ path: { cluster: 'beating' } }));
    expect((await info('beating')).agentStatus).to.equal('connected');
    await hub
      .db('clusters')
      .where({ name: 'beating' })
      .update({ last_heartbeat_at: hub.db.raw(`now() - interval '11 minutes'`) });
    expect((await info('beating')).agentStatus).to.equal('stale');
  });

  it('says why a cluster has no recommendations', async () => {
    await ok(create('storeless'));
    expect((await rerun(hub.api, 'storeless')).error).to.include('--prometheus-url');
  });

  it('refuses a binding that could be more than matchers', async () => {
    const metrics = { datasourceId: 'local', clusterLabel: 'cluster' };
    await expectProblem(
      create('bad', { metrics: { ...metrics, extraMatchers: ['a="1"} or up{b="2"'] } }),
      400,
      'invalid_metrics',
    );
    await expectProblem(create('bad', { metrics: { ...metrics, clusterLabel: 'a b' } }), 400, 'invalid_metrics');
    await expectProblem(create('bad', { metrics: { ...metrics, datasourceId: 'sample' } }), 400, 'unknown_datasource');
    await expectProblem(read('bad'), 404, 'cluster_not_found');
  });

  it('changes only the fields that are sent, and only at the current version', async () => {
    await ok(create('versioned', { owner: 'platform', description: `it's "quoted"; -- ?` }));
    await expectProblem(update('versioned', undefined), 428, 'precondition_required');
    for (const stale of ['"2"', 'one', '*', ''])
      await expectProblem(update('versioned', stale), 412, 'version_conflict');
    for (const current of ['"1"', 'W/"2"', '3'])
      await ok(update('versioned', current, { region: current, name: 'renamed', version: 9 }));

    const { headers, body } = await read('versioned');
    expect(headers.get('etag')).to.equal('"4"');
    expect(body).to.include({ version: 4, region: '3', owner: 'platform', description: `it's "quoted"; -- ?` });
    await expectProblem(update('nowhere', '1'), 404, 'cluster_not_found');
  });

  it('lets exactly one of racing changes win', async () => {
    const statuses = async (calls) => (await Promise.all(calls)).map(({ status }) => status).sort();
    const twenty = Array.from({ length: 20 }, (_, index) => `${index}`);
    expect(await statuses(twenty.map(() => create('raced')))).to.deep.equal([201, ...Array(19).fill(409)]);
    expect(await statuses(twenty.map((owner) => update('raced', '1', { owner })))).to.deep.equal([
      200,
      ...Array(19).fill(412),
    ]);
    expect(await audit({ cluster: 'raced' })).to.have.length(2);
  });

  it('deletes softly, revokes its tokens, and frees the name', async () => {
    const { agentToken } = await ok(create('doomed', { region: 'eu' }));
    await expectProblem(remove('doomed'), 428, 'precondition_required');
    await expectProblem(hub.api.deleteCluster(withVersion('doomed', '1')), 400, 'invalid_reason');
    expect((await remove('doomed', '1')).status).to.equal(204);

    await expectProblem(read('doomed'), 404, 'cluster_not_found');
    expect(await info('doomed')).to.equal(undefined);
    await expectProblem(
      hub.as(agentToken.value).listRecommendations({ path: { cluster: 'doomed' } }),
      401,
      'invalid_token',
    );
    expect((await ok(create('doomed'))).cluster)
      .to.include({ version: 3 })
      .and.to.not.have.property('region');
  });

  describe('audit', () => {
    it('records who changed what, and why', async () => {
      const { agentToken } = await ok(create('audited'));
      await ok(update('audited', '1', { owner: 'data', reason: 'handover' }));
      await ok(remove('audited', '2'));

      const [created, updated, deleted] = await audit({
        cluster: 'audited',
        targetType: 'cluster',
        order: 'asc',
        limit: 1,
      });
      expect([created.action, created.before, created.after.agentTokenId]).to.deep.equal([
        'ClusterCreated',
        null,
        agentToken.token.id,
      ]);
      expect(updated).to.deep.include({
        reason: 'handover',
        version: 2,
        actor: { type: 'token', name: 'token:1', role: 'admin' },
      });
      expect([updated.before.owner, updated.after.owner]).to.deep.equal(['', 'data']);
      expect([deleted.after, deleted.before.tokenIds]).to.deep.equal([null, [agentToken.token.id]]);
      expect(JSON.stringify(created)).to.not.include(agentToken.value);

      const ids = async (query) =>
        (await audit({ cluster: 'audited', targetType: 'cluster', ...query })).map(({ id }) => id);
      expect(await ids({ action: ['ClusterCreated', 'ClusterDeleted'] })).to.deep.equal([deleted.id, created.id]);
      expect(await ids({ from: updated.time, to: deleted.time })).to.deep.equal([updated.id]);
      expect(await ids({ actor: 'token:2' })).to.deep.equal([]);
    });

    it('pages through more than ten entries in order', async () => {
      const all = await audit({ limit: 1000 });
      expect(all.length).to.be.above(10);
      expect(await audit({ limit: 3 })).to.deep.equal(all);
      expect(all.map(({ time }) => time)).to.deep.equal(
        all
          .map(({ time }) => time)
          .sort()
          .reverse(),
      );
    });

    it('undoes a change whose entry cannot be written', async () => {
      await hub.db.raw(`alter table config_changes add constraint refuse check (reason <> 'unwritable')`);
      const { detail } = await expectProblem(create('unaudited', { reason: 'unwritable' }), 500, 'internal');
      expect(detail).to.not.match(/constraint|insert/);
      await expectProblem(read('unaudited'), 404, 'cluster_not_found');
      expect((await ok(hub.api.listTokens({ query: { cluster: 'unaudited' } }))).items).to.deep.equal([]);
    });
  });
});
