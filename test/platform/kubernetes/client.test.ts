import { expect } from 'chai';
import { KubeError } from '../../../platform/adapters/kubernetes/client.ts';
import { CONFIG_MAPS, PODS } from '../../../platform/adapters/kubernetes/resources.ts';
import { FIELD_MANAGER } from '../../../platform/domain/kubernetes/names.ts';
import { startClusterProxy } from '../../support/cluster-proxy.ts';
import { needsCluster, sharedCluster } from '../../support/cluster.ts';
import { eventually } from '../../support/programs.ts';
import { failureOf } from './helpers.ts';

describe('the Kubernetes client', () => {
  needsCluster();
  let cluster, proxy, client, namespace, name;
  before(async () => (cluster = await sharedCluster()));
  beforeEach(async () => {
    ({ client } = proxy = await startClusterProxy(cluster));
    namespace = await cluster.newNamespace();
    name = { namespace, name: 'settings' };
  });

  it('writes under its field manager, and reports refusals as the server words them', async () => {
    const created = await client.create(CONFIG_MAPS, { metadata: name, data: { a: 'ä' } });
    expect(created.metadata.managedFields.map(({ manager }) => manager)).to.eql([FIELD_MANAGER]);
    expect(await failureOf(client.create(CONFIG_MAPS, { metadata: name }))).to.include({
      status: 409,
      reason: 'AlreadyExists',
      message: 'configmaps "settings" already exists',
    });

    await client.replace(CONFIG_MAPS, { ...created, data: { a: '2' } });
    expect(await failureOf(client.replace(CONFIG_MAPS, created))).to.include({ status: 409, reason: 'Conflict' });
    await client.patch(CONFIG_MAPS, name, { type: 'merge', body: { data: { a: '3' } }, dryRun: true });
    expect((await client.get(CONFIG_MAPS, name)).data).to.eql({ a: '2' });
    for (const { url } of proxy.writes()) expect(url.searchParams.get('fieldManager')).to.equal(FIELD_MANAGER);
  });

  it("takes over another manager's field only when forced", async () => {
    const object = { apiVersion: 'v1', kind: 'ConfigMap', metadata: name };
    await cluster.apply({ ...object, data: { a: 'theirs' } });
    const patch = { type: 'apply', body: { ...object, data: { a: 'ours' } } };
    expect(await failureOf(client.patch(CONFIG_MAPS, name, patch))).to.include({ status: 409 });
    expect((await client.patch(CONFIG_MAPS, name, { ...patch, force: true })).data).to.eql({ a: 'ours' });
  });

  it('deletes only the object that was meant', async () => {
    const { metadata } = await client.create(CONFIG_MAPS, { metadata: name });
    expect(await failureOf(client.delete(CONFIG_MAPS, name, { uid: 'another' }))).to.include({ status: 409 });
    for (const odd of ['', '..'])
      expect(await failureOf(client.delete(CONFIG_MAPS, { namespace, name: odd }))).to.be.instanceOf(TypeError);
    await client.delete(CONFIG_MAPS, name, metadata);
    await client.delete(CONFIG_MAPS, name);
    expect(await client.get(CONFIG_MAPS, name)).to.equal(undefined);
  });

  it('lists page by page, trimming each before it asks for the next', async () => {
    for (let index = 0; index < 260; index++)
      await cluster.client.create(CONFIG_MAPS, { metadata: { namespace, name: `n${index}`, labels: { many: '' } } });
    const trim = ({ kind, metadata }) => ({ kind, metadata, page: proxy.requests.length });
    const items = await client.list(CONFIG_MAPS, { namespace, labelSelector: 'many', trim });
    expect(new Set(items.map(({ metadata }) => metadata.name)).size).to.equal(260);
    expect([...new Set(items.map(({ kind, page }) => `${kind} ${page}`))]).to.eql(['ConfigMap 1', 'ConfigMap 2']);
  });

  it("evicts the very pod, and passes a disruption budget's refusal on at once", async () => {
    const spec = { containers: [{ name: 'app', image: 'none' }] };
    const pod = await cluster.client.create(PODS, { metadata: { ...name, labels: { app: 'web' } }, spec });
    await eventually(async () => (await cluster.client.get(PODS, name)).status.phase === 'Running');
    const namesake = { metadata: { ...name, uid: 'another' } };
    expect(await failureOf(client.evict(namesake))).to.include({ status: 409 });

    const budget = ['-n', namespace, 'poddisruptionbudget', 'web'];
    await cluster.kubectl(['create', ...budget, '--selector=app=web', '--min-available=1']);
    expect(await failureOf(client.evict(pod))).to.include({ status: 429 });
    expect(proxy.requests).to.have.length(2);

    await cluster.kubectl(['delete', ...budget]);
    await client.evict(pod);
    await eventually(async () => !(await client.get(PODS, name)));
  });

  it('slows down when told to, but not for ever', async () => {
    const throttle = ({ answer }) => answer(429, 'Too many requests', { 'Retry-After': '0' });
    proxy.fault = (exchange) => proxy.requests.length <= 2 && throttle(exchange);
    await client.create(CONFIG_MAPS, { metadata: name });
    expect(proxy.requests).to.have.length(3);
    proxy.fault = throttle;
    expect(await failureOf(client.get(CONFIG_MAPS, name))).to.include({ status: 429 });
  });

  it('repeats a read whose connection broke, and never a write', async () => {
    await client.text('/readyz');
    const reset = ({ response }) => response.destroy();
    proxy.fault = (exchange) => proxy.requests.length === 2 && reset(exchange);
    expect(await client.text('/readyz')).to.equal('ok');

    proxy.fault = reset;
    const error = await failureOf(client.create(CONFIG_MAPS, { metadata: name }));
    expect(error).to.be.instanceOf(KubeError).and.include({ status: 0, reason: 'Network' });
    expect(proxy.writes()).to.have.length(1);
  });

  it("reports a load balancer's own answers", async () => {
    proxy.fault = ({ answer }) => answer(502, '<h1>Bad gateway</h1>');
    expect(await failureOf(client.get(CONFIG_MAPS, name))).to.include({ status: 502, reason: 'Unknown' });
    proxy.fault = ({ answer }) => answer(200, '<h1>Sign in</h1>');
    expect((await failureOf(client.get(CONFIG_MAPS, name))).message).to.include('not JSON');
  });

  it('behind a fence, aborts what is in flight and sends nothing more', async () => {
    const leading = new AbortController();
    const fenced = client.fence(leading.signal);
    proxy.fault = () => true;
    const inFlight = failureOf(fenced.create(CONFIG_MAPS, { metadata: name }));
    await eventually(() => proxy.requests.length);
    leading.abort();
    expect(await inFlight).to.include({ status: 0, reason: 'Aborted' });

    proxy.fault = undefined;
    expect(await failureOf(fenced.create(CONFIG_MAPS, { metadata: name }))).to.include({ reason: 'Aborted' });
    expect(await client.get(CONFIG_MAPS, name)).to.equal(undefined);
    expect(proxy.writes()).to.have.length(1);
  });
});
