import { expect } from 'chai';
import { PODS } from '../../../platform/adapters/kubernetes/resources.ts';
import { isReady, isRunning } from '../../../platform/domain/kubernetes/pods.ts';
import { DAY } from '../../../platform/domain/time.ts';
import { ok, rerun } from '../../support/api.ts';
import { counter, Mi } from '../../support/exporters.ts';
import { remoteWrite } from '../../support/remote-write.ts';
import { ADVISED, DECLARED } from './manifests.ts';
import { scenarios } from './scenario.ts';

const ROLLOUT = { apply: { strategy: 'rollout' } };
const CPU_ONLY = { requests: { cpu: '115m', memory: '200Mi' }, limits: { memory: '200Mi' } };
const BRIEF_WATCH = { guardrails: { rollback: { watchDuration: '1s' } } };
const FULL = { key: 'full', effect: 'NoSchedule' };
const READY_TIMEOUT = 600;
const isResized = (pod) => pod.spec.containers[0].resources.requests.cpu !== '200m';
const crash = async (app, options) => app.node.crash((await app.pods()).find(isResized), 'app', options);

/** Starts a change, waits for a resized pod that `isStuck`, and moves the agent's deadline to two seconds from then. */
async function stall(app, policy, isStuck) {
  await app.reach(policy, 'Applying');
  await app.until(async () => (await app.pods()).filter(isResized).some(isStuck));
  await app.until(async () => (await app.record()).status.progress.advancedAt);
  await app.backdate('progress/advancedAt', READY_TIMEOUT - 2);
}

const untilHealthy = (app) =>
  app.until(async () => (await app.record()).status.conditions.some(({ reason }) => reason === 'Healthy'));

/** Throttling counts from two minutes after a change, so the record is made to say that it is `age` seconds old. */
async function throttleAfterChange(app, age) {
  await app.reach(BRIEF_WATCH, 'Applied');
  const now = Math.floor(Date.now() / 1000);
  const labels = { namespace: app.namespace, pod: 'app-0', container: 'app' };
  const life = { from: now - 400, to: now, every: 10 };
  await remoteWrite(app.lab.store.url, [
    counter('container_cpu_cfs_periods_total', labels, life, 10),
    counter('container_cpu_cfs_throttled_periods_total', labels, life, 5),
  ]);
  await untilHealthy(app);
  await app.backdate('changes/0/startedAt', age);
}

scenarios(
  'Applying: health watch and rollback',
  { flags: () => ({ 'ready-timeout': `${READY_TIMEOUT}s` }) },
  (scenario) => {
    for (const strategy of ['in-place', 'rollout']) {
      scenario(
        `restores memory after an OOM kill, and does not try those values again (${strategy})`,
        {},
        async (app) => {
          const policy = { apply: { strategy }, guardrails: { cooldown: '0s' } };
          await app.reach(policy, 'Applied');
          await crash(app, { reason: 'OOMKilled' });
          await app.inPhase('RolledBack', 'OOMKills');
          await app.podsHave(CPU_ONLY);
          expect(await app.templateSize()).to.deep.equal(strategy === 'rollout' ? CPU_ONLY : DECLARED);
          const memory = (amount) => ({ requests: { memory: amount }, limits: { memory: amount } });
          expect(await app.event('rolled_back', 'OOMKills')).to.deep.include({
            resources: ['memory'],
            containers: [{ name: 'app', from: memory('116Mi'), to: memory('200Mi') }],
            details: { oomKills: '1', watchDuration: '30m0s' },
          });

          await rerun(app.lab.hub.api, app.lab.name);
          await app.event('blocked', 'PreviouslyRolledBack');
          expect(await app.podSizes()).to.deep.equal([CPU_ONLY, CPU_ONLY]);
        },
      );
    }

    scenario('restores everything after three restarts, also during a freeze', {}, async (app) => {
      await app.deploy();
      await app.node.crash((await app.pods())[0], 'app', { reason: 'OOMKilled', times: 5 });
      await app.policy();
      await app.inPhase('Applied');
      await app.policy({ apply: { freezeWindows: [{ schedule: '@hourly', duration: '2h' }] } });
      await crash(app, { times: 2 });
      await app.until(async () => (await app.inPhase('Applied', 'FreezeWindow')).watch.restarts === 2);

      await crash(app);
      await app.inPhase('RolledBack', 'Restarts');
      await app.podsHave(DECLARED);
    });

    for (const [when, age] of [
      ['soon after the change', 180],
      ['a week after the change', 7 * DAY],
    ]) {
      const workload = { kind: 'StatefulSet', replicas: 1 };
      scenario(`restores the CPU when the hub's store shows throttling ${when}`, workload, async (app) => {
        await throttleAfterChange(app, age);
        expect((await app.event('rolled_back', 'Throttling')).details).to.include({ throttlingRatio: '0.5' });
        await app.podsHave({ ...ADVISED, requests: { cpu: '200m', memory: '116Mi' } });
      });
    }

    scenario('stops counting restarts after the watch duration', {}, async (app) => {
      await app.reach(BRIEF_WATCH, 'Applied');
      await untilHealthy(app);
      await crash(app, { times: 3 });
      await app.until(async () => (await app.record()).status.exits);
      expect((await app.record()).status.phase).to.equal('Applied');
      expect(await app.events('rolled_back')).to.deep.equal([]);
    });

    const memoryOf = (memory) => ({ requests: { cpu: '115m', memory }, limits: { memory } });
    const halved = { containers: [{ resources: memoryOf('1Gi') }] };
    for (const strategy of ['in-place', 'rollout']) {
      scenario(`restores memory after an OOM kill that follows the watch (${strategy})`, halved, async (app) => {
        await app.reach({ ...BRIEF_WATCH, apply: { strategy } }, 'Applied', 'Cooldown');
        await app.podsHave(memoryOf('512Mi'));
        await untilHealthy(app);
        await crash(app, { reason: 'OOMKilled' });
        await app.podsHave(memoryOf('1Gi'));
        expect(await app.templateSize()).to.deep.equal(memoryOf('1Gi'));
        await app.event('rolled_back', 'OOMKills');
      });
    }

    scenario(
      'does not answer an OOM kill by taking back memory that it raised',
      { containers: [{ usage: { memory: 400 * Mi } }] },
      async (app) => {
        await app.reach({}, 'Applied');
        await crash(app, { reason: 'OOMKilled', times: 4 });
        const { watch, phase } = await app.until(async () => {
          const { status } = await app.record();
          return status.watch.seen.length > 0 && status;
        });
        expect({ ...watch, phase }).to.include({ oomKills: 0, restarts: 0, phase: 'Applied' });
      },
    );

    scenario(
      'lifts a limit that it added, since a running pod cannot lose one',
      { containers: [{ resources: { requests: DECLARED.requests } }] },
      async (app) => {
        await app.reach({}, 'Applied');
        await app.podsHave(ADVISED);
        await crash(app, { reason: 'OOMKilled' });
        await app.podsHave({ requests: CPU_ONLY.requests, limits: { memory: '4000Gi' } });

        const { status } = await app.until(async () => {
          const detail = await ok(app.lab.hub.api.getWorkload({ path: { id: app.id } }));
          return detail.status.liftedLimits && detail;
        });
        expect(status.liftedLimits).to.deep.equal([{ container: 'app', resource: 'memory' }]);
        expect(JSON.stringify([await app.templateSize(), (await app.record()).spec, status.live])).not.to.include(
          '4000Gi',
        );
      },
    );

    for (const [kind, strategy] of [
      ['Deployment', 'rollout'],
      ['StatefulSet', 'rollout'],
      ['Deployment', 'in-place'],
    ]) {
      scenario(`rolls back pods that never become ready (${kind}, ${strategy})`, { kind }, async (app) => {
        app.node.behave(app.namespace, (pod) => ({ ready: !isResized(pod) }));
        await stall(app, { apply: { strategy } }, (pod) => isRunning(pod) && !isReady(pod));
        await app.inPhase('RolledBack', 'PodsUnready');
        await app.podsHave(DECLARED);
        await app.until(async () => !(await app.record()).status.restore);
        expect(await app.templateSize()).to.deep.equal(DECLARED);
        await app.until(async () =>
          (await app.object()).metadata.managedFields.every(({ manager }) => manager !== 'kerf'),
        );
        expect(await app.events('applied')).to.deep.equal([]);
        expect((await app.event('rolled_back', 'PodsUnready')).details).to.deep.equal({ completed: 'false' });
      });
    }

    scenario(
      'rolls back a rollout whose pods find no room on a node',
      { containers: [{ usage: { cpu: 20 } }], podSpec: { nodeSelector: { pool: 'full' }, tolerations: [FULL] } },
      async (app) => {
        await app.node.add('full', { labels: { pool: 'full' }, taints: [FULL], allocatable: { cpu: '8' } });
        await stall(app, ROLLOUT, (pod) => !isRunning(pod));
        await app.inPhase('RolledBack', 'PodsPending');
        await app.podsHave(DECLARED);
      },
    );

    scenario('rolls back a resize that the node never finishes', {}, async (app) => {
      app.node.behave(app.namespace, () => ({ resize: 'InProgress' }));
      await stall(app, {}, isReady);
      await app.inPhase('RolledBack', 'ResizeStalled');
      await app.podsHave(DECLARED);
    });

    scenario('replaces a failing pod whose node has no room for the earlier size', {}, async (app) => {
      await app.reach({}, 'Applied');
      const [victim] = await app.pods();
      app.node.behave(app.namespace, ({ metadata }) =>
        metadata.uid === victim.metadata.uid ? { resize: 'Deferred', ready: false } : {},
      );
      await app.node.crash(victim, 'app', { reason: 'OOMKilled' });
      await app.until(async () => !(await app.lab.cluster.client.get(PODS, victim.metadata)));
      await app.podsHave(CPU_ONLY);
    });

    const scaled = {
      hpa: 80,
      containers: [{ resources: { ...DECLARED, requests: { cpu: '1', memory: '200Mi' } }, usage: { cpu: 0.8 } }],
    };
    scenario("restores the HPA's target with the requests", scaled, async (app) => {
      await app.reach({ hpa: { coordinate: true } }, 'Applied');
      expect(await app.hpaTarget()).to.equal(87);
      await crash(app, { times: 3 });
      await app.podsHave(scaled.containers[0].resources);
      await app.until(async () => (await app.hpaTarget()) === 80);
    });

    scenario(
      "watches a CronJob's first run, however late that comes",
      { kind: 'CronJob', replicas: 1 },
      async (app) => {
        await app.reach({ ...ROLLOUT, guardrails: { rollback: { watchDuration: '1m' } } }, 'Applied');
        expect((await app.record()).status.watch).not.to.have.property('until');
        await app.lab.cluster.kubectl(['create', 'job', 'by-hand', '--from=cronjob/app', '-n', app.namespace]);
        await app.until(async () => (await app.pods())[0]?.status.containerStatuses);
        await crash(app, { reason: 'OOMKilled' });
        await app.until(async () => (await app.templateSize()).limits.memory === '200Mi');
      },
    );
  },
);

scenarios(
  'Applying: canary and budget',
  { flags: () => ({ 'canary-wait': '1h', 'max-concurrent-changes': 1 }) },
  (scenario) => {
    scenario(
      'watches one pod first, while other workloads wait their turn',
      [{ replicas: 3 }, { name: 'next', replicas: 1 }],
      async (app, next) => {
        await app.reach({}, 'Applying', 'Canary');
        expect(await app.podSizes()).to.deep.equal([ADVISED, DECLARED, DECLARED]);
        await next.deploy();
        await next.inPhase('Blocked', 'ChangeBudget');
        await next.expectUntouched();

        await crash(app, { reason: 'OOMKilled' });
        await app.inPhase('RolledBack', 'OOMKills');
        await app.podsHave(DECLARED);
        expect((await app.pods()).map(({ metadata }) => metadata.generation)).to.deep.equal([3, 1, 1]);
        await next.inPhase('Applied');
      },
    );
  },
);

scenarios('Applying: an agent with a store of its own', { serial: true }, (scenario) => {
  scenario(
    'answers for throttling and kills from while it was away',
    { kind: 'StatefulSet', replicas: 1 },
    async (app) => {
      const flags = { 'prometheus-url': app.lab.store.url };
      await app.lab.useAgent(flags);
      await throttleAfterChange(app, 0);
      await app.lab.stopAgents();
      await app.backdate('changes/0/startedAt', DAY);
      await crash(app, { reason: 'OOMKilled' });

      await app.lab.useAgent(flags);
      await app.podsHave(DECLARED);
      expect((await app.events('rolled_back')).map(({ reason }) => reason)).to.have.members(['OOMKills', 'Throttling']);
    },
  );
});
