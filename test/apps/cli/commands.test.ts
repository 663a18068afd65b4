import { expect } from 'chai';
import { parse } from 'yaml';
import { SAMPLE_DATASOURCE } from '../../../modules/fleet/domain/binding.ts';
import { CHECKS } from '../../../modules/fleet/domain/readiness/catalog.ts';
import { addCluster, addTeam, refOf } from '../../identity/teams/fixtures.ts';
import { reason } from '../../rightsizing/hub/fixtures.ts';
import { expectProblem, ok } from '../../support/api.ts';
import { expectSchema } from '../../support/contract.ts';
import { ENGINES, useHub } from '../../support/hub.ts';
import { eventually, needs } from '../../support/programs.ts';
import { adminOf } from './support.ts';

const REPORTED = 520;

describe('The commands for a hub', () => {
  const hub = useHub(ENGINES.embedded);
  let admin, eu;
  before(async () => {
    admin = adminOf(hub);
    await addTeam(hub, 'web', { namespaces: ['shop'] });
    eu = await addCluster(hub, 'eu', ['shop/cart', 'shop/cart-db', 'bank/ledger']);
    const us = await addCluster(hub, 'us', ['shop/cart']);
    const status = { modes: { cpu: 'off', memory: 'off' }, phase: 'Pending' };
    const items = Array.from({ length: REPORTED }, (_, at) => ({ workload: refOf(`many/w${at}`), ...status }));
    await ok(us.agent.reportWorkloadStatus({ path: { cluster: 'us' }, body: { items } }));
  });

  it('list workloads across pages, filtered and sorted, in each format', async () => {
    const [all, table, yaml] = await Promise.all([
      admin.json('workloads'),
      admin.ok('workloads cart --team web --kind deployment --sort name --order desc --limit 2'),
      admin.ok('workloads --mode off --limit 1 -o yaml'),
      admin.refused(1, 'workloads -c typo', 'Choose from eu, us.'),
    ]);
    expectSchema('WorkloadList', all);
    expect(new Set(all.items.map(({ id }) => id)).size).to.equal(REPORTED + 4);
    expect(table.stdout.match(/^\S+/gm)).to.deep.equal(['WORKLOAD', eu.idOf('shop/cart-db'), eu.idOf('shop/cart')]);
    expect(table.stderr).to.include('2 of 3 workloads');
    expect(parse(yaml.stdout, { version: '1.1' }).items[0].modes.cpu).to.equal('off');
  });

  it('explain the calculation and which layer set each mode', async () => {
    const path = { id: eu.idOf('bank/ledger') };
    const override = await ok(
      hub.api.putWorkloadOverride({ path, body: { spec: { memory: { mode: 'off' } }, reason } }),
    );
    await hub.settled();
    const [{ recommended, explanation }] = (await ok(hub.api.getWorkload({ path }))).recommendation.containers;
    expect((await admin.ok('explain ledger')).stdout)
      .to.include(`→ ${recommended.requests.cpu}`)
      .and.match(new RegExp(`The adaptive strategy .*, ${explanation.cpu.base}`, 'i'))
      .and.include('The mode of memory is off, so it stays as it is.')
      .and.include("No agent has reported the workload's labels")
      .and.include(`Memory: off (never changed), set by the override ${override.name}`)
      .and.include('CPU: audit (changed only when approved), set by the built-in defaults');
  });

  it('take a short name only when it means one workload', async () => {
    const [found] = await Promise.all([
      admin.json('explain eu/deployment/cart'),
      admin.refused(2, 'approve shop/cart --reason r', 'us/shop/Deployment/cart'),
      admin.refused(1, 'explain ledge', 'Similar ones:\n  eu/bank/Deployment/ledger'),
    ]);
    expect(found.workload.id).to.equal(eu.idOf('shop/cart'));
  });

  it('approve the recommendation that was read, with a reason', async () => {
    const approve = 'approve cart -c eu --override-readiness';
    const [{ stdout }] = await Promise.all([
      admin.ok(`${approve} --for 2d --reason reviewed`),
      admin.refused(2, approve, '--reason'),
      admin.refused(1, 'approve cart-db --reason r', '"allot doctor eu" says what is missing'),
      admin.refused(1, `${approve} --reason r --recommendation ${crypto.randomUUID()}`, 'recommendation_stale'),
    ]);
    const { approval, recommendation } = await ok(hub.api.getWorkload({ path: { id: eu.idOf('shop/cart') } }));
    expect(approval).to.include({ state: 'pending', reason: 'reviewed', recommendationID: recommendation.id });
    expect(Date.parse(approval.expiresAt) - Date.parse(approval.approvedAt)).to.be.closeTo(48 * 3600_000, 600_000);
    expect(stdout).to.include(recommendation.containers[0].recommended.requests.memory);
  });

  it('show limits, increases, capped steps and exclusions, and why an approval lapsed', async () => {
    const [path, workload] = [{ id: eu.idOf('shop/cart') }, refOf('shop/cart')];
    const guardrails = { minMemory: '20Gi' };
    const spec = { memory: { limitEqualsRequest: true }, guardrails };
    await ok(hub.api.putWorkloadOverride({ path, body: { spec, reason } }));
    const [{ name }] = (await ok(hub.api.getWorkload({ path }))).recommendation.containers;
    const live = [{ name, requests: { cpu: '8', memory: '1Gi' } }];
    const items = [{ workload, modes: { cpu: 'audit', memory: 'audit' }, phase: 'Applied', live }];
    await ok(eu.agent.reportWorkloadStatus({ path: { cluster: 'eu' }, body: { items } }));
    await hub.settled();

    const [list, excluded, explained] = await Promise.all([
      admin.ok('workloads cart -c eu'),
      admin.ok('workloads --exclusion excluded --limit 1'),
      admin.ok('explain eu/cart'),
    ]);
    expect(list.stdout)
      .to.match(/Memory: limit \S+ → 20Gi/)
      .and.include('CPU: live 8, next step 4')
      .and.include('INCREASE/MO');
    expect(list.stderr).to.match(/savings of \$[\d.]+ a month, beside \$[\d.]+ of needed increases/);
    expect(excluded.stdout).to.match(/ excluded +Pending/);
    expect(excluded.stderr).to.include(`1 of ${REPORTED} workloads`);
    expect(explained.stdout)
      .to.include('Live now: request 8, limit none.')
      .and.include("The agent's next step is capped: request 4")
      .and.match(/It lapsed at .* A later run advises other values/);
  });

  it('pause and resume a cluster or the fleet, and say what is still paused', async () => {
    const [fleet] = await Promise.all([
      admin.json('pause --fleet --until 2099-01-01 --reason freeze'),
      admin.ok('pause eu --for 90m --reason incident'),
      admin.refused(2, 'resume --reason r', 'Name one cluster, or give --fleet'),
    ]);
    expect(fleet).to.include({ paused: true, resumeAt: '2099-01-01T00:00:00.000Z' });
    expect((await admin.ok('clusters')).stdout)
      .to.match(/^eu .*paused until/m)
      .and.match(/^us .*fleet paused/m);
    expect((await admin.ok('resume --fleet --reason over')).stderr).to.include('pause of their own: eu');
    expect((await ok(hub.api.getFleetAutomation())).clusters.map(({ paused }) => paused)).to.deep.equal([true, false]);
  });

  it('add a cluster, print its token and its snippet, and remove it', async () => {
    const token = (await admin.ok('clusters add new --region north --reason r')).stdout.trim();
    const path = { cluster: 'new' };
    await ok(hub.as(token).getClusterConfig({ path }));
    expect(await ok(hub.api.getClusterAdmin({ path }))).to.include({ environment: 'prod', region: 'north' });
    const { content } = await ok(hub.api.getClusterInstall({ path, query: { format: 'values', webhook: true } }));
    expect((await admin.ok('clusters install new --format values --webhook')).stdout).to.equal(content);
    await admin.ok('clusters remove new --reason r');
    await expectProblem(hub.api.getClusterAdmin({ path }), 404, 'cluster_not_found');
  });

  it('create, list and revoke tokens', async () => {
    const token = hub.as((await admin.ok('tokens create --role ui --for 30d --reason dashboards')).stdout.trim());
    const { tokenId } = await ok(token.getMe());
    await admin.ok(`tokens revoke ${tokenId} --reason leaked`);
    await expectProblem(token.getMe(), 401, 'invalid_token');
    expect((await admin.ok('tokens --all')).stdout).to.match(
      new RegExp(`^${tokenId} +ui .*revoked .*dashboards$`, 'm'),
    );
  });

  it('say when a new admin token expires, unless told that it never does', async () => {
    const create = async (flags) => (await admin.ok(`tokens create --role admin --reason ci${flags}`)).stderr;
    expect(await create('')).to.include('which expires at');
    expect(await create(' --never-expires')).to.not.include('expires');
  });

  it('print every readiness check with its remedy, and fail while one blocks', async () => {
    const [one, all] = await Promise.all([admin.exits(1, 'doctor eu --recheck'), admin.exits(1, 'doctor -o json')]);
    expect(one.stderr).to.not.include('older');
    for (const { id } of CHECKS) expect(one.stdout).to.include(` ${id} `);
    const { items } = JSON.parse(all.stdout);
    expect(items.map(({ cluster }) => cluster)).to.deep.equal(['eu', 'us']);
    const { remediation } = items[0].checks.find(({ id }) => id === 'agent.connected');
    expect(one.stdout).to.include(remediation.split('\n')[0]);
  });

  it('succeed once every blocking check passes', async () => {
    const { name, agent } = await addCluster(hub, 'sample-staging', ['shop/cart']);
    const path = { cluster: name };
    // The checks of a sample cluster need no metrics store.
    await hub
      .db('clusters')
      .where({ name })
      .update({ metrics: { datasourceId: SAMPLE_DATASOURCE, clusterLabel: '' } });
    await ok(hub.api.recheckClusterReadiness({ path }));
    const result = { status: 'pass', message: 'checked', checkedAt: new Date().toISOString() };
    const checks = CHECKS.filter(({ source }) => source === 'agent').map((check) => ({ ...check, ...result }));
    await ok(agent.getClusterConfig({ path }));
    await ok(agent.reportWorkloadStatus({ path, body: { items: [], checks } }));
    await eventually(async () => (await ok(hub.api.getClusterReadiness({ path }))).state === 'AutomationReady');

    // No agent is there to answer the recheck.
    const { stdout, stderr } = await admin.ok(`doctor ${name} --recheck --wait 0s`);
    expect(stdout).to.include('is AutomationReady');
    expect(stderr).to.include('some results are older');
  });

  describe('on a terminal', () => {
    needs('script');

    it('remove a prod cluster only when its name is typed', async () => {
      await ok(hub.api.createCluster({ body: { name: 'live', environment: 'prod', reason } }));
      const remove = (typed) => admin.onTerminal('clusters remove live --reason r', [['Type its name', typed]]);
      expect((await remove('y')).code).to.equal(1);
      expect((await remove('live')).screen).to.include('Removed live');
    });
  });
});
