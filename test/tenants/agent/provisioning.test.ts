import { expect } from 'chai';
import { CLUSTER_RBAC, OWNED } from '../../../modules/tenants/adapters/custom-resources.ts';
import {
  LIMIT_RANGES,
  NAMESPACES,
  PODS,
  QUOTAS,
  resource,
  SECRETS,
} from '../../../platform/adapters/kubernetes/resources.ts';
import { eventually } from '../../support/programs.ts';
import { CLAIMS } from '../support/stand-in-vcluster.ts';
import { DEPLOYMENTS, homeOf, inHomeOf, overriding, reasonOf, STATEFUL_SETS, useLab } from './suite.ts';

const [POLICIES] = OWNED.NetworkPolicy;
const SERVICES = resource('v1', 'Service', 'services');

const EXAMPLE = `
apiVersion: kubespaces.io/v1alpha1
kind: Tenant
metadata:
  name: team-atlas
spec:
  displayName: "Team Atlas"
  owner: alice@example.com
  targetNamespace: ""
  resources: { cpu: "8", memory: 16Gi, storage: 50Gi }
  vcluster:
    version: ""
    kubernetesVersion: v1.32.1
    valuesOverrides:
      sync: { toHost: { ingresses: { enabled: true } } }
`;

describe('a tenant', () => {
  const lab = useLab();
  const name = 'team-atlas';
  const get = (kind, suffix = '') => lab.client.get(kind, inHomeOf(name, name + suffix));
  const hard = {
    'requests.cpu': '8',
    'limits.cpu': '8',
    'requests.memory': '16Gi',
    'limits.memory': '16Gi',
    'requests.storage': '50Gi',
  };
  let tenant;

  before(async () => {
    await lab.useAgent();
    await lab.cluster.kubectl(['apply', '-f', '-'], { input: EXAMPLE });
    tenant = await lab.until(name, 'Ready');
  });

  it('becomes Ready, and says so in its status and columns', async () => {
    expect(tenant.metadata.finalizers).to.deep.equal(['kubespaces.io/finalizer']);
    expect(tenant.status).to.deep.include({
      namespace: homeOf(name),
      kubeconfigSecretRef: { name: 'vc-team-atlas', key: 'config' },
    });
    expect(tenant.status.conditions[0]).to.include({ type: 'Ready', status: 'True', reason: 'Provisioned' });
    expect(await lab.cluster.kubectl(['get', 'ten', name])).to.match(
      /^NAME +OWNER +PHASE +API +AGE\nteam-atlas +alice@example.com +Ready +\d+\w+\n$/,
    );
  });

  it('has a namespace with a quota, default limits and a policy against other tenants', async () => {
    const { metadata } = await lab.client.get(NAMESPACES, { name: homeOf(name) });
    expect(metadata.labels).to.include({
      'app.kubernetes.io/managed-by': 'kubespaces-operator',
      'kubespaces.io/tenant': name,
    });
    expect(metadata.ownerReferences[0]).to.include({ kind: 'Tenant', uid: tenant.metadata.uid, controller: true });
    expect((await get(QUOTAS, '-quota')).spec.hard).to.deep.equal(hard);
    const [{ resources }] = (await get(PODS, '-0')).spec.initContainers;
    expect(resources).to.deep.equal({
      limits: { cpu: '1', memory: '1Gi' },
      requests: { cpu: '100m', memory: '128Mi' },
    });
    expect((await get(POLICIES, '-isolation')).spec.ingress[0].from).to.deep.equal([
      { podSelector: {} },
      { namespaceSelector: { matchExpressions: [{ key: 'kubespaces.io/tenant', operator: 'DoesNotExist' }] } },
    ]);
  });

  it('gets its values from one run of Helm, and none of them on the command line', async () => {
    expect(await lab.values(name)).to.deep.equal({
      controlPlane: { distro: { k8s: { image: { tag: 'v1.32.1' } } } },
      sync: { toHost: { ingresses: { enabled: true } } },
    });
    expect(lab.runsFor(name)).to.have.length(1);
    expect(lab.runsFor(name)[0]).to.not.match(/v1\.32|ingresses/);
  });

  it('has its quota, limits, policy and labels put back when they are edited or deleted', async () => {
    const policy = (await get(POLICIES, '-isolation')).spec;
    await lab.patch(QUOTAS, inHomeOf(name, `${name}-quota`), {
      metadata: { labels: null },
      spec: { hard: { 'limits.cpu': '99', pods: '0' } },
    });
    await lab.patch(POLICIES, inHomeOf(name, `${name}-isolation`), {
      metadata: { labels: { theirs: 'kept' } },
      spec: { ingress: [{}] },
    });
    await lab.patch(NAMESPACES, { name: homeOf(name) }, { metadata: { labels: { 'kubespaces.io/tenant': null } } });
    await lab.client.delete(LIMIT_RANGES, inHomeOf(name, `${name}-limits`));
    await eventually(async () => {
      expect((await get(QUOTAS, '-quota')).spec.hard).to.deep.equal(hard);
      expect(await get(POLICIES, '-isolation')).to.deep.nested.include({
        spec: policy,
        'metadata.labels.theirs': 'kept',
      });
      expect((await lab.client.get(NAMESPACES, { name: homeOf(name) })).metadata.labels).to.include({
        'kubespaces.io/tenant': name,
      });
      return get(LIMIT_RANGES, '-limits');
    });
    expect(lab.runsFor(name)).to.have.length(1);
  });

  it('is resized without Helm', async () => {
    await lab.edit(name, { resources: { cpu: 12, memory: '16.5Gi', storage: null } });
    await lab.until(name, 'Ready');
    expect((await get(QUOTAS, '-quota')).spec.hard).to.deep.equal({
      'requests.cpu': '12',
      'limits.cpu': '12',
      'requests.memory': '16896Mi',
      'limits.memory': '16896Mi',
    });
    expect(lab.runsFor(name)).to.have.length(1);
  });

  it('is not Ready while its pod is not, and names the cause', async () => {
    const pod = await get(PODS, '-0');
    lab.cluster.node.behave(homeOf(name), () => ({ ready: false }));
    expect((await lab.until(name, 'Provisioning')).status).to.not.have.property('kubeconfigSecretRef');
    const waiting = { reason: 'ImagePullBackOff', message: 'Back-off pulling image' };
    const containerStatuses = [{ ...pod.status.containerStatuses[0], ready: false, state: { waiting } }];
    await lab.patch(PODS, pod.metadata, { status: { containerStatuses } }, 'status');
    await lab.edit(name, { displayName: 'Atlas' });
    await lab.until(name, 'Provisioning', /syncer of the pod team-atlas-0 does not run: ImagePullBackOff/);
    lab.cluster.node.behave(homeOf(name), () => ({}));
    await lab.until(name, 'Ready');
  });

  it('is not Ready without its kubeconfig', async () => {
    await lab.client.delete(SECRETS, inHomeOf(name, `vc-${name}`));
    await lab.until(name, 'Provisioning', /write its kubeconfig to the Secret vc-team-atlas/);
    await lab.client.delete(PODS, inHomeOf(name, `${name}-0`));
    await lab.until(name, 'Ready');
  });

  it('gets back what is deleted from its release, and its replicas', async () => {
    const binding = { name: `vc-${name}-v-${homeOf(name)}` };
    await lab.client.delete(CLUSTER_RBAC[0], binding);
    await lab.client.delete(SERVICES, inHomeOf(name));
    await eventually(async () => (await get(SERVICES)) && lab.client.get(CLUSTER_RBAC[0], binding));
    await lab.patch(STATEFUL_SETS, inHomeOf(name), { spec: { replicas: 0 } });
    await eventually(async () => (await get(STATEFUL_SETS)).spec.replicas === 1);
    await lab.until(name, 'Ready');
  });

  it('sleeps without pods, and wakes with its volume and what was changed meanwhile', async () => {
    const claim = await lab.client.get(CLAIMS, inHomeOf(name, `data-${name}-0`));
    for (const [pod, labels] of Object.entries({ synced: { 'vcluster.loft.sh/managed-by': name }, other: {} }))
      await lab.client.create(PODS, {
        metadata: { ...inHomeOf(name, pod), labels },
        spec: { containers: [{ name: 'app', image: 'app' }] },
      });
    const runs = lab.runsFor(name).length;

    await lab.edit(name, { sleep: true, vcluster: { kubernetesVersion: '1.33.0' } });
    expect(reasonOf(await lab.until(name, 'Sleeping'))).to.equal('Sleeping');
    await eventually(
      async () =>
        (await lab.client.list(PODS, { namespace: homeOf(name) })).map(({ metadata }) => metadata.name).join() ===
        'other',
    );
    expect(lab.runsFor(name)).to.have.length(runs);

    await lab.edit(name, { sleep: false });
    await lab.until(name, 'Ready');
    expect((await get(PODS, '-0')).spec.initContainers[0].image).to.match(/:v1\.33\.0$/);
    expect((await lab.client.get(CLAIMS, claim.metadata)).metadata.uid).to.equal(claim.metadata.uid);
  });

  it('runs as a Deployment, and wakes with the replicas of its values', async () => {
    const statefulSet = { highAvailability: { replicas: 2 }, persistence: { volumeClaim: { enabled: false } } };
    await lab.ready('stateless', overriding({ controlPlane: { statefulSet } }));
    await lab.edit('stateless', { sleep: true });
    await lab.until('stateless', 'Sleeping');
    await lab.edit('stateless', { sleep: false });
    await lab.until('stateless', 'Ready');
    expect((await lab.client.get(DEPLOYMENTS, inHomeOf('stateless'))).status.readyReplicas).to.equal(2);
    expect(lab.runsFor('stateless')).to.have.length(1);
  });

  it("shows the quota's refusal of the control plane, and starts once the quota is raised", async () => {
    await lab.create('small', { resources: { cpu: '4', memory: '1Gi' } });
    const refused = await lab.until('small', 'Failed', /exceeded quota: small-quota, requested: limits.memory=4Gi/);
    expect(refused.status.message).to.include('Raise spec.resources: vCluster itself takes memory 4266Mi.');
    expect(reasonOf(refused)).to.equal('QuotaFailed');
    await lab.edit('small', { resources: { memory: '8Gi' } });
    await lab.until('small', 'Ready');
  });

  it('causes no write and no Helm while nothing changes, also after a restart', async () => {
    const proxy = await lab.proxy();
    const runs = lab.helmRuns().length;
    await lab.useAgent({ kubeconfig: proxy.kubeconfig, interval: '100ms' });
    const passesOver = (one) => proxy.requests.filter(({ url }) => url.pathname.endsWith(`/secrets/vc-${one}`)).length;
    await eventually(() => [name, 'stateless', 'small'].every((one) => passesOver(one) >= 3));
    const paths = proxy.writes().map(({ url }) => url.pathname);
    expect(paths.filter((path) => !/\/leases|accessreviews/.test(path))).to.deep.equal([]);
    expect(lab.helmRuns()).to.have.length(runs);
  });

  it('loses only what Allot made when its quota and isolation are dropped', async () => {
    const { metadata, spec } = await get(POLICIES, '-isolation');
    await lab.client.create(POLICIES, {
      metadata: { ...inHomeOf(name, 'copied-by-a-user'), labels: metadata.labels },
      spec,
    });
    await lab.useAgent({ 'tenant-open-network': true });
    await lab.edit(name, { resources: null });
    await lab.until(name, 'Ready');
    const left = await Promise.all(
      [QUOTAS, LIMIT_RANGES, POLICIES].map((kind) => lab.client.list(kind, { namespace: homeOf(name) })),
    );
    expect(left.flat().map((object) => object.metadata.name)).to.deep.equal(['copied-by-a-user']);
  });
});
