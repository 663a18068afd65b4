import { expect } from 'chai';
import { Informer } from '../../../platform/adapters/kubernetes/informer.ts';
import { saveStatus, setFinalizer } from '../../../platform/agent/writes.ts';
import { startClusterProxy } from '../../support/cluster-proxy.ts';
import { needsCluster, sharedCluster } from '../../support/cluster.ts';
import { eventually } from '../../support/programs.ts';
import { failureOf, recordingLog } from './helpers.ts';
import { widgetsOf } from './widgets.ts';

describe("a reconciler's writes", () => {
  needsCluster();
  const { widgets, install, uninstall } = widgetsOf('writes');
  const OURS = 'example.com/ours';
  const THEIRS = 'example.com/theirs';
  let cluster, proxy, informer, widget, stopping;

  before(async () => install((cluster = await sharedCluster())));
  after(() => cluster && uninstall(cluster));
  beforeEach(async () => {
    const namespace = await cluster.newNamespace();
    proxy = await startClusterProxy(cluster);
    widget = await cluster.client.create(widgets, { metadata: { namespace, name: 'a' } });
    informer = new Informer(proxy.client, widgets, { namespace, log: recordingLog().log });
    stopping = new AbortController();
    await informer.start(stopping.signal);
  });
  afterEach(() => stopping.abort());

  const save = (object, status) => saveStatus(proxy.client, informer, object, status);
  const finalize = (object, name, present) => setFinalizer(proxy.client, informer, object, { name, present });

  it('replace the whole status, and reach the cache ahead of the watch', async () => {
    await eventually(() => proxy.watches.size);
    for (const watch of proxy.watches) watch.hold();
    const first = await save(widget, { phase: 'Applying', nested: { kept: 1, gone: 2 }, list: [1, 2] });
    const second = await save(first, { nested: { kept: 1 }, list: [1] });
    expect(second.status).to.eql({ nested: { kept: 1 }, list: [1] });
    expect(informer.get(widget.metadata)).to.eql(second);
    expect(proxy.writes()).to.have.length(2);
  });

  it('are left out when nothing differs', async () => {
    const saved = await save(await save(widget, {}), { a: 1, b: [{ c: 2, d: 3 }] });
    expect(await save(saved, { b: [{ d: 3, c: 2, e: undefined }], a: 1, f: undefined })).to.equal(saved);
    expect(await finalize(saved, OURS, false)).to.equal(saved);
    expect(proxy.writes()).to.have.length(1);
  });

  it('meet a conflict when the object has changed since it was read', async () => {
    await save(widget, { phase: 'Applied' });
    expect(await failureOf(save(widget, { phase: 'Pending' }))).to.include({ status: 409 });
    expect(await failureOf(finalize(widget, OURS, true))).to.include({ status: 409 });
  });

  it("keep another's finalizer, and let the object go with the last one", async () => {
    const held = await finalize(await finalize(widget, THEIRS, true), OURS, true);
    expect(await finalize(held, OURS, true)).to.equal(held);
    await cluster.client.delete(widgets, widget.metadata);

    const released = await finalize(await cluster.client.get(widgets, widget.metadata), OURS, false);
    expect(released.metadata.finalizers).to.eql([THEIRS]);
    await finalize(released, THEIRS, false);
    await eventually(() => informer.list().length === 0);
  });
});
