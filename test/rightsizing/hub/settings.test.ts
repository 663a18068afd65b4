import { expect } from 'chai';
import { readPricingSettings } from '../../../modules/cost/hub/pricing/settings.ts';
import {
  addCluster,
  addDatasource,
  bindingTo,
  changeRecommender,
  ifMatch,
  reason,
  removeCluster,
  sharedStore,
} from '../../fleet/fixtures.ts';
import { allPages, asNewUser, expectProblem, ok } from '../../support/api.ts';
import { onEachEngine, useHub } from '../../support/hub.ts';
import { needs } from '../../support/programs.ts';

onEachEngine('Settings', (newStorage) => {
  needs('prometheus');
  const hub = useHub(newStorage, { interval: 7200 });
  let cluster;
  before(async () => {
    const { id } = await addDatasource(hub, (await sharedStore()).url);
    cluster = await addCluster(hub, bindingTo('good', id));
  });

  const recommendation = async () => {
    await hub.settled();
    return (await ok(hub.api.getWorkload({ path: { id: cluster.workloadId } }))).recommendation;
  };
  const putPricing = async (value) => {
    const { version } = await ok(hub.api.getPricingSettings());
    return hub.api.putPricingSettings({ headers: ifMatch(version), body: { value, reason } });
  };

  it('shows the defaults and --interval as version 0', async () => {
    const { recommender, pricing } = await ok(hub.api.getSettings());
    expect(recommender).to.have.keys('version', 'value');
    expect(recommender.value).to.include({ interval: '2h0m0s', retention: '2160h0m0s' });
    expect(recommender.value.profiles[1]).to.deep.equal({
      name: 'production',
      window: '336h0m0s',
      cpuPercentile: 0.95,
      memoryPercentile: 0.99,
      cpuHeadroom: 0.15,
      memoryBuffer: 0.15,
    });
    expect(pricing).to.deep.include({ version: 0, value: { clusters: [] } });
    expect((await hub.api.getRecommenderSettings()).headers.get('etag')).to.equal('"0"');
  });

  it('refuses values out of range, and a missing or stale version', async () => {
    const { value } = await ok(hub.api.getRecommenderSettings());
    for (const fields of [
      { interval: '59s' },
      { interval: '169h' },
      { interval: '1d' },
      { retention: '23h' },
      { profile: { window: '4m' } },
      { profile: { window: '2161h' } },
      { profile: { memoryPeakWindow: '700h' } },
      { profile: { cpuPercentile: 0 } },
      { profile: { memoryPercentile: 1.01 } },
      { profile: { name: 'dev' } },
    ]) {
      await expectProblem(changeRecommender(hub, fields), 400, 'invalid_settings');
    }
    const body = { value, reason };
    await expectProblem(hub.api.putRecommenderSettings({ body }), 428, 'precondition_required');
    await expectProblem(hub.api.putRecommenderSettings({ body, headers: ifMatch(1) }), 412, 'version_conflict');
    await expectProblem(hub.api.listSettingsVersions({ path: { section: 'other' } }), 400, 'invalid_section');
  });

  it('sizes with the saved window, percentiles, peak window and margins', async () => {
    const requests = async (profile) => {
      await ok(changeRecommender(hub, { profile }));
      // What usage calls for, which is all that these settings decide.
      const { cpu, memory } = (await recommendation()).containers[0].demand;
      return { cpu: cpu.request, memory: memory.request };
    };
    expect((await recommendation()).strategyName).to.equal('adaptive');
    expect(await requests({ strategy: 'percentile' })).to.deep.equal({ cpu: '230m', memory: '920Mi' });
    expect(await requests({ cpuHeadroom: 1, memoryBuffer: 0.5 })).to.deep.equal({ cpu: '400m', memory: '1200Mi' });
    expect(await requests({ memoryPeakWindow: '2h', memoryPercentile: 0.9 })).to.include({ memory: '300Mi' });
    expect(await requests({ memoryPercentile: 1 })).to.include({ memory: '1200Mi' });
    expect(await requests({ window: '6h', memoryPeakWindow: '0', cpuPercentile: 0.5 })).to.include({ memory: '300Mi' });

    const { dataCoverage, containers } = await recommendation();
    expect(dataCoverage).to.include({ window: '6h0m0s', ratio: 1 });
    expect(containers[0].explanation.cpu).to.include({ statistic: 'p50', margin: 1 });
  });

  it('schedules by the saved interval, and keeps history for the saved retention', async () => {
    const [{ id: oldest }] = await hub.db('recommendations').orderBy('id');
    await hub
      .db('recommendations')
      .where({ id: oldest })
      .update({ generated_at: hub.db.raw(`now() - interval '3 days'`) });
    const isKept = async (retention) => {
      await ok(changeRecommender(hub, { interval: '30m', retention }));
      await hub.settled();
      return (await hub.db('recommendations').where({ id: oldest })).length > 0;
    };
    expect([await isKept('96h'), await isKept('48h')]).to.deep.equal([true, false]);
    const { due_at, last_finished_at } = await hub.db('recommender_schedule').first();
    expect((due_at - last_finished_at) / 60_000).to.be.within(25, 30);
  });

  it('lets one of several racing saves through, and lists and audits each version', async () => {
    const { version, value } = await ok(hub.api.getRecommenderSettings());
    const save = () => hub.api.putRecommenderSettings({ headers: ifMatch(version), body: { value, reason: 'race' } });
    const replies = await Promise.all(Array.from({ length: 8 }, save));
    expect(replies.map(({ status }) => status).sort()).to.deep.equal([200, ...Array(7).fill(412)]);

    const versions = await allPages(hub.api.listSettingsVersions, {
      path: { section: 'recommender' },
      query: { limit: 2 },
    });
    expect(versions.map((one) => one.version)).to.deep.equal(
      Array.from({ length: version + 1 }, (_, i) => version + 1 - i),
    );
    expect(versions[0]).to.deep.include({ value, reason: 'race' });
    const { items } = await ok(hub.api.queryConfigAudit({ query: { action: 'SettingsUpdated', order: 'asc' } }));
    expect(items).to.have.length(versions.length);
    expect([items[1].before.profiles[0].cpuHeadroom, items[1].after.profiles[0].cpuHeadroom]).to.deep.equal([0.1, 1]);
  });

  it('saves discounts and runs the clusters again', async () => {
    const entry = { cluster: cluster.name, discountPercent: 20 };
    await expectProblem(putPricing({ clusters: [entry, entry] }), 400, 'invalid_settings');
    await expectProblem(putPricing({ clusters: [{ ...entry, discountPercent: 100 }] }), 400, 'invalid_settings');
    await expectProblem(putPricing({ clusters: [{ cluster: 'nowhere' }] }), 400, 'unknown_cluster');

    const before = await recommendation();
    const value = { defaultDiscountPercent: 5, clusters: [entry] };
    expect(await ok(putPricing(value))).to.deep.include({ version: 1, value, reason });
    expect(await readPricingSettings(hub.db)).to.deep.equal(value);
    expect((await recommendation()).id).to.not.equal(before.id);
  });

  it('shows a team only the terms of its own clusters, and nobody those of a removed one', async () => {
    const other = await addCluster(hub);
    await ok(putPricing({ clusters: [{ cluster: cluster.name }, { cluster: other.name, discountPercent: 40 }] }));
    await ok(hub.api.createTeam({ body: { id: 'shop', namespaces: ['shop'], reason } }));
    const member = await asNewUser(hub, { scope: 'teams', teamRoles: [{ team: 'shop', role: 'viewer' }] });
    const { pricing } = await ok(member.getSettings());
    expect(pricing.value.clusters).to.deep.equal([{ cluster: cluster.name }]);
    expect(JSON.stringify(pricing)).to.not.include(other.name);

    await removeCluster(hub, other);
    expect((await ok(hub.api.getPricingSettings())).value.clusters).to.deep.equal([{ cluster: cluster.name }]);
  });
});
