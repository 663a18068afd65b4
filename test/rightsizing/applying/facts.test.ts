// What only the agent can see reaches the recommender, and nothing that stands beside it does.
import { expect } from 'chai';
import { apiAt, expectProblem, ok } from '../../support/api.ts';
import { counter, Mi } from '../../support/exporters.ts';
import { remoteWrite } from '../../support/remote-write.ts';
import { scenarios } from './scenario.ts';

const SECRET = 'correct-horse';
const resources = { requests: { cpu: '115m', memory: '3Gi' }, limits: { memory: '3Gi' } };
const withEnv = (variables, more) => ({
  containers: [
    {
      resources,
      env: Object.entries(variables).map(([name, value]) => ({ name, value })),
      usage: { memory: 900 * Mi },
      ...more,
    },
  ],
});

/** The hub's view, once its recommendation was made with what the agent reports. */
function sizedWithTemplate(app, fact) {
  return app.until(async () => {
    const detail = await ok(app.lab.hub.api.getWorkload({ path: { id: app.id } }));
    return detail.recommendation.facts.templateRead && detail.recommendation.facts[fact] && detail;
  });
}

scenarios('Applying: facts from the cluster', {}, (scenario) => {
  for (const kind of ['Deployment', 'CronJob']) {
    const kafka = withEnv(
      { KAFKA_HEAP_OPTS: `-Dpassword=${SECRET} -Xmx2g -Dtoken=${SECRET}`, PASSWORD: SECRET },
      { args: [SECRET] },
    );
    scenario(`sizes a ${kind}'s JVM by its heap flag, and sends no secret along`, { kind, ...kafka }, async (app) => {
      await app.deploy();
      const detail = await sizedWithTemplate(app, 'jvm');
      expect(detail.status.jvm).to.deep.equal([{ name: 'app', detectedBy: ['env'], maxHeap: '2Gi' }]);
      const [{ explanation }] = detail.recommendation.containers;
      expect(explanation.memory.jvm).to.include({ heapSizing: 'fixed', source: 'agent', maxHeapBefore: '2Gi' });

      // The request covers the heap and a tenth more, however little of that is in use.
      await app.policy({
        apply: { strategy: 'rollout' },
        guardrails: { maxChangePercent: 100 },
        memory: { limitEqualsRequest: false },
      });
      await app.inPhase('Applied');
      expect(await app.templateSize()).to.deep.equal({ ...resources, requests: { cpu: '115m', memory: '2256Mi' } });
      const everything = [detail, await app.record(), await app.events(), app.lab.agents.map(({ stderr }) => stderr)];
      expect(JSON.stringify(everything)).not.to.include(SECRET);
    });
  }

  scenario('keeps the limit above GOMEMLIMIT', withEnv({ GOMEMLIMIT: '1800MiB' }), async (app) => {
    await app.deploy();
    const { status } = await sizedWithTemplate(app, 'memoryTargets');
    expect(status.memoryTargets).to.deep.equal([{ name: 'app', setting: 'GOMEMLIMIT', size: '1800Mi' }]);
    await app.policy();
    await app.podsHave({ requests: { cpu: '115m', memory: '2700Mi' }, limits: { memory: '2700Mi' } });
  });

  const unread = withEnv({}, { command: ['java'], envFrom: [{ secretRef: { name: SECRET } }] });
  scenario("reports an HPA, and that a JVM's flags may come from elsewhere", { ...unread, hpa: 70 }, async (app) => {
    await app.deploy();
    const detail = await app.until(async () => {
      const sized = await sizedWithTemplate(app, 'jvm');
      return sized.status.autoscaler && sized;
    });
    expect(detail.status.jvm).to.deep.equal([{ name: 'app', detectedBy: ['command'], unresolved: ['envFrom'] }]);
    expect(detail.status.autoscaler).to.deep.equal({
      name: 'app-hpa',
      metrics: [{ name: 'cpu', type: 'utilization', target: 70 }],
      minReplicas: 1,
      maxReplicas: 10,
    });
    expect(JSON.stringify(detail)).not.to.include(SECRET);
  });

  scenario(
    "lists throttled containers to the cluster's own agent, and takes a namespace as text",
    { unseen: true },
    async (app) => {
      const { hub, name: cluster, token } = app.lab;
      const list = (query, path = { cluster }) =>
        apiAt(hub.url, token).listThrottledContainers({ path, query: { seconds: 600, ...query } });
      const now = Math.floor(Date.now() / 1000);
      const life = { from: now - 700, to: now, every: 10 };
      const counters = (container, rate) => {
        const labels = { namespace: `${app.namespace}-busy`, pod: 'web', container };
        return [
          counter('container_cpu_cfs_periods_total', labels, life, 10),
          counter('container_cpu_cfs_throttled_periods_total', labels, life, rate),
        ];
      };
      await remoteWrite(app.lab.store.url, [...counters('app', 3), ...counters('calm', 0), ...counters('', 3)]);

      const { items } = await ok(list({ namespace: `${app.namespace}-busy` }));
      expect(items.map(({ pod, container }) => [pod, container])).to.deep.equal([['web', 'app']]);
      expect(items[0].throttled / items[0].periods).to.be.closeTo(0.3, 0.001);
      expect((await ok(list())).items.map(({ namespace }) => namespace)).to.include(`${app.namespace}-busy`);
      for (const namespace of ['.*', '"} or vector(1) #', 'a|.+\\'])
        expect((await ok(list({ namespace }))).items).to.deep.equal([]);
      await expectProblem(list({}, { cluster: 'another' }), 403, 'cluster_forbidden');
    },
  );
});
