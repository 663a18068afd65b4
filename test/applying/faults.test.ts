// Whatever fails, no event is lost and nothing is applied twice.
import { expect } from 'chai';
import { CONFIG_MAPS, EVENTS } from '../../adapters/kubernetes/resources.ts';
import { ok } from '../support/api.ts';
import { startClusterProxy } from '../support/cluster-proxy.ts';
import { ADVISED, DECLARED } from './manifests.ts';
import { scenarios } from './scenario.ts';

const IMPATIENT = { guardrails: { cooldown: '0s' } };
const generationsOf = async (app) => (await app.pods()).map(({ metadata }) => metadata.generation);

async function expectAppliedOnce(app) {
  await app.inPhase('Applied');
  const { id } = await app.event('applied', 'RecommendationApplied');
  expect(await app.podSizes()).to.deep.equal([ADVISED, ADVISED, ADVISED]);
  expect(await generationsOf(app)).to.deep.equal([2, 2, 2]);
  const mirrored = await app.lab.cluster.client.list(EVENTS, {
    namespace: app.namespace,
    fieldSelector: 'reason=RecommendationApplied,involvedObject.name=app',
  });
  expect(mirrored.map(({ metadata }) => metadata.name)).to.deep.equal([`app.${id}`]);
}

scenarios('Applying: faults', { serial: true }, (scenario) => {
  scenario(
    'a standby finishes the change of a leader that was killed, and its successor rolls it back',
    { replicas: 3 },
    async (app) => {
      const { lab } = app;
      const leader = await lab.useAgent({ 'canary-wait': '1h', 'lease-duration': '3s' });
      const standby = await lab.addAgent({ 'lease-duration': '3s' });
      await app.reach(IMPATIENT, 'Applying', 'Canary');
      expect(standby.stderr).to.include('standing by').and.not.to.include('"leading"');
      await leader.stop('SIGKILL');
      await expectAppliedOnce(app);

      await standby.stop('SIGKILL');
      await app.node.crash((await app.pods())[1], 'app', { times: 3 });
      await lab.addAgent();
      await app.podsHave(DECLARED);
      await app.event('rolled_back', 'Restarts');
    },
  );

  scenario('the API server restarts in mid-change', { replicas: 3 }, async (app) => {
    const agent = await app.lab.useAgent();
    app.node.behave(app.namespace, () => ({ resize: 'InProgress' }));
    await app.reach(IMPATIENT, 'Applying');
    await app.until(async () => (await generationsOf(app)).includes(2));
    await app.lab.cluster.restartApiServer(() => agent.said('no longer leading'));
    app.node.behave(app.namespace, () => ({}));
    await expectAppliedOnce(app);
  });

  scenario(
    'events outlast the hub, the agent and the workload together',
    [{ replicas: 3 }, { name: 'brief' }],
    async (app, brief) => {
      const { lab, namespace } = app;
      const agent = await lab.useAgent();
      await Promise.all(
        [app, brief].map((one) =>
          one.reach({ cpu: { mode: 'audit' }, memory: { mode: 'audit' } }, 'Pending', 'ModeAudit'),
        ),
      );
      await lab.hub.stop();
      let unsent;
      try {
        await app.policy(IMPATIENT);
        await app.inPhase('Applied');
        unsent = (await brief.inPhase('Applied')).outbox.find(({ type }) => type === 'applied');
        await lab.cluster.kubectl(['delete', 'deployment/brief', '-n', namespace]);
        await brief.until(async () => !(await brief.record()));
        await agent.stop('SIGKILL');
      } finally {
        await lab.startHub();
      }

      await lab.addAgent();
      await expectAppliedOnce(app);
      expect((await brief.event('applied', 'RecommendationApplied')).id).to.equal(unsent.id);
      await app.until(
        async () =>
          !(await lab.cluster.client.get(CONFIG_MAPS, { namespace: 'allot', name: 'allot-agent-events' })).data,
      );
      expect((await app.record()).metadata).not.to.have.property('finalizers');
    },
  );

  scenario('reports a refusal once, and goes on when the right is granted', {}, async (app) => {
    const { cluster, hub } = app.lab;
    const role = JSON.parse(await cluster.kubectl(['get', 'clusterrole/allot-agent', '-o', 'json']));
    const setRules = (rules) =>
      cluster.kubectl(['patch', 'clusterrole/allot-agent', '--type=merge', '--patch', JSON.stringify({ rules })]);
    await setRules(
      role.rules.map((rule) => ({
        ...rule,
        resources: rule.resources.map((name) => (name === 'pods/resize' ? 'pods/none' : name)),
      })),
    );
    try {
      const agent = await app.lab.useAgent();
      await app.reach({}, 'Applying', 'ResizeError');
      await agent.said('"check":"rbac.resize"');
      expect((await app.event('failed', 'ResizeError')).details.error).to.include(
        'cannot patch resource "pods/resize"',
      );
      await app.until(async () => {
        const { checks } = await ok(hub.api.getClusterReadiness({ path: { cluster: app.lab.name } }));
        return checks.find(({ id }) => id === 'rbac.resize').status === 'fail';
      });
    } finally {
      await setRules(role.rules);
    }
    await app.inPhase('Applied');
    await app.event('failed', 'ResizeError');
  });

  const idle = [
    {},
    { name: 'rolled', annotations: { 'kerf.getkerf.dev/strategy': 'rollout' } },
    { name: 'advised', annotations: { 'kerf.getkerf.dev/mode': 'audit' } },
  ];
  scenario(
    'a restarted agent that finds nothing to do writes nothing but its Lease',
    idle,
    async (app, rolled, advised) => {
      const { lab } = app;
      await lab.useAgent();
      await Promise.all([
        app.reach({}, 'Applied'),
        rolled.reach({}, 'Applied'),
        advised.reach({}, 'Pending', 'ModeAudit'),
      ]);
      for (const one of [app, rolled, advised]) await one.events();
      await app.until(
        async () =>
          (await app.record()).status.watch.until &&
          (await rolled.record()).status.watch.until &&
          !(await app.record()).metadata.finalizers &&
          !(await rolled.record()).metadata.finalizers,
      );

      const proxy = await startClusterProxy(lab.cluster);
      await lab.useAgent({ kubeconfig: proxy.kubeconfig, namespace: 'allot' });
      const isRenewal = (write) => JSON.stringify(write).includes('/leases');
      await app.until(() => proxy.writes().filter(isRenewal).length >= 5);
      expect(
        proxy
          .writes()
          .filter((write) => !isRenewal(write) && !JSON.stringify(write).includes('selfsubjectaccessreviews')),
      ).to.deep.equal([]);
    },
  );
});
