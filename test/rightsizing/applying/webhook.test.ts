import { expect } from 'chai';
import { PODS } from '../../../platform/adapters/kubernetes/resources.ts';
import { ok } from '../../support/api.ts';
import { ADVISED, DECLARED } from './manifests.ts';
import { scenarios } from './scenario.ts';
import { serveWebhook } from './webhook.ts';

const INJECTED = 'kerf.getkerf.dev/injected-resources';

async function flags({ cluster }) {
  const own = await serveWebhook(cluster);
  health = `http://${own['health-listen']}`;
  return own;
}
let health;

/** What admission would make of one more pod of the workload. */
async function admitted(app, change = (pod) => pod) {
  const [{ metadata }] = await app.pods();
  const { spec } = (await app.object()).spec.template;
  const pod = {
    metadata: { namespace: app.namespace, generateName: 'probe-', ownerReferences: metadata.ownerReferences },
    spec,
  };
  return app.lab.cluster.client.create(PODS, change(pod), { dryRun: true });
}

scenarios('Applying: the admission webhook', { flags }, (scenario) => {
  const limited = { resources: { ...DECLARED, limits: { cpu: '1', memory: '200Mi', 'ephemeral-storage': '1Gi' } } };
  scenario(
    'starts new pods at the applied size, without the limit that running ones cannot lose',
    { containers: [limited] },
    async (app) => {
      await app.reach({ cpu: { limits: 'remove' } }, 'Applied');
      await app.until(async () => (await admitted(app)).metadata.annotations);
      await app.lab.cluster.kubectl(['scale', 'deployment/app', '--replicas=3', '-n', app.namespace]);
      const added = await app.until(async () =>
        (await app.pods()).find(({ metadata }) => metadata.annotations?.[INJECTED]),
      );
      const storage = { 'ephemeral-storage': '1Gi' };
      expect(added.spec.containers[0].resources).to.deep.equal({
        requests: { ...ADVISED.requests, ...storage },
        limits: { ...ADVISED.limits, ...storage },
      });
      expect(added.metadata.generation).to.equal(1);
      expect(JSON.parse(added.metadata.annotations[INJECTED])).to.deep.equal([{ name: 'app', ...ADVISED }]);
    },
  );

  scenario(
    'leaves a pod alone that opts out, has no owner, asks for other values or would be refused',
    {},
    async (app) => {
      const resourcesOf = async (change) => (await admitted(app, change)).spec.containers[0].resources;
      await app.reach({}, 'Applied');
      await app.until(async () => (await admitted(app)).metadata.annotations);
      const withMetadata = (metadata) => (pod) => ({ ...pod, metadata: { ...pod.metadata, ...metadata } });
      expect(await resourcesOf(withMetadata({ labels: { 'kerf.getkerf.dev/skip-webhook': 'true' } }))).to.deep.equal(
        DECLARED,
      );
      expect(await resourcesOf(withMetadata({ ownerReferences: [] }))).to.deep.equal(DECLARED);

      const edited = {
        name: 'app',
        image: 'none',
        resources: { ...DECLARED, requests: { cpu: '3', memory: '200Mi' } },
      };
      expect(await resourcesOf((pod) => ({ ...pod, spec: { containers: [edited] } }))).to.deep.equal({
        ...ADVISED,
        requests: { cpu: '3', memory: '116Mi' },
      });

      const limits = [{ type: 'Container', min: { cpu: '150m' } }];
      await app.apply({ apiVersion: 'v1', kind: 'LimitRange', metadata: { name: 'least' }, spec: { limits } });
      await app.until(async () => (await resourcesOf()).requests.cpu === '200m');
    },
  );

  scenario('hands out nothing that has yet to prove itself', {}, async (app) => {
    app.node.behave(app.namespace, () => ({ resize: 'InProgress' }));
    await app.reach({}, 'Applying');
    expect((await admitted(app)).spec.containers[0].resources).to.deep.equal(DECLARED);
    app.node.behave(app.namespace, () => ({}));
    await app.until(async () => (await admitted(app)).metadata.annotations);
  });

  scenario('serves its health and metrics', {}, async (app) => {
    expect((await fetch(`${health}/readyz`)).status).to.equal(200);
    await app.until(async () =>
      /^allot_agent_part_leader{part="rightsizing"} 1$[^]*^allot_agent_part_hub_reachable{part="rightsizing"} 1$/m.test(
        await (await fetch(`${health}/metrics`)).text(),
      ),
    );
  });
});

scenarios('Applying: the start-up boost', { serial: true }, (scenario) => {
  scenario('boosts a new pod, and takes that back after a restart and without the policy', {}, async (app) => {
    const BOOST = 'kerf.getkerf.dev/startup-boost';
    const { lab, namespace } = app;
    const marked = async () => (await app.pods()).find(({ metadata }) => metadata.annotations?.[BOOST]);
    const agentFlags = await flags(lab);
    await lab.useAgent(agentFlags);
    await app.reach({ cpu: { startupBoost: '3' } }, 'Applied');
    await app.until(async () => (await admitted(app)).spec.containers[0].resources.requests.cpu === '345m');

    app.node.behave(namespace, ({ metadata }) => ({ ready: !metadata.annotations?.[BOOST] }));
    await lab.cluster.kubectl(['scale', 'deployment/app', '--replicas=3', '-n', namespace]);
    expect((await app.until(marked)).spec.containers[0].resources.requests).to.deep.equal({
      ...ADVISED.requests,
      cpu: '345m',
    });
    await app.until(async () => {
      const { status } = await ok(lab.hub.api.getWorkload({ path: { id: app.id } }));
      return status?.unboosted?.[0].requests.cpu === '115m';
    });
    expect((await app.record()).status).not.to.have.property('setbacks');

    await lab.stopAgents();
    await app.policy({ cpu: { mode: 'audit' } });
    app.node.behave(namespace, () => ({}));
    const { metadata } = await marked();
    await lab.useAgent(agentFlags);
    await app.until(async () => !(await marked()));
    await app.podsHave(ADVISED);
    expect((await app.pods()).map((pod) => pod.metadata.uid)).to.include(metadata.uid);
  });
});
