import { rmSync, writeFileSync } from 'node:fs';
import { expect } from 'chai';
import { getCluster } from '../../../db/fleet/clusters.ts';
import { listDueJobs, makeJobDue } from '../../../db/jobs.ts';
import { readCurIfDue } from '../../../modules/cost/hub/pricing/cur.ts';
import { pricingGauges } from '../../../modules/cost/hub/pricing/gauges.ts';
import { discountOf, nodeCostHistory, nodePrices } from '../../../modules/cost/hub/pricing/nodes.ts';
import { priceCoverage, pricingRates } from '../../../modules/cost/hub/pricing/rates.ts';
import { deleteOldPrices, REFRESH_JOB, refreshPrices } from '../../../modules/cost/hub/pricing/refresh.ts';
import { EVERYTHING } from '../../../platform/domain/caller.ts';
import { ok, rerun } from '../../support/api.ts';
import { HOUR } from '../../support/exporters.ts';
import { onEachEngine, startTestHub } from '../../support/hub.ts';
import { eventually, needs } from '../../support/programs.ts';
import { connectionTo } from '../../support/stores.ts';
import { startPriceApis, useMadeUpCredentials } from './aws.ts';
import { failureOf, fileWith, folderWith, iso, lineItem, NOW, PRICE_FILE, reportOf, YESTERDAY } from './fixtures.ts';
import { fleetStore, startGate } from './fleet.ts';

// The tests tell one story on one hub, whose options change as if it were restarted with others.
onEachEngine('pricing in the hub', (newStorage, engine) => {
  const program = engine === 'embedded' ? 'prometheus' : 'victoria-metrics';
  needs(program);
  useMadeUpCredentials();
  let running, hub, api, db, aws;
  let isStoreDown = false;
  const pricing = {};

  const cluster = (name) => getCluster(db, EVERYTHING, name);
  const recommendation = async (name, workload = 'web') =>
    (await ok(api.listRecommendations({ path: { cluster: name } }))).items.find(
      (item) => item.workload.name === workload,
    );
  const pricesOf = async (name) =>
    (await nodePrices(hub, await cluster(name))).map(({ node, source, hourlyUSD }) => `${node} ${source} ${hourlyUSD}`);
  const age = (pattern, interval) =>
    db.raw(
      'update price_lists set tried_at = tried_at - ?::interval, fetched_at = fetched_at - ?::interval where name like ?',
      [interval, interval, pattern],
    );
  const isIdle = async () =>
    !(await listDueJobs(db)).includes(REFRESH_JOB) && !(await db('jobs').where({ name: REFRESH_JOB }).first()).claim_id;

  /** Lets the scheduled job do it, and waits for any run that it queues. */
  async function refresh() {
    await eventually(isIdle);
    await makeJobDue(db, REFRESH_JOB);
    hub.wakeJobs();
    await eventually(isIdle);
    await running.settled();
  }

  async function saveSettings(value) {
    const { version } = await ok(api.getPricingSettings());
    await ok(api.putPricingSettings({ headers: { 'If-Match': `"${version}"` }, body: { value, reason: 'a test' } }));
  }

  before(async () => {
    const [store, storage] = await Promise.all([fleetStore(program), newStorage()]);
    aws = await startPriceApis();
    pricing.awsEndpoint = aws.url;
    const url = await startGate(store.url, () => isStoreDown);
    running = await startTestHub(storage, { prometheus: connectionTo(url), options: { cost: pricing } });
    ({ api, db } = running);
    hub = running.modules.cost;
    await running.settled();
    await refresh();
  });
  after(() => running?.stop());

  it('uses the default rates without a source, reads no export of a hub, and leaves AWS alone', async () => {
    expect((await recommendation('eks')).pricing.source).to.equal('default');
    expect(await priceCoverage(hub, await cluster('eks'))).to.deep.include({ nodes: 4, priced: 0 });
    expect(aws.calls).to.deep.equal([]);
  });

  describe("with another exporter's series in the local store", () => {
    before(async () => {
      const bind = (name) => ({
        name,
        environment: 'prod',
        reason: 'a test',
        metrics: { datasourceId: 'local', clusterLabel: 'cluster', clusterLabelValue: 'arn:other' },
      });
      for (const name of ['other', 'third']) await ok(api.createCluster({ body: bind(name) }));
      await running.settled();
      await refresh();
    });

    it("takes them by the cluster's name, once however often they are scraped", async () => {
      expect((await recommendation('other')).pricing).to.deep.equal({
        source: 'metrics',
        cpuCoreHourUSD: 0.2,
        memoryGiBHourUSD: 0.05,
        rateSources: [{ source: 'cur', nodes: 1 }],
        curPeriod: { start: iso(YESTERDAY - HOUR), end: iso(YESTERDAY) },
      });
      expect(await pricesOf('third')).to.deep.equal(['big cur 1.6']);
    });

    it("shows the exporter's cost report, and exports none of it again", async () => {
      expect((await pricingRates(hub, EVERYTHING)).cur).to.include({
        lastReadOK: false,
        rates: 7,
        lastSuccess: iso(YESTERDAY),
      });
      expect((await priceCoverage(hub, await cluster('other'))).curProblem).to.include(
        'could not read its cost report',
      );
      expect(await pricingGauges(hub)).to.deep.equal([]);
    });

    it("continues the series' history with its own", async () => {
      const history = await nodeCostHistory(hub, await cluster('other'), { from: NOW - 3 * HOUR, to: NOW });
      const first = Math.floor(NOW / HOUR) * HOUR - 3 * HOUR;
      expect(history.slice(0, 3).map(({ time }) => time)).to.deep.equal([first, first + HOUR, first + 2 * HOUR]);
      expect(new Set(history.map(({ time }) => time)).size).to.equal(history.length);
      for (const { hourlyUSD } of history) expect(hourlyUSD).to.be.closeTo(0.8, 1e-9);
    });

    it('forgets a deleted cluster', async () => {
      await ok(
        api.deleteCluster({ path: { cluster: 'third' }, headers: { 'If-Match': '"1"' }, body: { reason: 'a test' } }),
      );
      expect((await pricingRates(hub, EVERYTHING)).clusters.map((one) => one.cluster)).to.deep.equal(['other']);
      await db('node_cost_hours').insert({ cluster: 'third', hour: '2020-01-01T00:00:00Z', hourly_usd: 1, samples: 1 });
      await deleteOldPrices(hub);
      expect(await db('cluster_prices').where({ cluster: 'third' })).to.deep.equal([]);
      expect(await db('node_cost_hours').where('hour', '<', '2021-01-01')).to.deep.equal([]);
    });
  });

  describe('with a price file', () => {
    before(async () => {
      pricing.priceFile = fileWith(PRICE_FILE);
      await refresh();
    });

    it('sizes the cluster again at the mean of the nodes of the last hour, once', async () => {
      const { id, pricing: rates } = await recommendation('eks');
      // Cores at 0.04 on two nodes, 0.016 on spot and 0.18 beside the GPU.
      expect(rates).to.deep.equal({
        source: 'metrics',
        cpuCoreHourUSD: 0.069,
        memoryGiBHourUSD: 0.008,
        rateSources: [{ source: 'static', nodes: 4 }],
      });
      expect((await recommendation('eks', 'train')).gpu).to.include({ priced: true, monthlyCostUSD: 759.2 });
      await refresh();
      expect((await recommendation('eks')).id).to.equal(id);
    });

    it('lists, counts and exports the nodes that run', async () => {
      expect(await pricesOf('eks')).to.deep.equal(['cheap static 0.048', 'gpu static 1.04', 'steady static 0.12']);
      expect(await priceCoverage(hub, await cluster('eks'))).to.deep.include({
        nodes: 4,
        priced: 3,
        unpriced: ['odd'],
      });
      expect((await pricingRates(hub, { clusters: ['eks'], teams: 'all' })).clusters).to.deep.equal([
        { cluster: 'eks', sources: [{ source: 'static', nodes: 3 }] },
      ]);
      const gauges = (await pricingGauges(hub)).map(({ name, samples }) => [
        name,
        samples.filter(({ labels }) => labels.cluster === 'eks'),
      ]);
      expect(gauges.map(([, samples]) => samples.length)).to.deep.equal([3, 3, 3, 1, 1]);
      expect(Object.fromEntries(gauges).kerf_node_hourly_cost_usd[0]).to.deep.equal({
        labels: {
          cluster: 'eks',
          node: 'cheap',
          instance_type: 'm5.large',
          capacity_type: 'spot',
          region: 'eu-west-1',
          zone: 'eu-west-1b',
          provider: 'static',
          source: 'static',
          priced_by: 'allot',
        },
        value: 0.048,
      });
      const history = await nodeCostHistory(hub, await cluster('eks'), { from: NOW - 2 * HOUR, to: NOW + HOUR });
      expect(history[0].hourlyUSD).to.be.closeTo(1.208, 1e-9);
    });

    it('answers from what it has while the store is down', async () => {
      const known = [await pricesOf('eks'), await pricingRates(hub, EVERYTHING)];
      isStoreDown = true;
      try {
        await refresh();
        expect([await pricesOf('eks'), await pricingRates(hub, EVERYTHING)]).to.deep.equal(known);
        const history = await nodeCostHistory(hub, await cluster('eks'), { from: NOW - 2 * HOUR, to: NOW + HOUR });
        expect(history[0].hourlyUSD).to.be.closeTo(1.208, 1e-9);
        expect(await failureOf(priceCoverage(hub, await cluster('eks')))).to.include('Could not read');
      } finally {
        isStoreDown = false;
      }
    });

    it('applies a fixed rate and a discount to recommendations alone', async () => {
      await saveSettings({ clusters: [{ cluster: 'eks', discountPercent: 50, memoryGiBHourUSD: 0.01 }] });
      await rerun(api, 'eks');
      expect((await recommendation('eks')).pricing).to.include({ cpuCoreHourUSD: 0.0345, memoryGiBHourUSD: 0.005 });
      expect((await recommendation('eks', 'train')).gpu.monthlyCostUSD).to.equal(379.6);
      expect(await discountOf(db, 'eks')).to.equal(50);
      expect(await pricesOf('eks')).to.include('steady static 0.12');
      await saveSettings({ clusters: [] });
    });

    it('follows an edit, and keeps the last good prices when the file breaks', async () => {
      writeFileSync(pricing.priceFile, PRICE_FILE.replace('1.04', '2.08'));
      await refresh();
      writeFileSync(pricing.priceFile, 'regions: [');
      await refresh();
      expect(await pricesOf('eks')).to.include('gpu static 2.08');
      expect(running.logs.some(({ error }) => error?.startsWith?.(`Price file ${pricing.priceFile}, line 1`))).to.equal(
        true,
      );
    });

    it("keeps the last run's rates for a day when prices end", async () => {
      await rerun(api, 'eks');
      const { pricing: last } = await recommendation('eks');
      delete pricing.priceFile;
      await refresh();
      await rerun(api, 'eks');
      expect((await recommendation('eks')).pricing).to.deep.equal(last);
      await db.raw(`update cluster_prices set run_rates_at = run_rates_at - interval '25 hours'`);
      await rerun(api, 'eks');
      expect((await recommendation('eks')).pricing.source).to.equal('default');
    });
  });

  describe('with AWS', () => {
    const LISTED = ['cheap spot 0.072', 'steady list 0.24'];
    const PAID = ['cheap spot 0.072', 'steady cur 0.06'];

    it('takes list and spot prices, and asks once a day', async () => {
      pricing.aws = true;
      await refresh();
      expect(await pricesOf('eks')).to.deep.equal(LISTED);
      aws.calls.length = 0;
      await age('aws %', '23 hours');
      await refresh();
      expect(aws.calls).to.deep.equal([]);
    });

    it('keeps them while AWS refuses, and asks again after a quarter of an hour', async () => {
      aws.faultAt = () => ({ code: 'AccessDenied', message: 'No.' });
      await age('aws %', '2 hours');
      await refresh();
      expect(aws.calls).to.include.members(['pricing us-east-1', 'ec2 eu-west-1']);
      aws.calls.length = 0;
      aws.faultAt = () => undefined;
      await refresh();
      expect([aws.calls, await pricesOf('eks')]).to.deep.equal([[], LISTED]);
      await age('aws %', '16 minutes');
      await refresh();
      expect(await db('price_lists').whereLike('name', 'aws %').pluck('error')).to.deep.equal([null, null]);
    });

    it('prefers what was paid, and sizes again when it first knows that', async () => {
      pricing.cur = folderWith({ 'r.csv': reportOf([lineItem({ type: 'SavingsPlanCoveredUsage', plan: 0.06 })]) });
      expect([await readCurIfDue(hub), await readCurIfDue(hub)]).to.deep.equal([true, false]);
      await refresh();
      expect(await pricesOf('eks')).to.deep.equal(PAID);
      const period = { start: iso(YESTERDAY), end: iso(YESTERDAY + HOUR) };
      expect((await recommendation('eks')).pricing).to.deep.include({
        rateSources: [
          { source: 'cur', nodes: 2 },
          { source: 'spot', nodes: 1 },
        ],
        curPeriod: period,
      });
      expect((await ok(api.getPricingSettings())).rates.cur).to.deep.include({ lastReadOK: true, rates: 1, period });
      const gauges = Object.fromEntries(
        (await pricingGauges(hub)).map(({ name, samples }) => [name, samples[0].value]),
      );
      expect(gauges).to.include({
        kerf_pricing_cur_last_read_ok: 1,
        kerf_pricing_cur_rates: 1,
        kerf_pricing_cur_period_start_timestamp_seconds: YESTERDAY,
      });
    });

    it('keeps those rates when a refresh that began before the report was read ends last', async () => {
      let release;
      const released = new Promise((resolve) => (release = resolve));
      let calls = 0;
      // The first call comes before the refresh looks for the report's rates, and the others after.
      const clientOf = async (id) => {
        if (++calls > 1) await released;
        return hub.fleet.datasources.clientOf(id);
      };
      const options = { ...pricing, cur: 'not read yet' };
      const slow = refreshPrices(
        { ...hub, options, fleet: { datasources: { clientOf } } },
        new AbortController().signal,
      );
      await eventually(() => calls > 1);
      await refresh();
      release();
      await slow;
      expect(await pricesOf('eks')).to.deep.equal(PAID);
    });

    it('keeps those rates for 72 hours while the report cannot be read', async () => {
      rmSync(pricing.cur, { recursive: true });
      await age('cur %', '71 hours');
      expect([await readCurIfDue(hub), await readCurIfDue(hub)]).to.deep.equal([true, false]);
      expect((await priceCoverage(hub, await cluster('eks'))).curProblem).to.include('ENOENT');
      expect(await pricesOf('eks')).to.deep.equal(PAID);
      await age('cur %', '2 hours');
      expect(await readCurIfDue(hub)).to.equal(true);
      await refresh();
      expect(await pricesOf('eks')).to.deep.equal(LISTED);
      expect((await pricingRates(hub, EVERYTHING)).cur).to.include({ lastReadOK: false, rates: 0, period: undefined });
    });

    it('does not pass off the nodes of an earlier binding as those of the next', async () => {
      const { version } = await cluster('eks');
      const metrics = { datasourceId: 'local', clusterLabel: 'cluster', clusterLabelValue: 'elsewhere' };
      await ok(
        api.updateCluster({
          path: { cluster: 'eks' },
          headers: { 'If-Match': `"${version}"` },
          body: { metrics, reason: 'a test' },
        }),
      );
      expect(await pricesOf('eks')).to.deep.equal([]);
    });
  });
});
