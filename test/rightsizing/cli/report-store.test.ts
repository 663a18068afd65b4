import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { makeCertificate } from '../../support/certificates.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { allot, serve } from '../../support/cli.ts';
import { autoscaler, distinct, Gi, HOUR, Mi, pod, recentStep, relabel } from '../../support/exporters.ts';
import { newDataDir } from '../../support/hub.ts';
import { eventually, needs } from '../../support/programs.ts';
import { startProxy } from '../../support/proxy.ts';
import { startStore } from '../../support/stores.ts';

const life = { from: recentStep() - 3 * HOUR, to: recentStep() };

function deployment(namespace, without = /^$/) {
  const container = { cpu: 0.2, memory: 200 * Mi, requests: { cpu: 1, memory: Gi }, limits: { cpu: 2 }, throttled: 0 };
  const series = pod({ namespace, name: 'web-r1-a', owner: 'Deployment/web', containers: [container], ...life });
  return series.filter(({ labels }) => !without.test(labels.__name__));
}

describe('allot on a store without a cluster label', () => {
  needs('prometheus', 'openssl');
  let store;
  before(async () => {
    store = await startStore(
      'prometheus',
      distinct(
        relabel(
          [
            deployment('shop'),
            autoscaler({ namespace: 'shop', name: 'web', target: 70, max: 5, replicas: 1, ...life }),
          ],
          { site: 'north' },
        ),
        deployment('no-cadvisor', /^container_/),
        deployment('no-ksm', /^kube_/),
        deployment('no-replicasets', /replicaset/),
        deployment('bare', /requests|restarts|cfs/),
      ),
    );
  });
  after(() => store?.stop());

  const report = (url, flags = [], env = {}) => allot(['report', '--prometheus-url', url, ...flags], { env });
  const shop = async (url, flags, env) => {
    const { code, stdout, stderr } = await report(url, ['-n', 'shop', ...flags], env);
    expect([code, stderr]).to.deep.equal([0, '']);
    return stdout;
  };

  it('needs no --cluster, and says what to do about an autoscaler', async () => {
    expect(await shop(store.url, []))
      .to.include('1 → 780m')
      .and.include('change its target from 70% to 90%');
  });

  it('narrows by another label or by a matcher', async () => {
    for (const flags of [
      ['--cluster-label', 'site', '--cluster', 'north'],
      ['--matcher', 'site=~"n.*"'],
    ]) {
      expect((await report(store.url, flags)).stdout).to.include(': 1 workload,');
    }
  });

  for (const [namespace, ...phrases] of [
    ['no-cadvisor', 'Missing container_cpu_usage_seconds_total', '/metrics/cadvisor'],
    ['no-ksm', 'Missing kube_pod_owner', 'Install kube-state-metrics'],
    ['no-replicasets', 'Missing kube_replicaset_owner', '1 pod of a ReplicaSet'],
    ['mistyped', 'for namespace mistyped', 'check the filters'],
  ]) {
    it(`says which metric is missing and how to get it (${namespace})`, async () => {
      const { code, stdout, stderr } = await report(store.url, ['-n', namespace]);
      expect([code, stdout]).to.deep.equal([1, '']);
      for (const phrase of [store.url, ...phrases]) expect(stderr).to.include(phrase);
    });
  }

  it('warns of each metric whose absence hides a risk', async () => {
    const { code, stderr } = await report(store.url, ['-n', 'bare']);
    expect([code, [...stderr.matchAll(/No (\w+) series/g)].map(([, metric]) => metric)]).to.deep.equal([
      0,
      [
        'kube_pod_container_resource_requests',
        'kube_pod_container_status_restarts_total',
        'container_cpu_cfs_throttled_periods_total',
      ],
    ]);
  });

  it('signs in with a token, a password or headers', async () => {
    const tokenFile = join(scratchFolder(), 'token');
    writeFileSync(tokenFile, 'from-a-file\n');
    for (const [expected, flags, env] of [
      [{ authorization: 'Bearer abc' }, [], { ALLOT_PROMETHEUS_BEARER_TOKEN: 'abc' }],
      [{ authorization: 'Bearer from-a-file' }, ['--prometheus-bearer-token-file', tokenFile]],
      [{ authorization: `Basic ${btoa('me:p@ss:word')}` }, ['--prometheus-basic-auth', 'me:p@ss:word']],
      [
        { 'x-scope-orgid': 'a|b', 'x-key': 'k=v' },
        ['--prometheus-header', 'X-Scope-OrgID: a|b', '--prometheus-header', 'X-Key=k=v'],
      ],
    ]) {
      const proxy = await startProxy(store.url);
      await shop(proxy.url, flags, env);
      for (const { headers } of proxy.requests) expect(headers).to.include(expected);
    }
  });

  it('uses mutual TLS, and trusts no unknown certificate', async () => {
    const [server, client] = [await makeCertificate('store'), await makeCertificate('allot')];
    const { url } = await startProxy(store.url, {
      tls: { cert: server.cert, key: server.key, ca: client.cert, requestCert: true },
    });
    const [trust, identity] = [
      ['--prometheus-ca', server.certFile],
      ['--prometheus-cert', client.certFile, '--prometheus-key', client.keyFile],
    ];
    await shop(url, [...trust, ...identity]);
    await shop(url, ['--prometheus-insecure-skip-verify', ...identity]);
    expect((await report(url, identity)).stderr).to.include(`${url}: self-signed certificate`);
    expect((await report(url, trust)).code).to.equal(1);
  });

  it('starts a hub while the store is down, and registers its cluster once it is up', async () => {
    const proxy = await startProxy(store.url, { intercept: ({ answer }) => answer(503, 'starting') });
    const hub = await serve(['--data-dir', await newDataDir(), '--prometheus-url', proxy.url], {
      until: /keeps looking/,
    });
    expect(hub.stdout).to.include(`Could not read ${proxy.url}: HTTP 503 (starting)`);
    proxy.intercept = undefined;
    await eventually(() => /"cluster":"default".*"result":"succeeded"/.test(hub.stderr));
    expect(await hub.stop()).to.equal(0);
  });
});
