import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parseAllDocuments } from 'yaml';
import { TENANTS } from '../../../modules/tenants/adapters/custom-resources.ts';
import { CONFIG_MAPS, NAMESPACES, SECRETS } from '../../../platform/adapters/kubernetes/resources.ts';
import { eventually } from '../../support/programs.ts';
import { MANIFESTS } from '../support/lab.ts';
import { CLAIMS } from '../support/stand-in-vcluster.ts';
import { homeOf, inHomeOf, reasonOf, refusalOf, useLab } from './suite.ts';

const PAST = '2020-01-01T00:00:00Z';

describe('the end of a tenant', () => {
  const lab = useLab();
  const contentsOf = async (namespace) => {
    const kinds = 'resourcequotas,limitranges,networkpolicies,secrets,services,statefulsets';
    return lab.cluster.kubectl(['get', kinds, '-n', namespace, '-o', 'name']);
  };
  before(() => lab.useAgent());

  describe('whose namespace is not its own', () => {
    it('neither uses nor deletes one that existed, even with the labels of a tenant', async () => {
      const labels = { 'app.kubernetes.io/managed-by': 'kubespaces-operator', 'kubespaces.io/tenant': 'late' };
      const before = await lab.client.create(NAMESPACES, { metadata: { name: homeOf('late'), labels } });
      await lab.create('late', { resources: { cpu: '4' } });
      const refused = await lab.until('late', 'Failed', /exists, and was not created for this tenant/);
      expect([reasonOf(refused), refused.status.namespace]).to.deep.equal(['NamespaceFailed', undefined]);
      await lab.delete('late');
      await lab.untilGone('late');
      expect(await lab.client.get(NAMESPACES, before.metadata)).to.deep.equal(before);
      expect([await contentsOf(homeOf('late')), lab.runsFor('late')]).to.deep.equal(['', []]);
    });

    it("refuses the agent's", async () => {
      await lab.create('intruder', { targetNamespace: 'allot' });
      await lab.until('intruder', 'Failed', /allot is that of the agent or of a Gateway/);
      await lab.delete('intruder');
      await lab.untilGone('intruder');
      expect((await lab.client.get(NAMESPACES, { name: 'allot' })).status.phase).to.equal('Active');
    });

    it("leaves another tenant's alone", async () => {
      await lab.ready('first', { targetNamespace: 'contested' });
      const before = await contentsOf('contested');
      await lab.create('second', { targetNamespace: 'contested' });
      await lab.until('second', 'Failed', /contested belongs to the tenant first/);
      await lab.delete('second');
      await lab.untilGone('second');
      expect(await contentsOf('contested')).to.equal(before);
      expect((await lab.get('first')).status.phase).to.equal('Ready');
    });
  });

  describe('that is protected, or that the hub owns', () => {
    before(() => lab.ready('precious', { deletionProtection: true, expiresAt: PAST }));

    it('is refused at admission, as is that of its namespace', async () => {
      const dryRun = (path) => refusalOf(lab.client.request('DELETE', `${path}?dryRun=All`));
      // The API server takes a moment to load a new policy.
      await eventually(async () =>
        /tenant is protected/.test(await dryRun('/apis/kubespaces.io/v1alpha1/tenants/precious')),
      );
      expect(await refusalOf(lab.delete('precious'))).to.include('Set spec.deletionProtection to false first');
      expect(await dryRun(`/api/v1/namespaces/${homeOf('precious')}`)).to.include('holds a protected tenant');
    });

    it('does not come by expiry', async () => {
      expect((await lab.get('precious')).status.message).to.include('past its expiry');
      await lab.create(
        'from-hub',
        { expiresAt: PAST, sleep: true },
        { labels: { 'kerf.getkerf.dev/managed-by': 'hub' } },
      );
      await lab.until('from-hub', 'Sleeping');
    });
  });

  // Namespaces take seconds to go, so these begin together.
  describe('in full', () => {
    const held = inHomeOf('held', 'kept-by-a-finalizer');
    let firstClaim;

    before(async () => {
      await Promise.all(
        ['plain', 'reused', 'held', 'hasty', 'evicted', 'orphaned', 'brief'].map((name) => lab.ready(name)),
      );
      firstClaim = await lab.client.get(CLAIMS, inHomeOf('reused', 'data-reused-0'));
      await lab.client.create(CONFIG_MAPS, { metadata: inHomeOf('reused', 'old-data') });
      await lab.client.create(CONFIG_MAPS, { metadata: { ...held, finalizers: ['example.com/hold'] } });

      await lab.stopAgents();
      for (const name of ['hasty', 'evicted']) await lab.client.delete(NAMESPACES, { name: homeOf(name) });
      for (const name of ['plain', 'reused', 'held', 'hasty']) await lab.delete(name);
      await lab.cluster.kubectl(['delete', 'tenant', 'orphaned', '--cascade=orphan', '--wait=false']);
      await lab.edit('precious', { deletionProtection: false });
      await lab.edit('brief', { expiresAt: new Date(Date.now() + 3000).toISOString() });
      await lab.useAgent({ interval: '1h' });
    });

    it('waits for the namespace, and says what keeps that', async () => {
      const waiting = await lab.until('held', 'Deleting', /Waiting for the namespace .* example.com\/hold/);
      expect(waiting.status.conditions[0]).to.include({ status: 'False', reason: 'Deleting' });
      await lab.patch(CONFIG_MAPS, held, { metadata: { finalizers: null } });
    });

    it('leaves nothing behind', async () => {
      await lab.untilGone('plain');
      expect(await lab.leftovers('plain')).to.deep.equal([]);
      expect(lab.runsFor('plain').map((line) => line.split(' ')[0])).to.deep.equal(['upgrade', 'uninstall']);
    });

    it("sweeps the cluster's roles when the namespace went first", async () => {
      await lab.untilGone('hasty');
      expect(await lab.leftovers('hasty')).to.deep.equal([]);
    });

    it('lets a new tenant of the same name start empty', async () => {
      await lab.untilGone('reused');
      await lab.ready('reused');
      expect((await lab.client.get(CLAIMS, firstClaim.metadata)).metadata.uid).to.not.equal(firstClaim.metadata.uid);
      expect(await lab.client.get(CONFIG_MAPS, inHomeOf('reused', 'old-data'))).to.equal(undefined);
    });

    it('comes at the expiry, and to an expired tenant once its protection is lifted', async () => {
      for (const name of ['brief', 'precious']) {
        await lab.untilGone(name);
        expect(await lab.leftovers(name)).to.deep.equal([]);
      }
    });

    it('does not come to a tenant whose namespace was deleted: it starts again', async () => {
      await eventually(() => lab.runsFor('evicted').length === 2);
      await lab.until('evicted', 'Ready');
    });

    it('spares the namespace and the release with --cascade=orphan', async () => {
      await lab.untilGone('orphaned');
      expect(await lab.leftovers('orphaned')).to.have.length(3);
      expect(await lab.client.get(SECRETS, inHomeOf('orphaned', 'sh.helm.release.v1.orphaned.v1'))).to.include({
        kind: 'Secret',
      });
    });
  });

  describe('when Allot is uninstalled', () => {
    it('does not come', async () => {
      const before = await lab.get('first');
      await lab.stopAgents();
      const input = readdirSync(MANIFESTS)
        .flatMap((file) => parseAllDocuments(readFileSync(join(MANIFESTS, file), 'utf8')))
        .filter((document) => document.get('kind') !== 'Namespace')
        .map((document) => JSON.stringify(document))
        .join('');
      await lab.cluster.kubectl(['delete', '-f', '-'], { input });
      await lab.install();
      expect(await lab.client.get(TENANTS, before.metadata)).to.deep.equal(before);
      expect(await lab.leftovers('first', 'contested')).to.have.length(3);
      expect((await lab.client.get(NAMESPACES, { name: 'contested' })).status.phase).to.equal('Active');
    });
  });
});
