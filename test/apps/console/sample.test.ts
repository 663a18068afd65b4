import { expect } from 'chai';
import { addSampleHistory } from '../../../apps/hub/sample/history.ts';
import { parseQuantity } from '../../../platform/domain/quantity.ts';
import { ok } from '../../support/api.ts';
import { sharedHub } from '../../support/console.ts';

describe("the sample's past", () => {
  let hub;
  before(async () => {
    hub = await sharedHub();
  });

  it('agrees between the events, the charts and the trend', async () => {
    const from = new Date(Date.now() - 29 * 86_400_000).toISOString();
    const path = { id: 'sample-eu/analytics/Deployment/collector' };
    const [applied] = (await ok(hub.api.getWorkloadHistory({ path, query: { from } }))).events;
    const [{ request }] = (await ok(hub.api.getWorkloadUsage({ path, query: { resource: 'memory', from } })))
      .containers;
    const { from: before, to: after } = applied.containers[0];
    expect([request[0][1], request.at(-1)[1]]).to.deep.equal(
      [before, after].map(({ requests }) => parseQuantity(requests.memory, 'memory')),
    );
    expect(request.find(([, bytes]) => bytes < request[0][1])[0]).to.be.closeTo(Date.parse(applied.time) / 1000, 3600);

    const [{ points }] = (await ok(hub.api.getSavingsTrend({ query: { from, cluster: 'sample-eu' } }))).series;
    expect(points[0].total).to.be.above(points.at(-1).total);
  });

  it('is added once, however often the hub starts', async () => {
    const count = () => Promise.all(['events', 'policies'].map(async (table) => (await hub.db(table)).length));
    const before = await count();
    await addSampleHistory(hub.modules);
    expect(await count()).to.deep.equal(before);
  });
});
