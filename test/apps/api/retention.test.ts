import { randomUUID } from 'node:crypto';
import { expect } from 'chai';
import { makeJobDue } from '../../../db/jobs.ts';
import { DAY } from '../../../platform/domain/time.ts';
import { allPages, ok } from '../../support/api.ts';
import { onEachEngine, useHub } from '../../support/hub.ts';
import { eventually } from '../../support/programs.ts';

const reason = 'test';

onEachEngine('retention', (newStorage) => {
  const hub = useHub(newStorage, { auditRetention: 30 * DAY });

  it('deletes what is older than --audit-retention, and keeps what is still needed', async () => {
    const { api, db } = hub;
    const path = { cluster: 'prod' };
    const ago = (days) => new Date(Date.now() - days * DAY * 1000);
    const workload = (name) => ({ namespace: 'shop', kind: 'Deployment', name });
    await ok(api.createCluster({ body: { name: 'prod', environment: 'prod', reason } }));
    const statuses = ['gone', 'lately', 'live'].map((name) => ({
      workload: workload(name),
      modes: { cpu: 'audit', memory: 'audit' },
      phase: 'Pending',
    }));
    await ok(api.reportWorkloadStatus({ path, body: { items: statuses } }));
    const events = ['Old', 'New'].map((why) => ({
      id: randomUUID(),
      type: 'skipped',
      time: ago(0).toISOString(),
      workload: workload('live'),
      reason: why,
    }));
    await ok(api.reportEvents({ path, body: { items: events } }));
    const { token } = await ok(api.createToken({ body: { role: 'ui', description: 'old', reason } }));
    const policy = { type: 'policy', name: 'shop', reason };
    const { id: policyId } = await ok(api.createPolicy({ body: { ...policy, spec: { priority: 1 } } }));
    for (let version = 1; version < 22; version++) {
      await ok(
        api.updatePolicy({
          path: { policyId },
          headers: { 'if-match': `"${version}"` },
          body: { ...policy, spec: { priority: version + 1 } },
        }),
      );
    }

    await db('events')
      .where({ id: events[0].id })
      .update({ received_at: ago(31) });
    await db('config_changes')
      .whereNot({ action: 'PolicyCreated' })
      .update({ time: ago(31) });
    await db('api_tokens')
      .where({ id: token.id })
      .update({ revoked_at: ago(31) });
    await db('workloads')
      .where({ name: 'gone' })
      .update({ deleted_at: ago(31) });
    await db('workloads')
      .where({ name: 'lately' })
      .update({ deleted_at: ago(29) });
    await db('policy_versions').update({
      body: db.raw(`(body::jsonb || ?::jsonb)::json`, [JSON.stringify({ createdAt: ago(31) })]),
    });
    await db('run_totals').insert(
      [50, 40, 10].map((days) => ({
        cluster: 'prod',
        team: 'shop',
        time: ago(days),
        savings_cpu: days,
        savings_memory: 0,
      })),
    );
    await makeJobDue(db, 'retention');
    await eventually(async () => (await db('workloads')).length === 2);

    expect(await db('workloads').orderBy('name').pluck('name')).to.deep.equal(['lately', 'live']);
    expect((await allPages(api.queryAudit)).map((event) => event.reason)).to.deep.equal(['New']);
    expect(
      (await allPages(api.queryConfigAudit))
        .map(({ action }) => action)
        .filter((action) => action !== 'ReadinessChanged'),
    ).to.deep.equal(['PolicyCreated']);
    expect((await ok(api.listTokens({ query: { includeRevoked: true } }))).items.map(({ id }) => id)).not.to.include(
      token.id,
    );
    expect(await allPages(api.listPolicyVersions, { path: { policyId } })).to.have.length(20);
    expect(
      (await db('run_totals').where({ team: 'shop' }).orderBy('time').pluck('savings_cpu')).map(Number),
    ).to.deep.equal([40, 10]);
  });
});
