import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect } from 'chai';
import { connect } from '../../../platform/adapters/kubernetes/connect.ts';
import { SetupError } from '../../../platform/domain/problem.ts';
import { makeCertificate } from '../../support/certificates.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { writeKubeconfig } from '../../support/cluster-programs.ts';
import { needsCluster, sharedCluster } from '../../support/cluster.ts';
import { useEnvironment } from '../../support/environment.ts';
import { startForwardProxy } from '../../support/forward-proxy.ts';
import { startProxy } from '../../support/proxy.ts';
import { failureOf } from './helpers.ts';

const SERVICE_ACCOUNT = 'var/run/secrets/kubernetes.io/serviceaccount';

describe('connecting to a cluster', () => {
  needsCluster();
  const setEnvironment = useEnvironment();
  let cluster, folder, clients;
  before(async () => (cluster = await sharedCluster()));
  beforeEach(() => {
    folder = scratchFolder();
    clients = [];
  });
  afterEach(() => clients.forEach((client) => client.close()));

  const write = (name, content, options) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, options);
    return join(folder, name);
  };
  const open = async (options, env = {}) => {
    setEnvironment({ HOME: folder, KUBECONFIG: undefined, KUBERNETES_SERVICE_HOST: undefined, ...env });
    const connection = await connect(options, folder);
    clients.push(connection.client);
    return connection;
  };
  const openAs = (user, endpoint) =>
    open({ kubeconfig: writeKubeconfig({ cluster: { ...cluster.endpoint, ...endpoint }, user }) });
  const whoIs = async ({ client }) => {
    const body = { apiVersion: 'authentication.k8s.io/v1', kind: 'SelfSubjectReview' };
    return (await client.request('POST', `/apis/${body.apiVersion}/selfsubjectreviews`, { body })).status.userInfo;
  };
  const podEnvironment = () => ({
    KUBERNETES_SERVICE_HOST: '127.0.0.1',
    KUBERNETES_SERVICE_PORT: new URL(cluster.endpoint.server).port,
  });

  it("uses a pod's service account and namespace, and follows its token", async () => {
    write(`${SERVICE_ACCOUNT}/ca.crt`, cluster.certificate.cert);
    write(`${SERVICE_ACCOUNT}/namespace`, 'of-the-pod\n');
    write(`${SERVICE_ACCOUNT}/token`, 'expired');
    const connection = await open({}, podEnvironment());
    expect(connection.namespace).to.equal('of-the-pod');
    expect(await failureOf(whoIs(connection))).to.include({ status: 401 });
    write(`${SERVICE_ACCOUNT}/token`, `${cluster.token}\n`);
    expect(await whoIs(connection)).to.include({ username: 'admin' });
  });

  it('merges KUBECONFIG as kubectl does, with paths relative to each file', async () => {
    write('token', cluster.token);
    const context = { cluster: 'test', user: 'test', namespace: 'shop' };
    const first = { contexts: [{ name: 'mine', context }], users: [{ name: 'test', user: { tokenFile: 'token' } }] };
    const second = writeKubeconfig({ cluster: cluster.endpoint, user: { token: 'overridden' } });
    const KUBECONFIG = [join(folder, 'absent'), write('first', JSON.stringify(first)), second].join(delimiter);

    const connection = await open({}, { KUBECONFIG });
    expect(connection.namespace).to.equal('default');
    expect(await whoIs(connection)).to.include({ username: 'admin' });
    expect((await open({ context: 'mine' }, { KUBECONFIG })).namespace).to.equal('shop');
  });

  it('impersonates as the kubeconfig says', async () => {
    const { username, groups } = await whoIs(
      await openAs({ token: cluster.token, as: 'ann', 'as-groups': ['a', 'b'] }),
    );
    expect(username).to.equal('ann');
    expect(groups).to.include.members(['a', 'b']);
  });

  it('presents a client certificate', async () => {
    const own = await makeCertificate('client');
    const { cert, key } = cluster.certificate;
    const { url } = await startProxy(cluster.endpoint.server, {
      tls: { cert, key, ca: own.cert, requestCert: true },
      intercept: ({ request, answer }) => answer(200, request.socket.getPeerCertificate().subject.CN),
    });
    const user = { 'client-certificate': own.certFile, 'client-key-data': btoa(own.key) };
    expect(await (await openAs(user, { server: url })).client.text('/')).to.equal('client');
  });

  it('runs a credential plugin once for many requests', async () => {
    const apiVersion = 'client.authentication.k8s.io/v1';
    const credential = JSON.stringify({ apiVersion, kind: 'ExecCredential', status: { token: cluster.token } });
    const script = `#!/bin/sh\necho "$KUBERNETES_EXEC_INFO" >> "$0.calls"\necho '${credential}'\n`;
    const command = write('plugin', script, { mode: 0o700 });
    const connection = await openAs({ exec: { apiVersion, command } });
    for (const user of await Promise.all([whoIs(connection), whoIs(connection)]))
      expect(user).to.include({ username: 'admin' });
    const calls = readFileSync(`${command}.calls`, 'utf8').trim().split('\n');
    expect(calls.map((call) => JSON.parse(call).apiVersion)).to.eql([apiVersion]);
  });

  it('goes through proxy-url, on one connection', async () => {
    const proxy = await startForwardProxy();
    const connection = await openAs({ token: cluster.token }, { 'proxy-url': proxy.url });
    await whoIs(connection);
    expect(await whoIs(connection)).to.include({ username: 'admin' });
    expect(proxy.calls).to.eql([`CONNECT ${new URL(cluster.endpoint.server).host}`]);
  });

  it('goes through HTTPS_PROXY, and checks the certificate for tls-server-name', async () => {
    const [proxy, tls] = [await startForwardProxy(), await makeCertificate('api', 'DNS:inner.test')];
    const { url } = await startProxy('', { tls, intercept: ({ answer }) => answer(200, 'ok') });
    setEnvironment({ HTTPS_PROXY: proxy.url });
    const trust = { 'certificate-authority': tls.certFile, 'tls-server-name': 'inner.test' };
    for (const server of [url, url.replace('127.0.0.1', 'api.test')])
      expect(await (await openAs({}, { ...trust, server })).client.text('/')).to.equal('ok');
    expect(proxy.calls).to.eql([`CONNECT api.test:${new URL(url).port}`]);
  });

  it('sends no token over plain HTTP', async () => {
    const server = await startProxy('', { intercept: ({ answer }) => answer(200, 'ok') });
    await (await openAs({ token: 'secret' }, { server: server.url })).client.text('/');
    expect(server.requests[0].headers).to.not.have.property('authorization');
  });

  it('trusts only the authority that it was given', async () => {
    const { certFile } = await makeCertificate('another');
    const error = await failureOf(whoIs(await openAs({ token: cluster.token }, { 'certificate-authority': certFile })));
    expect(error.status).to.equal(0);
    expect(error.message).to.include('certificate');
  });

  it('says what is wrong and how to mend it, and never guesses a server', async () => {
    const failing = write('failing', '#!/bin/sh\necho "please sign in" >&2\nexit 1\n', { mode: 0o700 });
    const cases = [
      [() => open({}), /Found no kubeconfig at .*--kubeconfig/],
      [() => open({}, { ...podEnvironment(), KUBECONFIG: join(folder, 'typo') }), /Found no kubeconfig at .*typo/],
      [() => open({}, podEnvironment()), /service account token is mounted/],
      [() => open({ kubeconfig: dirname(cluster.kubeconfig) }), /Cannot read the kubeconfig/],
      [() => open({ kubeconfig: write('broken', 'token: [hunter2') }), /^Cannot read the kubeconfig(?!.*hunter2)/s],
      [() => open({ kubeconfig: write('empty', '') }), /no current context.*use-context/],
      [() => open({ kubeconfig: cluster.kubeconfig, context: 'other' }), /no context "other"/],
      [() => openAs({}, { server: undefined }), /no server URL/],
      [() => openAs({ exec: { command: failing } }), /please sign in/],
      [() => openAs({}, { server: 'http://127.0.0.1:1', 'proxy-url': 'http://127.0.0.1:2' }), /needs an https server/],
    ];
    for (const [attempt, message] of cases) {
      const error = await failureOf(attempt());
      expect(error).to.be.instanceOf(SetupError);
      expect(error.message).to.match(message);
    }
  });
});
