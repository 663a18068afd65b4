import { expect } from 'chai';
import { addDatasource, bindingTo, reason } from '../../fleet/fixtures.ts';
import { ok } from '../../support/api.ts';
import { onEachEngine, useHub } from '../../support/hub.ts';
import { eventually } from '../../support/programs.ts';
import { startProxy } from '../../support/proxy.ts';

onEachEngine('one cluster', (newStorage) => {
  const hub = useHub(newStorage);

  it('whose store hangs keeps no other from its run and its checks', async () => {
    const store = await startProxy('', { intercept: () => new Promise(() => undefined) });
    const metrics = bindingTo('one', (await addDatasource(hub, store.url)).id);
    await ok(hub.api.createCluster({ body: { name: 'hung', environment: 'prod', metrics, reason } }));
    const schedule = (cluster) => hub.db('recommender_schedule').where({ cluster }).first();
    const { claim_id } = await eventually(async () => (await schedule('hung')).claim_id && schedule('hung'));
    await eventually(() => store.requests.length > 0);

    const name = 'other';
    await ok(hub.api.createCluster({ body: { name, environment: 'prod', reason } }));
    await eventually(async () => (await schedule(name)).last_finished_at);
    await eventually(async () => (await hub.db('readiness').where({ cluster: name }).first()).hub_checks.length > 0);
    expect(await schedule('hung')).to.include({ claim_id, last_finished_at: null });
  });
});
