import { X509Certificate } from 'node:crypto';
import { copyFileSync, readFileSync } from 'node:fs';
import https from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect } from 'chai';
import { parseAllDocuments } from 'yaml';
import { OwnCertificate } from '../../../modules/rightsizing/agent/webhook/certificate.ts';
import { startWebhook } from '../../../modules/rightsizing/agent/webhook/webhook-server.ts';
import { runWebhook } from '../../../modules/rightsizing/agent/webhook/webhook.ts';
import { certificatesIn } from '../../../platform/adapters/certificates/inspect.ts';
import { connect } from '../../../platform/adapters/kubernetes/connect.ts';
import { PODS, SECRETS, WEBHOOK_CONFIGURATIONS } from '../../../platform/adapters/kubernetes/resources.ts';
import { LABELS } from '../../../platform/domain/kubernetes/names.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { DAY, HOUR } from '../../../platform/domain/time.ts';
import { failureOf, recordingLog } from '../../platform/kubernetes/helpers.ts';
import { makeCertificate } from '../../support/certificates.ts';
import { startClusterProxy } from '../../support/cluster-proxy.ts';
import { needsCluster, startCluster } from '../../support/cluster.ts';
import { eventually, freePort, needs, ROOT } from '../../support/programs.ts';

const MANIFEST = join(ROOT, 'deploy/agent/webhook.yaml');
const ANY_PORT = { host: '127.0.0.1', port: 0 };
const INJECTION = [{ op: 'add', path: '/spec/containers/0/resources', value: { requests: { cpu: '123m' } } }];

/** Each call is a new connection, which trusts only `ca`. */
function call({ port, ca, path = '/mutate-v1-pod', body }) {
  return new Promise((resolve, reject) => {
    const method = body === undefined ? 'GET' : 'POST';
    https
      .request({ host: '127.0.0.1', port, path, method, ca, agent: false }, (response) =>
        resolve(text(response).then((answer) => ({ status: response.statusCode, answer }))),
      )
      .on('error', reject)
      .end(body);
  });
}

describe("the webhook's server", () => {
  needs('openssl');
  const pod = { metadata: { generateName: 'web-' }, spec: { containers: [{ name: 'app' }] } };
  const creation = { uid: 'u', operation: 'CREATE', resource: { group: '', resource: 'pods' }, namespace: 'shop' };
  let certificate, webhook, logged, review;

  before(async () => (certificate = await makeCertificate('webhook')));
  beforeEach(async () => {
    logged = recordingLog();
    review = () => INJECTION;
    webhook = await startWebhook({
      listen: ANY_PORT,
      certificate: () => certificate,
      review: (...args) => review(...args),
      log: logged.log,
    });
  });
  afterEach(() => webhook.stop());

  const send = (request) => call({ port: webhook.port, ca: certificate.cert, ...request });
  const admit = async (changes) => {
    const { answer } = await send({ body: JSON.stringify({ request: { ...creation, object: pod, ...changes } }) });
    return JSON.parse(answer).response;
  };

  it('answers the creation of a pod with the patch of its review', async () => {
    const asked = [];
    review = (...args) => asked.push(args) && INJECTION;
    const { patch, ...response } = await admit();
    expect(asked).to.eql([[pod, 'shop']]);
    expect(response).to.eql({ uid: 'u', allowed: true, patchType: 'JSONPatch' });
    expect(JSON.parse(Buffer.from(patch, 'base64').toString())).to.eql(INJECTION);
  });

  it('leaves other operations, subresources and kinds alone', async () => {
    for (const changes of [{ operation: 'UPDATE' }, { subResource: 'eviction' }, { resource: { resource: 'nodes' } }])
      expect(await admit(changes)).to.eql({ uid: 'u', allowed: true });
    expect(logged.entries).to.eql([]);
  });

  it('allows, and logs, an odd object and a review that throws', async () => {
    expect(await admit({ object: null })).to.eql({ uid: 'u', allowed: true });
    expect(await admit({ object: { metadata: {}, spec: {} } })).to.eql({ uid: 'u', allowed: true });
    review = () => {
      throw new Error('a bug');
    };
    expect(await admit()).to.eql({ uid: 'u', allowed: true });
    expect(logged.at('error')).to.have.length(3);
  });

  it('refuses what is no review, or is too large, and stays healthy', async () => {
    for (const body of ['{', 'null', '{}']) expect(await send({ body })).to.include({ status: 400 });
    expect(await send({ body: Buffer.alloc(5 * 2 ** 20) })).to.include({ status: 413 });
    expect(await send({ path: '/other' })).to.include({ status: 404 });
    expect(await send({ path: '/healthz' })).to.include({ status: 200 });
  });

  it('names the address when it is taken', async () => {
    const listen = { ...ANY_PORT, port: webhook.port };
    const error = await failureOf(startWebhook({ listen, certificate: () => certificate, review, log: logged.log }));
    expect(error).to.be.instanceOf(SetupError);
    expect(error.message).to.include(`127.0.0.1:${webhook.port}`);
  });

  it('follows certificate files through a renewal, with no client for the cluster', async () => {
    const [first, second] = await Promise.all([makeCertificate('first'), makeCertificate('second')]);
    const certFiles = { cert: first.certFile, key: first.keyFile };
    const options = { listen: ANY_PORT, certFiles, refreshEvery: 0.02, review, log: logged.log };
    const { port, stop } = await runWebhook(options);
    try {
      copyFileSync(second.certFile, first.certFile);
      await eventually(() => logged.at('warn').length);
      expect(await call({ port, ca: first.cert, path: '/healthz' })).to.include({ status: 200 });
      expect(await failureOf(runWebhook(options))).to.be.instanceOf(SetupError);
      copyFileSync(second.keyFile, first.keyFile);
      await eventually(() => call({ port, ca: second.cert, path: '/healthz' }));
    } finally {
      await stop();
    }
  });
});

describe('the webhook in a cluster, with the rights of its manifest', () => {
  needsCluster();
  const secretName = { namespace: 'allot', name: 'allot-webhook-tls' };
  const now = () => Math.floor(Date.now() / 1000);
  let cluster, client, port, namespace, logged, running;

  /** Nothing routes to a Service here, so the API server is sent to a loopback URL, and waits for a busy machine. */
  const manifest = () =>
    parseAllDocuments(readFileSync(MANIFEST, 'utf8')).map((document) => {
      const object = document.toJS();
      for (const webhook of object.webhooks ?? [])
        Object.assign(webhook, {
          clientConfig: { url: `https://127.0.0.1:${port}${webhook.clientConfig.service.path}` },
          timeoutSeconds: 30,
        });
      return object;
    });

  before(async () => {
    cluster = await startCluster({ controllers: false });
    port = await freePort();
    await cluster.newNamespace('allot');
    namespace = await cluster.newNamespace();
    await cluster.apply(
      { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { namespace: 'allot', name: 'allot-agent' } },
      ...manifest(),
    );
    ({ client } = await connect({ kubeconfig: await cluster.kubeconfigFor('allot', 'allot-agent') }));
    await eventually(async () => (await client.get(SECRETS, secretName)) && caBundle().then(() => true));
  });
  after(() => {
    client?.close();
    return cluster?.stop();
  });
  beforeEach(async () => {
    logged = recordingLog();
    running = [];
    await setSecretData(null);
  });
  afterEach(() => Promise.all(running.map((webhook) => webhook.stop())));

  const setSecretData = (data) => cluster.client.patch(SECRETS, secretName, { type: 'merge', body: { data } });
  const settings = () => ({ client, namespace: 'allot', configuration: 'allot', log: logged.log });
  const serving = { review: () => INJECTION, refreshEvery: 0.05 };
  const run = async (options) => {
    const webhook = await runWebhook({ ...settings(), ...serving, listen: { ...ANY_PORT, port }, ...options });
    running.push(webhook);
    return webhook;
  };
  const caBundle = async () => {
    const { webhooks } = await client.get(WEBHOOK_CONFIGURATIONS, { name: 'allot' });
    return Buffer.from(webhooks[0].clientConfig.caBundle ?? '', 'base64').toString();
  };
  const isInjected = async (metadata) => {
    const pod = {
      metadata: { namespace, name: 'web', ...metadata },
      spec: { containers: [{ name: 'a', image: 'b' }] },
    };
    const { spec } = await cluster.client.create(PODS, pod, { dryRun: true });
    return spec.containers[0].resources.requests?.cpu === '123m';
  };

  it('has a manifest that the API server accepts as it is', async () => {
    const output = await cluster.kubectl(['apply', '--dry-run=server', '-f', MANIFEST]);
    expect(output).to.include('mutatingwebhookconfiguration.admissionregistration.k8s.io/allot');
  });

  it('is trusted and called, except where it is to be skipped, and is not missed when down', async () => {
    const webhook = await run();
    await eventually(() => isInjected());

    const skipping = await cluster.newNamespace();
    await cluster.kubectl(['label', 'namespace', skipping, `${LABELS.skipWebhook}=true`]);
    await eventually(async () => !(await isInjected({ namespace: skipping })));
    expect(await isInjected({ labels: { [LABELS.skipWebhook]: 'true' } })).to.equal(false);
    expect(await isInjected({ namespace: 'allot' })).to.equal(false);
    expect(await isInjected({ namespace: await cluster.newNamespace('kube-system') })).to.equal(false);

    await webhook.stop();
    expect(await isInjected()).to.equal(false);
    expect(logged.at('warn')).to.eql([]);
  });

  it('may touch no other Secret', async () => {
    const other = { namespace: 'allot', name: 'other' };
    expect(await failureOf(client.get(SECRETS, other))).to.include({ status: 403 });
    expect(await failureOf(client.create(SECRETS, { metadata: other }))).to.include({ status: 403 });
  });

  it('agrees on one certificate when replicas start together', async () => {
    const replicas = await Promise.all([1, 2, 3].map(() => run({ listen: ANY_PORT })));
    const ca = await caBundle();
    expect(certificatesIn(ca)).to.have.length(1);
    for (const replica of replicas)
      expect(await call({ port: replica.port, ca, path: '/healthz' })).to.include({ status: 200 });
  });

  it('writes nothing while nothing changes, even after a restart', async () => {
    await new OwnCertificate(settings()).refresh(now());
    const proxy = await startClusterProxy(cluster);
    await run({ client: proxy.client });
    await eventually(() => proxy.requests.length > 10);
    expect(proxy.writes()).to.eql([]);
  });

  it('repairs a lost caBundle and a damaged Secret', async () => {
    await run();
    const published = await caBundle();
    const body = [{ op: 'remove', path: '/webhooks/0/clientConfig/caBundle' }];
    await cluster.client.patch(WEBHOOK_CONFIGURATIONS, { name: 'allot' }, { type: 'json', body });
    await eventually(async () => (await caBundle()) === published);

    await setSecretData({ 'tls.key': btoa('damaged') });
    await eventually(async () => certificatesIn(await caBundle()).length === 2);
    await eventually(() => isInjected());
  });

  it('renews so that the old and the new certificate are trusted throughout', async () => {
    const source = new OwnCertificate(settings());
    running.push(
      await startWebhook({
        ...settings(),
        ...serving,
        listen: { ...ANY_PORT, port },
        certificate: () => source.current,
      }),
    );
    await source.refresh(now() - 300 * DAY);
    const old = source.current;

    for (const time of [now(), now() + 10, now() + 20]) await source.refresh(time);
    expect(source.current).to.eql(old);
    const announced = await caBundle();
    expect(await call({ port, ca: announced, path: '/healthz' })).to.include({ status: 200 });

    await source.refresh(now() + HOUR);
    expect(source.current).not.to.eql(old);
    expect(await caBundle()).to.equal(announced);
    expect(await call({ port, ca: announced, path: '/healthz' })).to.include({ status: 200 });
    await eventually(() => isInjected());

    await source.refresh(now() + 70 * DAY);
    expect(certificatesIn(await caBundle())).to.have.length(1);
  });

  it('replaces an expired certificate at once', async () => {
    await new OwnCertificate(settings()).refresh(now() - 400 * DAY);
    await run({ refreshEvery: HOUR });
    expect(await call({ port, ca: await caBundle(), path: '/healthz' })).to.include({ status: 200 });
  });

  it('waits for its configuration, and takes the name of the Service from it', async () => {
    const name = 'by-service';
    await run({ client: cluster.client, namespace, configuration: name });
    expect(logged.at('warn')[0].error).to.include(`MutatingWebhookConfiguration ${name} is missing`);
    expect(await cluster.client.get(WEBHOOK_CONFIGURATIONS, { name })).to.equal(undefined);

    // It has no rules, so the API server never calls it.
    const clientConfig = { service: { namespace: 'allot', name: 'allot-webhook' } };
    const webhooks = [{ name: 'a.b.c', clientConfig, sideEffects: 'None', admissionReviewVersions: ['v1'] }];
    await cluster.client.create(WEBHOOK_CONFIGURATIONS, { metadata: { name }, webhooks });
    const { data } = await eventually(() => cluster.client.get(SECRETS, { ...secretName, namespace }));
    expect(new X509Certificate(atob(data['tls.crt'])).subjectAltName).to.equal('DNS:allot-webhook.allot.svc');
  });
});
