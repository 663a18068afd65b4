import { expect } from 'chai';
import { GATEWAYS } from '../../../modules/tenants/adapters/custom-resources.ts';
import { listRecords } from '../../../modules/tenants/adapters/helm/records.ts';
import { resource, SECRETS } from '../../../platform/adapters/kubernetes/resources.ts';
import { eventually } from '../../support/programs.ts';
import { CERTIFICATES, exposureFlags, installGateway, ROUTES } from './gateways.ts';
import { inHomeOf, overriding, useLab } from './suite.ts';

const LEASES = resource('coordination.k8s.io/v1', 'Lease', 'leases');

describe('an agent that is killed', () => {
  const lab = useLab();
  const name = 'survivor';
  const namespace = 'survivors-gateways';
  const statuses = async () =>
    (await listRecords(lab.client, inHomeOf(name))).map(({ metadata }) => metadata.labels.status);
  let proxy, flags;

  before(async () => {
    await installGateway(lab, namespace);
    proxy = await lab.proxy();
    flags = { ...exposureFlags(namespace), kubeconfig: proxy.kubeconfig, 'tenant-stuck-after': '0s' };
  });

  /** Kills the agent and its Helm, as the end of a container does, before a write that `isStep` picks. False if `isDone` comes first. */
  async function runUntilKilled(isStep, isDone = () => false) {
    await lab.client.delete(LEASES, { namespace: 'allot', name: 'allot-agent-tenants' });
    const agent = lab.spawnAgent(flags, { detached: true });
    let isKilled = false;
    proxy.fault = ({ request: { method, headers }, url: { pathname }, response }) => {
      if (method === 'GET' || /\/leases|accessreviews/.test(pathname)) return false;
      const step = `${method} ${pathname.split('/').slice(-2).join('/')}`;
      if (!isKilled) {
        if (!isStep(step, /^helm/i.test(headers['user-agent'] ?? ''))) return false;
        isKilled = true;
        process.kill(-agent.pid, 'SIGKILL');
      }
      response.destroy();
      return true;
    };
    await eventually(
      async () => isKilled || (await isDone()),
      () => agent.stderr,
    );
    await (isKilled ? agent.exited : lab.stopAgents());
    proxy.fault = undefined;
    return isKilled;
  }

  /** Once before each kind of write, which the next agent may then make. Of Helm's, before those in its middle and at its end. */
  async function killAtEachStep(isDone) {
    const steps = new Set();
    const isNew = (step, isHelms) => {
      if (steps.has(step) || (isHelms && !/clusterrolebindings|sh\.helm\.release/.test(step))) return false;
      return steps.add(step);
    };
    while (await runUntilKilled(isNew, isDone));
    return [...steps].map((step) => step.replace(/ (?:[\w-]*-tenant-survivor|survivors-gateways|v1)\//, ' '));
  }

  it('at each step of provisioning still gets the tenant Ready', async () => {
    await lab.create(name, { resources: { cpu: '4' } });
    const steps = await killAtEachStep(async () => (await lab.get(name)).status?.phase === 'Ready');
    expect(steps).to.include.ordered.members([
      'PATCH tenants/survivor',
      'PATCH survivor/status',
      'POST namespaces',
      'POST limitranges',
      'POST resourcequotas',
      'POST networkpolicies',
      'POST referencegrants',
      'POST tlsroutes',
      'POST certificates',
      'PATCH gateways/apps',
      'POST clusterrolebindings',
      'DELETE secrets/sh.helm.release.v1.survivor.v1',
      'PUT secrets/sh.helm.release.v1.survivor.v1',
    ]);
    expect(await statuses()).to.deep.equal(['deployed']);
  });

  it('in an upgrade leaves it pending, which the next one waits out and then replaces', async () => {
    await lab.edit(name, overriding({ telemetry: { enabled: false } }));
    await runUntilKilled((step, isHelms) => isHelms && step.endsWith(`statefulsets/${name}`));
    expect(await statuses()).to.deep.equal(['deployed', 'pending-upgrade']);

    await lab.client.delete(LEASES, { namespace: 'allot', name: 'allot-agent-tenants' });
    await lab.useAgent({ ...flags, 'tenant-stuck-after': '1h' });
    await lab.until(name, 'Provisioning', /release is pending-upgrade/);
    await lab.useAgent(flags);
    await lab.until(name, 'Ready');
    expect(await statuses()).to.deep.equal(['superseded', 'deployed']);
    expect((await lab.values(name)).telemetry).to.deep.equal({ enabled: false });
    await lab.stopAgents();
  });

  it('at each step of teardown still leaves nothing behind', async () => {
    await lab.client.create(SECRETS, { metadata: { namespace, name: `${name}-apps-tls` } });
    await lab.delete(name);
    const steps = await killAtEachStep(async () => !(await lab.get(name)));
    expect(steps).to.include('DELETE clusterrolebindings/vc-survivor-v-kubespaces-tenant-survivor');
    expect(steps.slice(-7)).to.deep.equal([
      'DELETE tlsroutes/tenant-api-survivor',
      'PATCH gateways/apps',
      'PATCH secrets/survivor-apps-tls',
      'DELETE certificates/survivor-apps-tls',
      'DELETE secrets/survivor-apps-tls',
      'DELETE namespaces/kubespaces-tenant-survivor',
      'PATCH tenants/survivor',
    ]);
    expect(await lab.leftovers(name)).to.deep.equal([]);
    for (const kind of [ROUTES, CERTIFICATES, SECRETS])
      expect(await lab.client.list(kind, { namespace })).to.deep.equal([]);
    expect((await lab.client.get(GATEWAYS, { namespace, name: 'apps' })).spec.listeners).to.have.length(1);
  });
});
