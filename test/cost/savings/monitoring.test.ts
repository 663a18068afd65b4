import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { surfaceOf } from '../../../apps/hub/assembly.ts';
import { compactRealized } from '../../../modules/cost/hub/savings/upkeep.ts';
import { FleetMetrics } from '../../../platform/hub/metrics/fleet.ts';
import { CachedPart } from '../../../platform/hub/metrics/part.ts';
import { eventOf, SHOP, sourceOf } from '../../rightsizing/hub/fixtures.ts';
import { ADMIN_TOKEN, ok } from '../../support/api.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { DAY, HOUR } from '../../support/exporters.ts';
import { onEachEngine, useHub } from '../../support/hub.ts';
import { eventually, findProgram, freePort, needs, start } from '../../support/programs.ts';
import { addCluster, applied, at, compute, released, thisHour } from './fixtures.ts';

const ODD_NAME = 'a"b\\c\nd';

async function startScraper(target) {
  const cwd = scratchFolder();
  const job = {
    job_name: 'hub',
    scrape_interval: '1s',
    authorization: { credentials: ADMIN_TOKEN },
    static_configs: [{ targets: [new URL(target).host] }],
  };
  writeFileSync(join(cwd, 'scrape.yml'), JSON.stringify({ scrape_configs: [job] }));
  const address = `127.0.0.1:${await freePort()}`;
  const flags = ['--config.file=scrape.yml', '--storage.tsdb.path=data', `--web.listen-address=${address}`];
  const server = start(findProgram('prometheus'), flags, { cwd });
  const query = async (expression, time = '') => {
    const reply = await fetch(`http://${address}/api/v1/query?${new URLSearchParams({ query: expression, time })}`);
    return (await reply.json()).data.result.map(({ value }) => Number(value[1]));
  };
  return { query, stop: () => server.stop('SIGKILL') };
}

onEachEngine("the hub's metrics", (newStorage, engine) => {
  const hub = useHub(newStorage);
  let cluster;
  /** As another replica would read them. */
  const read = (options = {}) => {
    const { gauges } = surfaceOf(hub.platform, { ...hub.modules, cost: { ...hub.modules.cost, options } });
    return new FleetMetrics(gauges, hub.platform.log).text();
  };
  const lines = (text, name) => text.split('\n').filter((line) => line.startsWith(name));

  before(async () => {
    hub.modules.rightsizing.openSource = () => sourceOf(SHOP);
    cluster = await addCluster(hub);
    const change = applied('cart', thisHour() - 9 * HOUR, { cpu: '2', memory: '2Gi' }, { cpu: '1', memory: '1Gi' });
    await cluster.send([
      change,
      change,
      released('cart', thisHour()),
      eventOf('cart'),
      eventOf('cart'),
      eventOf('gone'),
    ]);
    await cluster.report({
      items: [
        {
          workload: { namespace: 'shop', kind: 'Deployment', name: ODD_NAME },
          modes: { cpu: 'off', memory: 'audit' },
          phase: 'Blocked',
        },
      ],
    });
    await compute(hub);
  });

  if (engine === 'embedded') {
    describe('in a real Prometheus', () => {
      needs('prometheus');

      it('agree with the API', async () => {
        const { query, stop } = await startScraper(hub.url);
        // Everything is read from one good scrape, as a later one may time out on a busy machine.
        const scrapedAt = await eventually(
          async () => (await query('timestamp(up) and on () min(allot_metrics_part_up) == 1'))[0],
        );
        const { recommendation } = await ok(hub.api.getWorkload({ path: { id: cluster.idOf('cart') } }));
        const cart = `cluster="${cluster.name}",namespace="shop",workload_kind="Deployment",workload="cart"`;
        const { total } = (await cluster.realized()).total;
        const expected = {
          [`sum(kerf_recommendation_monthly_savings_usd{${cart}})`]: recommendation.monthlySavingsUSD.total,
          [`kerf_recommendation_confidence{${cart}}`]: recommendation.confidence,
          [`kerf_recommendation_average_replicas{${cart}}`]: recommendation.averageReplicas,
          [`kerf_recommendation_data_coverage_ratio{${cart}}`]: recommendation.dataCoverage.ratio,
          [`kerf_recommendation_generated_timestamp_seconds{${cart}}`]: Date.parse(recommendation.generatedAt) / 1000,
          [`sum(kerf_recommendation_risk_flag{${cart}}) or vector(0)`]: recommendation.riskFlags.length,
          [`kerf_recommendation_cpu_cores{${cart},type="request",source="current"}`]:
            SHOP[1].containers[0].requests.cpu / 1000,
          [`kerf_recommendation_memory_bytes{${cart},type="request",source="current"}`]:
            SHOP[1].containers[0].requests.memory,
          [`kerf_workload_mode{workload=${JSON.stringify(ODD_NAME)},resource="cpu",mode="off"}`]: 1,
          'sum(kerf_workload_phase{phase="Pending"})': 3,
          [`kerf_actions_total{${cart},type="applied",resource="memory"}`]: 1,
          [`kerf_actions_total{${cart},type="blocked",reason="Cooldown"}`]: 2,
          'allot_cluster_actions_total{type="blocked"}': 3,
          [`sum(kerf_hub_realized_savings_usd{${cart}})`]: total,
          'sum(allot_cluster_realized_savings_usd)': total,
          'sum(kerf_cluster_readiness_state)': 1,
          'kerf_cluster_readiness{check="metrics.recommendations"}': 1,
          'count(kerf_cluster_readiness)': 34,
          'count({__name__=~"kerf_hub_leader|kerf_update_available|process_start_time_seconds"})': 3,
          'sum(kerf_notification_deliveries_total)': 0,
        };
        expect(total).to.be.above(0);
        for (const [expression, value] of Object.entries(expected)) {
          expect((await query(expression, scrapedAt))[0], expression).to.be.closeTo(value, 0.011);
        }
        await stop();
      });
    });
  }

  it('name only as many workloads as allowed, and keep the totals whole', async () => {
    const [all, two, none] = [await read(), await read({ metricsWorkloads: 2 }), await read({ metricsWorkloads: 0 })];
    expect([all, two, none].map((text) => lines(text, 'kerf_workload_phase').length)).to.deep.equal([4, 2, 0]);
    expect(lines(two, 'allot_metrics_workloads_omitted')).to.deep.equal(['allot_metrics_workloads_omitted 2']);
    expect(none).to.not.match(/namespace=|workload=/);
    expect(lines(none, 'allot_cluster_')).to.deep.equal(lines(all, 'allot_cluster_')).and.to.not.have.length(0);
  });

  it('have no counter that falls when old rows are deleted', async () => {
    const counters = async () => lines(await read(), '').filter((line) => /^\w+_actions_total/.test(line));
    const before = await counters();
    await hub.db('events').delete();
    await hub.db('action_counts').update({ counted_at: at(thisHour() - 500 * DAY) });
    await compactRealized(hub.db, new AbortController().signal);
    expect(await counters())
      .to.deep.equal(before)
      .and.to.have.length(8);
    expect(await hub.db('action_counts').where({ workload_id: cluster.idOf('gone') })).to.have.length(0);
  });
});

describe('a part of /metrics', () => {
  const family = (value) => [{ name: 'answer', help: 'A test.', samples: [{ labels: {}, value }] }];
  const timing = { freshFor: 0, patience: 0.02, usableFor: 60 };

  it('is read once for many scrapes', async () => {
    let reads = 0;
    const part = new CachedPart(async () => family(++reads), expect.fail, {
      freshFor: 60,
      patience: 60,
      usableFor: 60,
    });
    await Promise.all([part.get(), part.get()]);
    expect((await part.get()).text).to.include('answer 1');
  });

  it('is left out while its first reading hangs, and shown when that ends', async () => {
    let answer;
    const part = new CachedPart(() => new Promise((resolve) => (answer = resolve)), expect.fail, timing);
    expect((await Promise.all([part.get(), sleep(30)]))[0]).to.deep.equal({ text: '', isUp: false });
    answer(family(7));
    expect(await eventually(async () => (await part.get()).text)).to.include('answer 7');
  });

  it('keeps its last reading for a while when it fails, and says so', async () => {
    const [readings, errors, limits] = [[family(7)], [], { ...timing, patience: 60 }];
    const read = async () => readings.pop() ?? Promise.reject(new Error('down'));
    const part = new CachedPart(read, ({ message }) => errors.push(message), limits);
    await part.get();
    await eventually(async () => !(await part.get()).isUp);
    expect([(await part.get()).text.includes('answer 7'), errors[0]]).to.deep.equal([true, 'down']);
    limits.usableFor = 0;
    expect((await part.get()).text).to.equal('');
  });
});
