import { isDeepStrictEqual } from 'node:util';
import { expect } from 'chai';
import { PODS } from '../../../platform/adapters/kubernetes/resources.ts';
import { ok } from '../../support/api.ts';
import { distinct, Gi, HOUR, Mi, node, pod, recentStep } from '../../support/exporters.ts';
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

scenarios('Applying: a DaemonSet by node group', { serial: true }, (scenario) => {
  const NODES = { small: { cores: 8, used: 0.1 }, large: { cores: 64, used: 1 } };
  const life = { from: recentStep() - 2 * HOUR, to: recentStep() + 240 };
  const daemon = {
    kind: 'DaemonSet',
    podSpec: { nodeSelector: { pool: 'sized' }, tolerations: [{ key: 'sized', operator: 'Exists' }] },
    seriesIn: (namespace) =>
      distinct(
        Object.entries(NODES).map(([name, { cores, used }]) => [
          node({ name, cpu: cores, memory: 256 * Gi, ...life }),
          pod({
            ...{ namespace, name: `app-${name}`, owner: 'DaemonSet/app', node: name, ...life },
            containers: [{ name: 'app', cpu: used, memory: 100 * Mi, requests: { cpu: 0.2 } }],
          }),
        ]),
      ),
  };

  scenario('gives running and new pods the values of their group, and undoes that', daemon, async (app) => {
    const { lab } = app;
    const add = (name, cores) =>
      app.node.add(name, {
        labels: { pool: 'sized' },
        taints: [{ key: 'sized', effect: 'NoSchedule' }],
        allocatable: { cpu: `${cores}`, memory: '256Gi' },
      });
    const podsHave = (expected) =>
      app.until(async () => {
        const pods = (await app.pods()).map(({ spec }) => [spec.nodeName, spec.containers[0].resources.requests.cpu]);
        return isDeepStrictEqual(Object.fromEntries(pods), expected);
      });
    try {
      await Promise.all([add('small', 8), add('large', 64), lab.useAgent(await flags(lab))]);
      await app.reach({ memory: { mode: 'audit' } }, 'Applied');
      await podsHave({ small: '115m', large: '1150m' });
      await app.inPhase('Applied');
      expect(await app.templateSize()).to.deep.equal(DECLARED);
      expect((await app.events('applied')).map(({ details }) => details)).to.have.deep.members([
        { nodeGroup: '8cpu-256Gi', podShare: '0.5' },
        { nodeGroup: '64cpu-256Gi', podShare: '0.5' },
      ]);

      await Promise.all([add('another', 63), add('unknown', 16)]);
      await podsHave({ small: '115m', large: '1150m', another: '1150m', unknown: '200m' });
      const added = (await app.pods()).find(({ spec }) => spec.nodeName === 'another');
      expect(added.metadata.annotations).to.have.property(INJECTED);

      expect((await app.undo('daemonset/app')).stdout).to.include('Done.');
      await podsHave({ small: '200m', large: '200m', another: '200m', unknown: '200m' });
      await app.inPhase('RolledBack', 'Undone');
    } finally {
      await Promise.allSettled(['small', 'large', 'another', 'unknown'].map((name) => app.node.remove(name)));
    }
  });
});
