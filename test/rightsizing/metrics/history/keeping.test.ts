import { expect } from 'chai';
import fc from 'fast-check';
import { decodePart, encodeBlock } from '../../../../modules/rightsizing/adapters/prometheus/blocks.ts';
import { pruneHistory } from '../../../../modules/rightsizing/hub/recommender/history.ts';
import { addCluster, addDatasource, bindingTo, changeRecommender, removeCluster } from '../../../fleet/fixtures.ts';
import { ok } from '../../../support/api.ts';
import { DAY, HOUR, Mi, pod, recentStep, relabel } from '../../../support/exporters.ts';
import { onEachEngine, useHub } from '../../../support/hub.ts';
import { needs } from '../../../support/programs.ts';
import { startProxy } from '../../../support/proxy.ts';
import { startStore } from '../../../support/stores.ts';
import { adviceAt, runAt } from './runs.ts';

const NOW = recentStep();
const PEAK_AT = NOW - 26 * DAY;

describe('a block of history', () => {
  it('gives every value back bit for bit', () => {
    const samples = fc.uniqueArray(fc.tuple(fc.nat(287), fc.double({ noNaN: true })), {
      minLength: 1,
      selector: ([index]) => index,
    });
    const property = fc.property(fc.array(samples), (all) => {
      const series = all.map((pairs, number) => {
        const sorted = pairs.toSorted(([a], [b]) => a - b);
        return {
          labels: { pod: `pod-${String(number).padStart(3, '0')}`, note: '"é"\n' },
          indexes: Uint32Array.from(sorted, ([index]) => index),
          values: Float64Array.from(sorted, ([, value]) => value),
        };
      });
      expect(encodeBlock(series).flatMap(decodePart)).to.deep.equal(series);
    });
    fc.assert(property, { seed: 3, numRuns: 200 });
  });
});

onEachEngine('usage history', (newStorage) => {
  needs('prometheus');
  const hub = useHub(newStorage);
  let store, proxy, cluster;
  const peakOf = async (until) => (await adviceAt(hub, cluster.name, until)).web.containers[0].explanation.memory.base;
  const isRange = ({ url }) => url.searchParams.has('start');

  before(async () => {
    const memory = (time) => (Math.abs(time - PEAK_AT) < 600 ? 900 : 200) * Mi;
    const life = { from: NOW - 28 * DAY, to: NOW, every: 120 };
    const containers = [{ cpu: 0.2, memory, requests: { cpu: 1, memory: 1024 * Mi } }];
    const series = pod({ namespace: 'shop', name: 'web-1', owner: 'Deployment/web', containers, ...life });
    store = await startStore('prometheus', relabel(series, { cluster: 'one' }), ['--web.enable-admin-api']);
    proxy = await startProxy(store.url);
    await ok(changeRecommender(hub, { profile: { window: '672h' } }));
    cluster = await addCluster(hub, bindingTo('one', (await addDatasource(hub, proxy.url)).id));
  });
  after(() => store?.stop());

  it('spares the store all but the last hours', async () => {
    // The hub's own first run is a little later than NOW, so around midnight its window begins on another day.
    await peakOf(NOW - HOUR);
    proxy.requests.length = 0;
    expect(await peakOf(NOW)).to.equal('900Mi');
    const starts = proxy.requests.filter(isRange).map(({ url }) => Number(url.searchParams.get('start')));
    expect(starts).to.not.have.length(0);
    expect(Math.min(...starts)).to.be.above(NOW - 6 * HOUR);
  });

  it('lets a profile of 28 days work on a store that keeps 15', async () => {
    const query = new URLSearchParams({ 'match[]': '{cluster="one"}', end: NOW - 15 * DAY });
    await ok(fetch(`${store.url}/api/v1/admin/tsdb/delete_series?${query}`, { method: 'POST' }));
    await pruneHistory(hub.modules.rightsizing, new AbortController().signal);
    expect(await peakOf(NOW)).to.equal('900Mi');
  });

  it('is not harmed by a run that fails halfway', async () => {
    let answered = 0;
    proxy.intercept = ({ answer }) => ++answered > 8 && answer(403, 'no');
    expect((await runAt(hub, cluster.name, NOW)).result).to.equal('failed');
    proxy.intercept = undefined;
    expect(await peakOf(NOW)).to.equal('900Mi');
  });

  it('is read anew on request, and deleted with its cluster', async () => {
    await ok(hub.api.recompute({ query: { cluster: cluster.name, discardHistory: true } }));
    await hub.settled();
    expect(await peakOf(NOW)).to.equal('200Mi');

    await removeCluster(hub, cluster);
    await pruneHistory(hub.modules.rightsizing, new AbortController().signal);
    expect(await hub.db('usage_blocks').select('day')).to.deep.equal([]);
  });
});
