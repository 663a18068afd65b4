import { expect } from 'chai';
import fc from 'fast-check';
import { actionOf, untilExpiry } from '../../../modules/tenants/domain/lifecycle.ts';
import { addListener, removeListener } from '../../../modules/tenants/domain/listeners.ts';
import { namespaceObstacle, newNamespace } from '../../../modules/tenants/domain/namespace.ts';
import { wantedObject } from '../../../modules/tenants/domain/owned.ts';
import {
  isUp,
  kubeconfigObstacle,
  readyState,
  refusalOf,
  refusedState,
  startingState,
} from '../../../modules/tenants/domain/readiness.ts';
import { releaseStep } from '../../../modules/tenants/domain/release.ts';
import { merged, valuesOf } from '../../../modules/tenants/domain/values.ts';
import { formatTime } from '../../../platform/domain/time.ts';
import { tenantOf } from '../support/lab.ts';

const NOW = 1_800_000_000;
const SEEDED = { seed: 6, numRuns: 200 };
const gateway = { namespace: 'gateways', name: 'public' };
const plain = { chartVersion: '0.35.2', values: {}, isolate: true };
const exposed = {
  ...plain,
  api: { domain: 'example.com', gateway },
  apps: { domain: 'example.com', gateway, issuer: 'public' },
};

describe('the course of a pass', () => {
  const deleted = { deletionTimestamp: formatTime(NOW), finalizers: ['kubespaces.io/finalizer'] };
  const action = (spec, metadata) => actionOf(tenantOf('a', spec, metadata), NOW);

  it('expires a tenant at its time, in any zone, and never on a time that it cannot read', () => {
    expect(action({ expiresAt: formatTime(NOW + 1) }).kind).to.equal('provision');
    expect(action({ expiresAt: '2027-01-15T09:00:00+01:00' }).kind).to.equal('expire');
    expect(action({ expiresAt: '2027-01-15T09:00:01+01:00' }).kind).to.equal('provision');
    expect(action({ expiresAt: 'soon' }).kind).to.equal('provision');
  });

  it('comes back at once for an expiry that fell during the pass', () => {
    const wait = (expiry) =>
      untilExpiry(tenantOf('a', { expiresAt: formatTime(expiry) }), { began: NOW, ended: NOW + 5 });
    expect([NOW + 8, NOW + 5, NOW + 1].map(wait)).to.deep.equal([3, 0, 0]);
    // That pass has tried to delete it, and trying again without a pause would spin.
    expect(wait(NOW)).to.equal(Infinity);
  });

  it('names protection as what keeps an expired tenant only if it is protected', () => {
    const messageOf = (deletionProtection) =>
      readyState(tenantOf('a', { expiresAt: formatTime(NOW), deletionProtection }), plain, {}, NOW).message;
    expect(messageOf(true)).to.include('as soon as it is no longer protected');
    expect(messageOf(false)).to.equal('The virtual cluster is ready.');
  });

  it('holds a protected tenant whose deletion got past admission', () => {
    expect(action({ deletionProtection: true }, deleted).state).to.include({
      phase: 'Deleting',
      reason: 'DeletionProtected',
    });
    expect(action({ deletionProtection: false }, deleted).kind).to.equal('tear-down');
  });

  it('refuses what an earlier CRD let in, and still lets it go', () => {
    const spec = { targetNamespace: 'kube-system', resources: { cpu: 'lots' } };
    const { state } = action(spec, { name: '1.a' });
    expect(state).to.include({ phase: 'Failed', reason: 'InvalidSpec' });
    expect(state.message).to.match(/^metadata.name .* spec.resources.cpu .* spec.targetNamespace /);
    expect(action(spec, deleted).kind).to.equal('tear-down');
  });
});

describe("a tenant's namespace", () => {
  const tenant = tenantOf('a', {}, { uid: 'new' });
  const earlier = newNamespace(tenantOf('a', {}, { uid: 'old' }));

  it('is never that of an earlier tenant of the same name', () => {
    expect(namespaceObstacle(tenant, newNamespace(tenant), [])).to.equal(undefined);
    expect(namespaceObstacle(tenant, earlier, []).message).to.include('belongs to an earlier tenant a');
    const going = { metadata: { ...earlier.metadata, deletionTimestamp: formatTime(NOW) } };
    expect(namespaceObstacle(tenant, going, [])).to.include({ phase: 'Pending', reason: 'NamespaceTerminating' });
  });

  it('is not a reserved one, even before that exists', () => {
    expect(namespaceObstacle(tenant, undefined, ['kubespaces-tenant-a'])).to.include({ reason: 'NamespaceFailed' });
  });

  it('gets default limits only with a quota on CPU or memory', () => {
    const kinds = (resources) =>
      ['ResourceQuota', 'LimitRange'].filter((kind) => wantedObject(kind, tenantOf('a', { resources }), plain));
    expect([{ cpu: '' }, { storage: '5Gi' }, { memory: '8Gi' }].map(kinds)).to.deep.equal([
      [],
      ['ResourceQuota'],
      ['ResourceQuota', 'LimitRange'],
    ]);
  });
});

describe("a tenant's values", () => {
  const values = (vcluster, settings = plain) => valuesOf(tenantOf('a', { vcluster }), settings);

  it('name the Kubernetes version where the chart expects it', () => {
    expect(values({ kubernetesVersion: '1.32.1' }).controlPlane.distro.k8s).to.deep.equal({
      image: { tag: 'v1.32.1' },
    });
    expect(values({ kubernetesVersion: 'v1.32.1', version: '0.24.1' }).controlPlane.distro.k8s).to.deep.equal({
      version: 'v1.32.1',
    });
  });

  it('keep the public host in the certificate when an override replaces the list', () => {
    const valuesOverrides = { controlPlane: { proxy: { extraSANs: ['mine.example.org'] } } };
    expect(values({ valuesOverrides }, exposed).controlPlane.proxy.extraSANs).to.deep.equal([
      'mine.example.org',
      'a.api.example.com',
    ]);
  });

  it('leave out the exposure of apps for a chart that would refuse it, and the status says so', () => {
    const tenant = tenantOf('a', { vcluster: { version: '0.34.9' } });
    expect(valuesOf(tenant, exposed)).to.not.have.property('sync');
    const { message, appsDomain } = readyState(tenant, exposed, {}, NOW);
    expect([message.includes('0.35 or later'), appsDomain]).to.deep.equal([true, undefined]);
  });

  it("put the tenant's over the agent's, maps merged and lists replaced", () => {
    const settings = { ...plain, values: { a: { list: [1], kept: 1, dropped: 1 } } };
    expect(values({ valuesOverrides: { a: { list: [2], dropped: null } } }, settings)).to.deep.equal({
      a: { list: [2], kept: 1, dropped: null },
    });
  });

  it('merge any two maps so that a second merge changes nothing, and leave both as they were', () => {
    const key = fc.constantFrom('a', 'b', '__proto__', 'constructor');
    const { map } = fc.letrec((tie) => ({
      map: fc.dictionary(key, fc.oneof({ maxDepth: 3 }, fc.constantFrom(1, null, [1]), tie('map')), { maxKeys: 3 }),
    }));
    const property = fc.property(map, map, (under, over) => {
      const before = JSON.stringify([under, over]);
      const once = merged(under, over);
      expect(Object.keys(once)).to.include.members([...Object.keys(under), ...Object.keys(over)]);
      expect(JSON.stringify(merged(once, over))).to.equal(JSON.stringify(once));
      expect(JSON.stringify([under, over])).to.equal(before);
    });
    fc.assert(property, SEEDED);
  });
});

describe('the next step of a release', () => {
  const record = (version, status, inputs, age = 60) => ({
    metadata: {
      name: `sh.helm.release.v1.a.v${version}`,
      creationTimestamp: formatTime(NOW - age),
      labels: { version: String(version), status, 'kubespaces.io/inputs': inputs },
    },
  });
  const step = (...records) => releaseStep({ release: 'a', records, inputs: 'same', stuckAfter: 20, now: NOW });

  it('is none only if the newest revision is deployed from the same inputs', () => {
    expect(step(record(10, 'deployed', '10-same'), record(9, 'superseded', '9-other')).kind).to.equal('current');
    for (const newest of [
      record(2, 'deployed', '2-other'),
      record(2, 'deployed', '1-same'),
      record(2, 'failed', '2-same'),
      record(2, 'uninstalled', '2-same'),
    ])
      expect(step(record(1, 'deployed', '1-same'), newest)).to.deep.equal({ kind: 'upgrade', revision: 3 });
  });

  it('gives an unfinished revision its time, and then takes its place', () => {
    for (const status of ['pending-install', 'pending-upgrade', 'pending-rollback', 'uninstalling']) {
      expect(step(record(1, status, '', 19))).to.deep.equal({ kind: 'wait', status });
      const stuck = record(4, status, '', 20);
      expect(step(record(3, 'deployed', '3-same'), stuck)).to.deep.equal({ kind: 'upgrade', revision: 4, stuck });
    }
  });
});

describe('listeners', () => {
  const gatewayWith = (listeners) => ({ metadata: gateway, spec: { listeners } });
  const theirs = (name) => ({ name, port: 80, protocol: 'HTTP' });

  it('end at 64, and never replace one that Allot did not add', () => {
    const full = Array.from({ length: 64 }, (_, index) => theirs(`l${index}`));
    expect(addListener(gatewayWith(full), 'a', exposed.apps).message).to.include('gateways/public has 64 listeners');
    const taken = gatewayWith([theirs('http'), theirs('t-a')]);
    expect(addListener(taken, 'a', exposed.apps).message).to.include('that Allot did not add');
    expect(removeListener(taken, 'a').kind).to.equal('none');
  });

  it("stay when they are a Gateway's last", () => {
    const { listeners } = addListener(gatewayWith([]), 'a', exposed.apps);
    expect(removeListener(gatewayWith(listeners), 'a').kind).to.equal('none');
  });

  it('are those of the tenants that are left, after any comings and goings', () => {
    const property = fc.property(fc.array(fc.tuple(fc.constantFrom('a', 'b', 't-a', 'a-b'), fc.boolean())), (moves) => {
      let listeners = [theirs('http')];
      for (const [tenant, comes] of moves) {
        const change = comes
          ? addListener(gatewayWith(listeners), tenant, exposed.apps)
          : removeListener(gatewayWith(listeners), tenant);
        listeners = change.listeners ?? listeners;
      }
      const left = [...new Map(moves)].filter(([, comes]) => comes).map(([tenant]) => `t-${tenant}`);
      expect(listeners.map(({ name }) => name)).to.have.members(['http', ...left]);
    });
    fc.assert(property, SEEDED);
  });
});

describe('readiness', () => {
  const workload = (kind, status, replicas = 1) => ({ kind, metadata: { generation: 2 }, spec: { replicas }, status });

  it('needs every replica, of the newest revision', () => {
    const up = { observedGeneration: 2, replicas: 1, readyReplicas: 1 };
    expect(isUp(workload('StatefulSet', up))).to.equal(true);
    expect(isUp(workload('StatefulSet', up, 2))).to.equal(false);
    expect(isUp(workload('StatefulSet', up, 0))).to.equal(false);
    expect(isUp(workload('StatefulSet', { ...up, observedGeneration: 1 }))).to.equal(false);
    expect(isUp(workload('StatefulSet', { ...up, currentRevision: 'old', updateRevision: 'new' }))).to.equal(false);
    expect(isUp(workload('Deployment', { ...up, replicas: 2, updatedReplicas: 1 }))).to.equal(false);
  });

  it('fails on a refusal by the quota as it is now, and not on one by an earlier quota', () => {
    const message =
      'pods "a-0" is forbidden: exceeded quota: a-quota, requested: limits.cpu=1, used: limits.cpu=0, limited: limits.cpu=500m';
    const conditions = [{ type: 'ReplicaFailure', status: 'True', message }];
    expect(refusalOf(workload('Deployment', { conditions }), [], [])).to.equal(message);
    expect(refusalOf(workload('StatefulSet', {}), [{}], [{ message }])).to.equal(undefined);
    expect(refusedState(message, { cpu: '0.5' })).to.include({ phase: 'Failed', reason: 'QuotaFailed' });
    expect(refusedState(message, { cpu: '4' })).to.include({ phase: 'Provisioning', reason: 'PodRefused' });
  });

  it('says why a pod is not scheduled, or keeps ending', () => {
    const why = (status) => startingState([{ metadata: { name: 'a-0' }, status }]).message;
    const conditions = [
      { type: 'PodScheduled', status: 'False', message: 'pod has unbound immediate PersistentVolumeClaims' },
    ];
    expect(why({ conditions })).to.include('cannot be scheduled: pod has unbound');
    const crashing = {
      name: 'syncer',
      state: { waiting: { reason: 'CrashLoopBackOff' } },
      lastState: { terminated: { reason: 'OOMKilled' } },
    };
    expect(why({ containerStatuses: [crashing] })).to.include('CrashLoopBackOff after OOMKilled');
  });

  it('takes a kubeconfig for the advertised address only, and any if there is none', () => {
    const reason = (server, settings = exposed) => kubeconfigObstacle(tenantOf('a'), settings, { server })?.reason;
    expect([reason('https://a.api.example.com'), reason('https://localhost:8443', plain)]).to.deep.equal([
      undefined,
      undefined,
    ]);
    for (const server of [
      'https://localhost:8443',
      'https://[::1]',
      'https://a.api.old.example:443',
      'no address',
      undefined,
    ])
      expect(reason(server), server).to.equal('KubeconfigMismatch');
  });
});
