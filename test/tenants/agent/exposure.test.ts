import { expect } from 'chai';
import { GATEWAYS } from '../../../modules/tenants/adapters/custom-resources.ts';
import { SECRETS } from '../../../platform/adapters/kubernetes/resources.ts';
import { eventually } from '../../support/programs.ts';
import { CERTIFICATES, exposureFlags, GRANTS, installGateway, PLATFORMS_LISTENER, ROUTES } from './gateways.ts';
import { homeOf, inHomeOf, overriding, reasonOf, useLab } from './suite.ts';

describe('exposed tenants', () => {
  const lab = useLab();
  const namespace = 'gateways';
  const flags = {
    ...exposureFlags(namespace),
    'tenant-api-section': 'passthrough',
    'tenant-api-dns-target': 'lb.example.com',
  };
  const [gateway, route, certificate] = ['apps', 'tenant-api-shop', 'shop-apps-tls'].map((name) => ({
    namespace,
    name,
  }));
  const listeners = async () => (await lab.client.get(GATEWAYS, gateway)).spec.listeners;
  const namesOf = async (resource) =>
    (await lab.client.list(resource, { namespace })).map(({ metadata }) => metadata.name);

  // The files that run before this one install no such CRD.
  it('say what is missing while the cluster lacks the CRDs', async () => {
    await lab.useAgent(flags);
    await lab.create('shop');
    expect(reasonOf(await lab.until('shop', 'Failed', /Install the Gateway API's CRDs/))).to.equal('NetworkingFailed');
  });

  it('get objects that the real CRDs accept, also when they race for the Gateway', async () => {
    await lab.stopAgents();
    await installGateway(lab, namespace);
    for (const name of ['asleep-a', 'asleep-b', 'asleep-c']) await lab.create(name, { sleep: true });
    await lab.useAgent(flags);
    const { status } = await lab.until('shop', 'Ready');
    expect(status).to.include({
      apiServerUrl: 'https://shop.api.example.com:443',
      appsDomain: '*.shop.apps.example.com',
    });
    expect(await lab.cluster.kubectl(['get', 'ten', 'shop'])).to.match(/Ready +https:\/\/shop.api.example.com:443/);

    expect((await lab.client.get(GRANTS, inHomeOf('shop', 'kubespaces-tenant-api'))).spec).to.deep.equal({
      from: [{ group: 'gateway.networking.k8s.io', kind: 'TLSRoute', namespace }],
      to: [{ group: '', kind: 'Service' }],
    });
    const { metadata, spec } = await lab.client.get(ROUTES, route);
    expect(metadata.annotations).to.deep.equal({
      'external-dns.alpha.kubernetes.io/hostname': 'shop.api.example.com',
      'external-dns.alpha.kubernetes.io/target': 'lb.example.com',
    });
    expect(spec.hostnames).to.deep.equal(['shop.api.example.com']);
    expect(spec.parentRefs[0]).to.include({ namespace, name: 'api', sectionName: 'passthrough' });
    // Here and below, a CRD that accepts any fields does not fill in the real one's default kind and group.
    expect({ kind: 'Service', ...spec.rules[0].backendRefs[0] }).to.include({
      kind: 'Service',
      namespace: homeOf('shop'),
      name: 'shop',
      port: 443,
    });
    expect((await lab.client.get(CERTIFICATES, certificate)).spec).to.deep.include({
      secretName: 'shop-apps-tls',
      dnsNames: ['*.shop.apps.example.com'],
      issuerRef: { kind: 'ClusterIssuer', name: 'public' },
    });

    await eventually(async () => (await listeners()).length === 5);
    const listener = (await listeners()).find(({ name }) => name === 't-shop');
    listener.tls.certificateRefs[0] = { group: '', kind: 'Secret', ...listener.tls.certificateRefs[0] };
    expect(listener).to.deep.equal({
      name: 't-shop',
      hostname: '*.shop.apps.example.com',
      port: 443,
      protocol: 'HTTPS',
      tls: { mode: 'Terminate', certificateRefs: [{ group: '', kind: 'Secret', name: 'shop-apps-tls' }] },
      allowedRoutes: {
        namespaces: { from: 'Selector', selector: { matchLabels: { 'kubespaces.io/tenant': 'shop' } } },
      },
    });
    expect(await lab.values('shop')).to.deep.nested.include({
      'controlPlane.proxy.extraSANs': ['shop.api.example.com'],
      'exportKubeConfig.server': 'https://shop.api.example.com:443',
      'sync.fromHost.gateways.mappings.byName': { 'gateways/apps': 'default/apps' },
    });
  });

  it('get their route, certificate and listener back', async () => {
    await lab.patch(ROUTES, route, { spec: { hostnames: ['other.example.com'] } });
    await lab.client.delete(CERTIFICATES, certificate);
    await lab.patch(GATEWAYS, gateway, { spec: { listeners: [PLATFORMS_LISTENER] } });
    await eventually(async () => (await listeners()).length === 5 && lab.client.get(CERTIFICATES, certificate));
    await eventually(async () => (await lab.client.get(ROUTES, route)).spec.hostnames[0] === 'shop.api.example.com');
  });

  it("tell of the certificate's trouble, and stay Ready", async () => {
    const conditions = [{ type: 'Ready', status: 'False', message: 'the issuer does not exist' }];
    await lab.patch(CERTIFICATES, certificate, { status: { conditions } }, 'status');
    await lab.until('shop', 'Ready', /no certificate yet \(the issuer does not exist\)/);
  });

  it('are not Ready while the kubeconfig names localhost', async () => {
    await lab.edit('shop', overriding({ exportKubeConfig: { server: 'https://localhost:8443' } }));
    const tenant = await lab.until(
      'shop',
      'Provisioning',
      /names https:\/\/localhost:8443, although .* https:\/\/shop.api.example.com:443/,
    );
    expect([reasonOf(tenant), tenant.status.kubeconfigSecretRef]).to.deep.equal(['KubeconfigMismatch', undefined]);
    await lab.edit('shop', { vcluster: null });
    await lab.until('shop', 'Ready');
  });

  it("neither take over nor delete another's Certificate of the same name", async () => {
    const spec = { secretName: 'theirs-apps-tls', dnsNames: ['example.org'], issuerRef: { name: 'private' } };
    const theirs = await lab.client.create(CERTIFICATES, { metadata: { namespace, name: 'theirs-apps-tls' }, spec });
    await lab.client.create(SECRETS, { metadata: { namespace, name: 'theirs-apps-tls' } });
    await lab.create('theirs');
    expect(reasonOf(await lab.until('theirs', 'Failed', /Allot did not make it/))).to.equal('AppsNetworkingFailed');
    await lab.delete('theirs');
    await lab.until('theirs', 'Deleting', /Waiting for the namespace/);
    expect(await lab.client.get(CERTIFICATES, theirs.metadata)).to.deep.equal(theirs);
  });

  it('cause no write while nothing changes', async () => {
    const proxy = await lab.proxy();
    await lab.useAgent({ ...flags, kubeconfig: proxy.kubeconfig, interval: '100ms' });
    await eventually(() => proxy.requests.filter(({ url }) => url.pathname.endsWith('/secrets/vc-shop')).length >= 3);
    expect(proxy.writes().filter(({ url }) => /gateway|shop/.test(url.pathname))).to.deep.equal([]);
  });

  it('leave nothing at the Gateway when exposure is turned off, be they deleted meanwhile or not', async () => {
    await lab.stopAgents();
    for (const name of ['shop-apps-tls', 'asleep-a-apps-tls'])
      await lab.client.create(SECRETS, { metadata: { namespace, name } });
    await lab.delete('asleep-a');
    await lab.useAgent();
    await eventually(async () => {
      expect(await Promise.all([ROUTES, CERTIFICATES, SECRETS].map(namesOf))).to.deep.equal([
        [],
        ['theirs-apps-tls'],
        ['theirs-apps-tls'],
      ]);
      expect((await listeners()).map(({ name }) => name)).to.deep.equal(['http']);
      const { phase, apiServerUrl, appsDomain } = (await lab.get('shop')).status;
      return phase === 'Ready' && !apiServerUrl && !appsDomain;
    });
    expect(await lab.values('shop')).to.deep.equal({});
    expect(await lab.client.list(GRANTS, { namespace: homeOf('shop') })).to.deep.equal([]);
  });
});
