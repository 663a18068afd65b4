// Whatever fails, no event is lost and nothing is applied twice.
import { expect } from 'chai';
import { POLICIES, RECORDS } from '../../../modules/rightsizing/adapters/custom-resources.ts';
import { CONFIG_MAPS, EVENTS } from '../../../platform/adapters/kubernetes/resources.ts';
import { ok } from '../../support/api.ts';
import { startClusterProxy } from '../../support/cluster-proxy.ts';
import { ADVISED, DECLARED } from './manifests.ts';
import { scenarios } from './scenario.ts';

const IMPATIENT = { guardrails: { cooldown: '0s' } };
/** Such an agent looks at the Lease often, and soon misses it. */
const SHORT_LEASE = { 'lease-duration': '6s' };
const SHELTER = { namespace: 'allot', name: 'allot-agent-events' };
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

/** The agent has nothing left to write: for these workloads, for their policy, or for those of earlier scenarios. */
async function untilIdle(apps) {
  const [{ lab, namespace, until }] = apps;
  const { client } = lab.cluster;
  const adviceFor = async ({ id }) => (await ok(lab.hub.api.getWorkload({ path: { id } }))).recommendation.id;
  const isSettled = ({ metadata, status }) =>
    metadata.namespace === namespace &&
    status.observedGeneration === metadata.generation &&
    (!status.watch || status.watch.until) &&
    !status.outbox &&
    !metadata.finalizers;

  // A report may set off a run of the recommender, whose result goes into every record.
  for (const { id } of apps)
    await until(async () => (await ok(lab.hub.api.getWorkload({ path: { id } }))).status.policy === namespace);
  await lab.hub.settled();
  for (const app of apps)
    await until(async () => (await app.record()).spec.source.recommendationID === (await adviceFor(app)));
  await until(async () => (await client.list(RECORDS)).every(isSettled));
  await until(async () => (await client.get(POLICIES, { name: namespace })).status.matchedWorkloads === apps.length);
  await until(async () => !(await client.get(CONFIG_MAPS, SHELTER))?.data);
}

scenarios('Applying: faults', { serial: true }, (scenario) => {
  scenario(
    'a standby finishes the change of a leader that was killed, and its successor rolls it back',
    { replicas: 3 },
    async (app) => {
      const { lab } = app;
      const leader = await lab.useAgent({ 'canary-wait': '1h' });
      const standby = await lab.addAgent(SHORT_LEASE);
      await app.reach(IMPATIENT, 'Applying', 'Canary');
      await standby.said('standing by');
      expect(standby.stderr).not.to.include('"leading"');
      await lab.killLeader(leader);
      await expectAppliedOnce(app);

      await lab.killLeader(standby);
      await app.node.crash((await app.pods())[1], 'app', { times: 3 });
      await lab.addAgent(SHORT_LEASE);
      await app.podsHave(DECLARED);
      await app.event('rolled_back', 'Restarts');
    },
  );

  scenario('the API server restarts in mid-change', { replicas: 3 }, async (app) => {
    const agent = await app.lab.useAgent(SHORT_LEASE);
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
        await lab.killLeader(agent);
      } finally {
        await lab.startHub();
      }

      await lab.addAgent(SHORT_LEASE);
      await expectAppliedOnce(app);
      expect((await brief.event('applied', 'RecommendationApplied')).id).to.equal(unsent.id);
      await app.until(async () => !(await lab.cluster.client.get(CONFIG_MAPS, SHELTER)).data);
      await app.until(async () => !(await app.record()).metadata.finalizers);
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
      await untilIdle([app, rolled, advised]);

      const proxy = await startClusterProxy(lab.cluster);
      await lab.useAgent({ kubeconfig: proxy.kubeconfig, namespace: 'allot', ...SHORT_LEASE });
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
