import { expect } from 'chai';
import { Informer } from '../../../platform/adapters/kubernetes/informer.ts';
import { CONFIG_MAPS } from '../../../platform/adapters/kubernetes/resources.ts';
import { startClusterProxy } from '../../support/cluster-proxy.ts';
import { needsCluster, sharedCluster, startCluster } from '../../support/cluster.ts';
import { eventually } from '../../support/programs.ts';
import { failureOf, gate, recordingLog } from './helpers.ts';
import { widgetsOf } from './widgets.ts';

const TIMING = { backoff: { first: 0.01, longest: 0.1 }, lookAgainAfter: 0.05 };
const EXPIRED = { kind: 'Status', code: 410, reason: 'Expired', message: 'too old resource version' };

describe('an informer', () => {
  needsCluster();
  let cluster, proxy, namespace, stopping, logged, changes;
  beforeEach(async () => {
    cluster = await sharedCluster();
    proxy = await startClusterProxy(cluster);
    namespace = await cluster.newNamespace();
    stopping = new AbortController();
    logged = recordingLog();
    changes = [];
  });
  afterEach(() => stopping.abort());

  const put = (name, value, labels = { followed: 'yes' }) => {
    const body = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, labels }, data: { value } };
    return cluster.client.patch(CONFIG_MAPS, { namespace, name }, { type: 'apply', body });
  };
  const remove = (name) => cluster.client.delete(CONFIG_MAPS, { namespace, name });
  const create = (options) => {
    const defaults = { namespace, labelSelector: 'followed', timing: TIMING, log: logged.log };
    const informer = new Informer(proxy.client, CONFIG_MAPS, { ...defaults, ...options });
    informer.onChange((after, before) =>
      changes.push(`${(after ?? before).metadata.name} ${before?.data?.value ?? '-'}>${after?.data?.value ?? '-'}`),
    );
    return informer;
  };
  const follow = async (options) => {
    const informer = create(options);
    await informer.start(stopping.signal);
    await eventually(() => proxy.watches.size);
    return informer;
  };
  const untilChanges = (count) =>
    eventually(
      () => changes.length >= count,
      () => changes.join(),
    );
  const allWatches = (action) => [...proxy.watches].forEach((watch) => watch[action]());
  const lists = () => proxy.requests.filter(({ url }) => !url.searchParams.has('watch'));
  const answerNextWatch = (answer) => {
    proxy.fault = (exchange) => {
      if (!exchange.isWatch) return false;
      proxy.fault = undefined;
      return answer(exchange);
    };
    allWatches('reset');
  };

  it('follows additions, changes and deletions, trimmed and indexed', async () => {
    await put('a', '1');
    const informer = await follow({
      trim: ({ kind, data, metadata }) => ({ kind, data, metadata: { ...metadata, managedFields: undefined } }),
      indexes: { value: ({ data }) => [data.value] },
    });
    expect(informer).to.include({ synced: true, healthy: true });
    await put('b', '1');
    await put('c', '1');
    await put('a', '2');
    await remove('c');
    await untilChanges(5);

    expect(changes).to.eql(['a ->1', 'b ->1', 'c ->1', 'a 1>2', 'c 1>-']);
    expect(informer.byIndex('value', '1')).to.eql([informer.get({ namespace, name: 'b' })]);
    expect(informer.inNamespace(namespace)).to.have.members(informer.list()).and.have.length(2);
    expect(informer.inNamespace('default')).to.eql([]);
    for (const object of informer.list()) expect(object.metadata.managedFields).to.equal(undefined);
  });

  it('holds metadata alone when asked to', async () => {
    await put('listed', '1');
    const informer = await follow({ metadataOnly: true });
    await put('watched', '1');
    await untilChanges(2);
    allWatches('hold');
    informer.assume(await put('written', '1'));
    expect(informer.list()).to.have.length(3);
    for (const object of informer.list())
      expect(object).to.include({ kind: 'ConfigMap' }).and.have.keys('apiVersion', 'kind', 'metadata');
  });

  it('is not stopped by a listener that throws', async () => {
    const informer = await follow();
    informer.onChange(() => {
      throw new Error('a bug');
    });
    await put('a', '1');
    await put('a', '2');
    await untilChanges(2);
    expect(logged.at('error')).to.have.length(2);
  });

  it('resumes after a reset, missing nothing and without a list', async () => {
    await follow();
    allWatches('hold');
    await put('a', '1');
    await put('a', '2');
    allWatches('reset');
    await untilChanges(2);
    expect(changes).to.eql(['a ->1', 'a 1>2']);
    expect(lists()).to.have.length(1);
  });

  it('resumes from a bookmark', async () => {
    const bookmark = { type: 'BOOKMARK', object: { metadata: {} } };
    await follow();
    bookmark.object.metadata.resourceVersion = (await put('unrelated', '1', {})).metadata.resourceVersion;
    answerNextWatch(({ answer }) => answer(200, `${JSON.stringify(bookmark)}\n{"type":"ADD`));
    await eventually(() => proxy.requests.length > 3 && proxy.watches.size);
    expect(Object.fromEntries(proxy.requests.at(-1).url.searchParams)).to.include({
      allowWatchBookmarks: 'true',
      resourceVersion: bookmark.object.metadata.resourceVersion,
    });
    expect(changes).to.eql([]);
  });

  for (const [form, answer] of Object.entries({
    status: (exchange) => exchange.answer(410, EXPIRED),
    event: (exchange) => exchange.answer(200, `${JSON.stringify({ type: 'ERROR', object: EXPIRED })}\n`),
  })) {
    it(`lists again after a 410 ${form}, and reports just what differs`, async () => {
      for (const name of ['changed', 'deleted', 'same']) await put(name, '1');
      await follow();
      changes.length = 0;
      allWatches('hold');
      await Promise.all([put('changed', '2'), remove('deleted'), put('new', '1')]);
      answerNextWatch(answer);
      await untilChanges(3);
      expect(changes).to.have.members(['changed 1>2', 'deleted 1>-', 'new ->1']);
      expect(logged.at('warn')).to.eql([]);
    });
  }

  for (const [fault, answer] of Object.entries({
    'answers 500': (exchange) => exchange.answer(500, { message: 'etcd is down' }),
    'closes each watch at once': (exchange) => exchange.answer(200, ''),
  })) {
    it(`is unhealthy and backs off while the server ${fault}`, async () => {
      await put('a', '1');
      const informer = await follow({ timing: { ...TIMING, provenAfter: 60 } });
      proxy.fault = answer;
      allWatches('reset');
      await eventually(() => logged.entries.some(({ failures }) => failures >= 5));
      expect(informer).to.include({ synced: true, healthy: false });
      expect(informer.list()).to.have.length(1);
      const delays = logged.entries.map(({ retryIn }) => retryIn);
      expect(delays[3]).to.be.above(4 * delays[0]);

      proxy.fault = undefined;
      await put('a', '2');
      await untilChanges(2);
      expect(informer.healthy).to.equal(true);
    });
  }

  it('becomes healthy again on a watch with nothing to say', async () => {
    const informer = await follow();
    allWatches('reset');
    await eventually(() => logged.entries.length && informer.healthy);
    expect(lists()).to.have.length(1);
  });

  it('notices a watch that has silently stalled', async () => {
    await follow({ timing: { ...TIMING, watchFor: 1 } });
    answerNextWatch(({ response }) => {
      response.writeHead(200).flushHeaders();
      return true;
    });
    await put('a', '1');
    await untilChanges(1);
    expect(logged.entries.map(({ error }) => error).join()).to.include('no complete answer');
  });

  it('is not synced until a list succeeds, and gives up when stopped', async () => {
    proxy.fault = ({ answer }) => answer(403, { message: 'configmaps is forbidden' });
    const informer = create({ optional: true });
    const started = failureOf(informer.start(stopping.signal));
    await eventually(() => logged.at('warn').length > 1);
    expect(informer).to.include({ synced: false, healthy: false });
    stopping.abort();
    expect((await started).name).to.equal('AbortError');
  });

  it('treats an optional resource as empty until it is served, and after it is gone', async () => {
    const { widgets, install, uninstall } = widgetsOf(namespace);
    const informer = new Informer(proxy.client, widgets, { optional: true, timing: TIMING, log: logged.log });
    await informer.start(stopping.signal);
    expect(informer).to.include({ synced: true, healthy: true });

    await install(cluster);
    await cluster.client.create(widgets, { metadata: { namespace, name: 'a' } });
    await eventually(() => informer.list().length === 1);
    await uninstall(cluster);
    await eventually(() => informer.list().length === 0 && informer.healthy);
  });

  it('carries on after the API server restarts', async () => {
    cluster = await startCluster({ controllers: false });
    proxy = await startClusterProxy(cluster);
    namespace = 'default';
    const informer = await follow();
    await cluster.restartApiServer(() => eventually(() => !informer.healthy));
    await put('a', '1');
    await untilChanges(1);
    expect(informer.healthy).to.equal(true);
    await cluster.stop();
  });

  describe('that is told of a write', () => {
    it('is not put back by older events, and reports the write once', async () => {
      const informer = await follow();
      allWatches('hold');
      await put('a', '1');
      await remove('a');
      informer.assume(await put('a', '2'));
      expect(informer.get({ namespace, name: 'a' }).data.value).to.equal('2');
      await put('a', '3');
      allWatches('resume');
      await untilChanges(2);
      expect(changes).to.eql(['a ->2', 'a 2>3']);
    });

    it('is not put back by a list that began earlier', async () => {
      const informer = await follow();
      const path = `/api/v1/namespaces/${namespace}/configmaps?labelSelector=followed`;
      const [asked, written] = [gate(), gate()];
      proxy.fault = async ({ isWatch, answer }) => {
        if (isWatch) return answer(410, EXPIRED);
        const earlier = await cluster.client.request('GET', path);
        proxy.fault = undefined;
        asked.open();
        await written.opened;
        return answer(200, earlier);
      };
      allWatches('reset');
      await asked.opened;
      informer.assume(await put('a', '1'));
      written.open();
      await put('b', '1');
      await untilChanges(2);
      expect(changes).to.eql(['a ->1', 'b ->1']);
    });

    it('does not bring back what has been deleted since', async () => {
      const informer = await follow();
      const written = await put('a', '1');
      await remove('a');
      await untilChanges(2);
      informer.assume(written);
      expect(informer.list()).to.eql([]);
    });

    it('drops it again if it lies outside the selection', async () => {
      const informer = await follow();
      informer.assume(await put('outside', '1', {}));
      await put('a', '1');
      await eventually(() => changes.includes('a ->1'));
      expect(informer.list().map(({ metadata }) => metadata.name)).to.eql(['a']);
    });
  });
});
