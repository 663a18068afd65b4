import { expect } from 'chai';
import { listEvents } from '../../../db/rightsizing/events.ts';
import { CHECKS } from '../../../modules/fleet/domain/readiness/catalog.ts';
import { SourceError } from '../../../platform/domain/problem.ts';
import { allPages, expectProblem, ok, rerun } from '../../support/api.ts';
import { onEachEngine } from '../../support/hub.ts';
import { eventually } from '../../support/programs.ts';
import { eventOf, ifMatch, inHours, reason, refOf, SHOP, sourceOf, statusOf, useCluster } from './fixtures.ts';

onEachEngine("an agent's reports", (newStorage) => {
  const { hub, cluster } = useCluster(newStorage);
  const info = async () => (await ok(hub.api.listClusters())).items.find(({ name }) => name === cluster.name);
  const names = async () =>
    (await allPages(hub.api.listWorkloads, { query: { cluster: cluster.name, sort: 'name' } })).map(({ name }) => name);
  const agentRow = () => hub.db('agents').where({ cluster: cluster.name });
  const ago = (interval) => hub.db.raw('now() - ?::interval', [interval]);

  describe('of workloads', () => {
    it('show in the detail, the lists and the totals, without unknown fields', async () => {
      const modes = { cpu: 'auto-patch', memory: 'off', cpuSource: 'policy', memorySource: 'annotation' };
      const status = statusOf('cart', { modes, phase: 'Blocked', reason: 'Cooldown', namespaceLabels: { a: 'b' } });
      const sent = { ...status, surplus: 1, modes: { ...modes, constructor: 1 } };
      expect(await ok(cluster.report([statusOf('cart'), sent]))).to.deep.equal({ accepted: 2 });

      expect(await cluster.workload('cart')).to.deep.include({ modes, phase: 'Blocked', status });
      const listed = await ok(hub.api.listWorkloads({ query: { cluster: cluster.name, mode: 'off' } }));
      expect(listed.items.map((row) => row.modes)).to.deep.equal([modes]);
      expect((await info()).counts).to.deep.equal({ workloads: 3, withRecommendation: 3, autoPatch: 1, blocked: 1 });

      await ok(cluster.report([statusOf('cart', { labels: undefined })]));
      expect((await cluster.workload('cart')).status).to.deep.equal(statusOf('cart', { namespaceLabels: { a: 'b' } }));
    });

    it('write only the rows that changed', async () => {
      const items = Array.from({ length: 1000 }, (_, index) => statusOf(`app-${index}`));
      const send = (observedAt) =>
        cluster.report(
          items.map((item) => ({ ...item, observedAt })),
          { fullReport: { id: crypto.randomUUID(), complete: true } },
        );
      // An update moves a row, and a lock sets its xmax.
      const rows = () =>
        hub
          .db('workloads')
          .where({ cluster: cluster.name })
          .orderBy('id')
          .select('name', hub.db.raw('ctid::text || xmax::text as place'));
      await ok(send(inHours(-1)));
      const before = await rows();
      items[7].labels = { tier: 'web' };
      await ok(send(inHours(0)));
      const moved = (await rows()).filter(({ place }, index) => place !== before[index].place);
      expect(moved.map(({ name }) => name)).to.deep.equal(['app-7']);
    });

    it('are refused whole when one item is bad or there are too many', async () => {
      for (const [send, make] of [
        [cluster.report, statusOf],
        [cluster.send, eventOf],
      ]) {
        for (const bad of [make('a/b'), make(''), make('x'.repeat(254)), make('a', { strategy: 'hope' })]) {
          expect((await expectProblem(send([make('new'), bad]), 400, 'invalid_item')).detail).to.include('items.1.');
        }
        await expectProblem(send(Array(1001).fill(make('new'))), 413, 'batch_too_large');
      }
      await expectProblem(cluster.send([eventOf('new', { time: '0000-01-01T00:00:00Z' })]), 400, 'invalid_item');
      expect([await names(), (await ok(cluster.agent.queryAudit())).items]).to.deep.equal([
        ['cart', 'catalog', 'storefront'],
        [],
      ]);
      for (const report of [hub.api.reportWorkloadStatus, hub.api.reportEvents]) {
        await expectProblem(report({ path: { cluster: 'nowhere' }, body: { items: [] } }), 404, 'cluster_not_found');
      }
    });
  });

  describe('beside runs', () => {
    const fullReport = async (...batches) => {
      const id = crypto.randomUUID();
      const send = (batch, complete) =>
        ok(
          cluster.report(
            batch.map((name) => statusOf(name)),
            { fullReport: { id, complete } },
          ),
        );
      for (const batch of batches) await send(batch, batch === batches.at(-1));
      return () => send(batches.at(-1), true);
    };

    it('keep a workload listed until both the metrics and two full reports lack it', async () => {
      await fullReport(['idle', 'cart'], ['catalog']);
      cluster.source = sourceOf([SHOP[0], SHOP[2]]);
      await rerun(hub.api, cluster.name);
      expect(await names()).to.deep.equal(['cart', 'catalog', 'idle', 'storefront']);
      expect(await cluster.workload('cart')).to.not.have.property('recommendation');

      await fullReport([]);
      await fullReport(['idle']);
      expect(await names()).to.deep.equal(['catalog', 'idle', 'storefront']);
      expect(await cluster.workload('catalog'))
        .to.include.keys('recommendation')
        .and.not.have.property('status');
      await fullReport([]);
      expect(await names()).to.include('idle');
      await ok(cluster.report([statusOf('cart')]));
      expect(await names()).to.include('cart');
    });

    it('count neither an unfinished report nor a repeated last batch as an absence', async () => {
      const repeatLast = await fullReport(['idle'], ['cart']);
      for (const id of [crypto.randomUUID(), crypto.randomUUID()]) {
        await repeatLast();
        await ok(cluster.report([], { fullReport: { id, complete: false } }));
      }
      await fullReport([]);
      expect(await names()).to.include('idle');
    });

    it('do not pass for a drop in the metrics, and lapse a day after the last', async () => {
      await ok(cluster.report(Array.from({ length: 20 }, (_, index) => statusOf(`idle-${index}`))));
      expect((await rerun(hub.api, cluster.name)).succeeded).to.equal(true);
      expect(await names()).to.have.length(23);
      await agentRow().update({ last_report_at: ago('25 hours') });
      await rerun(hub.api, cluster.name);
      expect(await names()).to.have.length(3);
    });

    const reportAndSettle = async (items) => {
      await ok(cluster.report(items));
      await hub.settled();
    };

    it('start one run when they bring other settings or JVM flags, which reads each profile by itself', async () => {
      const days = {};
      const readUsage = cluster.source.readUsage.bind(cluster.source);
      cluster.source.readUsage = (request) => {
        for (const { name } of request.workloads) days[name] = Math.round((request.grids.cpu.length * 300) / 86400);
        return readUsage(request);
      };
      await reportAndSettle([
        statusOf('cart', { settings: { profile: 'production' } }),
        statusOf('idle', { settings: { profile: 'dev' } }),
      ]);
      expect(cluster.runs).to.equal(1);

      const settings = {
        profile: 'high-availability',
        cpuLimits: 'ratio',
        cpuLimitRatio: '2',
        memoryLimitEqualsRequest: false,
      };
      const jvm = [{ name: SHOP[2].containers[0].name, detectedBy: ['env'], maxHeap: '1Gi' }];
      const items = [statusOf('cart', { settings }), statusOf('catalog', { jvm })];
      await reportAndSettle(items);
      await reportAndSettle(items);
      expect([cluster.runs, days]).to.deep.equal([2, { cart: 28, catalog: 14, storefront: 14 }]);
      expect((await cluster.workload('cart')).recommendation.settings).to.deep.equal(settings);
      expect((await cluster.workload('catalog')).recommendation.riskFlags).to.include('jvm-fixed-heap');
    });

    it('are not lost during a run, even when they take back what started it', async () => {
      let release;
      cluster.source.readInventory = async () => {
        if (!release) await new Promise((resolve) => (release = resolve));
        return { workloads: SHOP, warnings: [] };
      };
      await ok(cluster.report([statusOf('cart', { settings: { profile: 'dev' } })]));
      await eventually(() => release);
      await ok(cluster.report([statusOf('cart')]));
      release();
      await hub.settled();
      expect([cluster.runs, (await cluster.workload('cart')).recommendation.settings.profile]).to.deep.equal([
        3,
        'production',
      ]);
    });

    it('do not loop on a workload without data, nor hurry a store that fails', async () => {
      cluster.source = sourceOf([{ ...SHOP[0], replicas: 0 }, SHOP[1]]);
      const twice = async (name, profile) => {
        for (const phase of ['Pending', 'Blocked'])
          await reportAndSettle([statusOf(name, { phase, settings: { profile } })]);
      };
      await twice('storefront', 'dev');
      expect(cluster.runs).to.equal(2);
      cluster.source = { readInventory: () => Promise.reject(new SourceError('down')) };
      await twice('cart', 'high-availability');
      expect(cluster.runs).to.equal(3);
    });
  });

  describe('of itself', () => {
    const checks = (statuses = {}) =>
      CHECKS.map((check) => ({ ...check, status: statuses[check.id] ?? 'pass', message: '', checkedAt: inHours(-1) }));

    it("decide readiness together with its pulls, but not the hub's own checks", async () => {
      const readiness = async () => (await cluster.admin()).readiness;
      await ok(hub.api.getClusterConfig({ path: cluster.path }));
      await eventually(async () => (await hub.db('readiness').where(cluster.path).first()).hub_checks.length > 0);
      expect(await readiness()).to.include({ state: 'Registered', blocking: 16, warnings: 0 });
      await cluster.config();
      await ok(cluster.report([], { checks: checks({ 'webhook.healthy': 'fail', 'agent.clock-skew': 'unknown' }) }));
      await ok(cluster.report([]));
      expect(await readiness()).to.include({ state: 'AgentConnected', blocking: 6, warnings: 1 });
      expect((await info()).readiness).to.deep.equal(await readiness());

      await agentRow().update({ last_config_pull_at: ago('4 minutes') });
      expect(await readiness()).to.include({ state: 'Registered', blocking: 7 });
      await cluster.config();
      await ok(cluster.report([], { checks: checks({ 'rbac.read': 'warn' }) }));
      expect(await readiness()).to.include({ state: 'Registered', blocking: 7, warnings: 0 });
    });

    it('are kept until they are replaced, and forgotten with the cluster', async () => {
      const kept = {
        capabilities: [{ name: 'read', granted: true }],
        components: [{ component: 'webhook', instance: 'a', version: '1' }],
        capacity: {
          observedAt: inHours(0),
          nodePools: [],
          nodes: [{ name: 'n', allocatable: { cpu: '4' } }],
          podGroups: [],
        },
      };
      const items = [{ name: 'web', source: 'git', priority: 1, generation: 2, valid: true, spec: { priority: 1 } }];
      const inventory = async () => (await ok(hub.api.getPolicyInventory({ query: { cluster: cluster.name } }))).items;
      expect(await inventory()).to.deep.equal([{ cluster: cluster.name, items: [] }]);

      await ok(cluster.report([statusOf('idle')], { ...kept, policyInventory: items, configVersion: 'c-1' }));
      await ok(cluster.report([], { components: [], configVersion: 'c-2' }));
      expect(await agentRow().first(Object.keys(kept))).to.deep.equal({ ...kept, components: [] });
      expect((await inventory())[0]).to.deep.include({ items, configVersion: 'c-1' });
      expect([(await cluster.admin()).policyInventory]).to.deep.equal(await inventory());

      await ok(hub.api.deleteCluster({ path: cluster.path, headers: ifMatch(1), body: { reason } }));
      expect([await names(), await agentRow()]).to.deep.equal([[], []]);
    });

    it('tell whether it follows the current configuration', async () => {
      const { headers, body } = await cluster.agent.getClusterConfig({ path: cluster.path });
      const { configVersion } = body;
      expect(headers.get('etag'))
        .to.match(/^"c-[\da-f]{16}"$/)
        .and.equal(`"${configVersion}"`);
      const poll = async () =>
        (
          await cluster.agent.getClusterConfig({
            path: cluster.path,
            headers: { 'if-none-match': headers.get('etag') },
          })
        ).status;

      await ok(cluster.report([], { configVersion, agentVersion: '0.1.0' }));
      expect((await info()).configSync)
        .to.include({ inSync: true, agentVersion: '0.1.0' })
        .and.include.keys('lastConfigPullAt');
      expect(await poll()).to.equal(304);
      expect((await cluster.update({ policySource: 'git' })).agent).to.include({
        inSync: false,
        appliedConfigVersion: configVersion,
      });
      expect(await poll()).to.equal(200);
      await expectProblem(hub.api.getClusterConfig({ path: { cluster: 'nowhere' } }), 404, 'cluster_not_found');
    });

    it('show another epoch, which an admin confirms for this epoch only', async () => {
      const restore = () => hub.db.raw('update epoch set id = default');
      const { epoch } = await cluster.config();
      await ok(cluster.report([], { epoch }));
      expect((await cluster.admin()).agent.epochChanged).to.equal(false);

      await restore();
      expect([(await cluster.admin()).agent.epochChanged, (await cluster.config()).epochConfirmed]).to.deep.equal([
        true,
        false,
      ]);
      await ok(hub.api.confirmClusterEpoch({ path: cluster.path, body: { reason } }));
      const confirmed = await cluster.config();
      expect(confirmed.epochConfirmed).to.equal(true);
      const [change] = await cluster.changes({ cluster: cluster.name, action: 'ClusterEpochConfirmed' });
      expect(change).to.deep.include({ before: { epoch }, after: { epoch: confirmed.epoch } });

      await restore();
      expect((await cluster.config()).epochConfirmed).to.equal(false);
      await expectProblem(
        hub.api.confirmClusterEpoch({ path: { cluster: 'nowhere' }, body: { reason } }),
        404,
        'cluster_not_found',
      );
    });
  });

  describe('of events', () => {
    const found = async (query) => (await allPages(cluster.agent.queryAudit, { query })).map(({ id }) => id);

    it('are stored once, however they are repeated and raced', async () => {
      const events = Array.from({ length: 200 }, () => eventOf('cart'));
      const batches = [events, events.toReversed(), [...events, events[0]], events.slice(100)];
      const results = await Promise.all(batches.map((batch) => ok(cluster.send(batch))));
      expect(results.reduce((sum, { accepted }) => sum + accepted, 0)).to.equal(200);
      expect(results.map(({ accepted, duplicates }) => accepted + duplicates)).to.deep.equal([200, 200, 201, 100]);
      expect(await found()).to.have.members(events.map(({ id }) => id));
    });

    it('can be searched in the order in which they happened', async () => {
      const time = inHours(-2);
      const containers = [{ name: 'app', from: { requests: { cpu: '1' } }, to: { requests: { cpu: '500m' } } }];
      const events = [
        eventOf('unheard-of', { workload: { ...refOf('unheard-of'), namespace: 'jobs', kind: 'CronJob' } }),
        eventOf('cart', { time, type: 'fallback' }),
        eventOf('cart', { time, type: 'applied', containers, details: { hpa: 'cart' } }),
      ];
      const [last, first, second] = events.map(({ id }) => id);
      await ok(cluster.send(events));

      expect(await found({ limit: 1 })).to.deep.equal([first, second, last]);
      expect(await found({ limit: 1, order: 'desc' })).to.deep.equal([last, second, first]);
      expect(await found({ type: ['applied', 'blocked'] })).to.deep.equal([second, last]);
      expect(await found({ to: events[0].time })).to.deep.equal([first, second]);
      for (const query of [
        { namespace: 'jobs' },
        { kind: 'CronJob' },
        { workload: 'unheard-of' },
        { from: events[0].time },
      ]) {
        expect(await found(query)).to.deep.equal([last]);
      }
      const history = await ok(hub.api.getWorkloadHistory({ path: { id: cluster.idOf('cart') }, query: { limit: 1 } }));
      expect(history.events).to.have.length(1);
      expect(history.events[0]).to.deep.include({
        ...events[2],
        cluster: cluster.name,
        workloadId: cluster.idOf('cart'),
      });

      await expectProblem(cluster.agent.queryAudit({ query: { cluster: 'other' } }), 403, 'cluster_forbidden');
      await expectProblem(hub.api.queryAudit({ query: { from: time, to: time } }), 400, 'invalid_time_range');
      expect(
        (await listEvents(hub.db, { clusters: 'all', teams: ['other'] }, { order: 'asc' }, {})).items,
      ).to.deep.equal([]);
    });
  });
});
