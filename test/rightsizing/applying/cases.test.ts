// Faults that users of comparable tools have reported.
import { expect } from 'chai';
import { HORIZONTAL_AUTOSCALERS, QUOTAS } from '../../../platform/adapters/kubernetes/resources.ts';
import { rerun } from '../../support/api.ts';
import { Mi } from '../../support/exporters.ts';
import { startInjector } from './injector.ts';
import { ADVISED, DECLARED, hpaOf } from './manifests.ts';
import { scenarios } from './scenario.ts';

const ROLLOUT = { apply: { strategy: 'rollout' } };
const IMPATIENT = { cooldown: '0s', rollback: { watchDuration: '1s' } };

/** A new run of the recommender, which the agent has seen. */
async function runAgain(app) {
  const idOf = async () => (await app.record()).spec.source.recommendationID;
  const before = await idOf();
  await rerun(app.lab.hub.api, app.lab.name);
  await app.until(async () => (await idOf()) !== before);
}

const quotaOf = (cpu) => ({
  apiVersion: 'v1',
  kind: 'ResourceQuota',
  metadata: { name: 'team' },
  spec: { hard: { 'requests.cpu': cpu } },
});

function untilQuotaCounts(app, cpu) {
  return app.until(async () => {
    const { status } = await app.lab.cluster.client.get(QUOTAS, { namespace: app.namespace, name: 'team' });
    return status.used['requests.cpu'] === cpu;
  });
}

scenarios('Applying: known faults of other tools', {}, (scenario) => {
  const meshed = {
    containers: [{}, { name: 'logs', restartPolicy: 'Always' }, { name: 'istio-proxy', injected: true }],
  };
  for (const strategy of ['rollout', 'in-place']) {
    scenario(`sizes a native sidecar and leaves an injected proxy alone (${strategy})`, meshed, async (app) => {
      await startInjector(app, { name: 'istio-proxy', image: 'example.test/proxy:1', resources: DECLARED });
      await app.reach({ apply: { strategy }, guardrails: IMPATIENT }, 'Applied');
      expect(await app.podSizes('logs')).to.deep.equal([ADVISED, ADVISED]);
      expect(await app.podSizes('istio-proxy')).to.deep.equal([DECLARED, DECLARED]);
      const { metadata, spec } = await app.object();
      expect(spec.template.spec.containers.map(({ name }) => name)).to.deep.equal(['app']);
      expect(spec.template.spec.initContainers[0].resources).to.deep.equal(strategy === 'rollout' ? ADVISED : DECLARED);

      await runAgain(app);
      expect((await app.object()).metadata.generation).to.equal(metadata.generation);
      expect(await app.events('applied')).to.have.length(1);
    });

    const asksForOne = { resources: { requests: { cpu: '1' } }, usage: { cpu: 0.085 } };
    scenario(
      `stays within a LimitRange's ratio to its default limit (${strategy})`,
      { containers: [asksForOne] },
      async (app) => {
        const limits = [{ type: 'Container', default: { cpu: '2' }, maxLimitRequestRatio: { cpu: '4' } }];
        await app.apply({ apiVersion: 'v1', kind: 'LimitRange', metadata: { name: 'ratio' }, spec: { limits } });
        const policy = {
          apply: { strategy },
          memory: { mode: 'off' },
          guardrails: { ...IMPATIENT, maxChangePercent: 100 },
        };
        const { message } = await app.reach(policy, 'Applied', 'LimitRange');
        expect(message).to.equal('The LimitRange ratio holds app cpu at 500m (limit 2) instead of 100m (limit 2).');
        await app.podsHave({ requests: { cpu: '500m' }, limits: { cpu: '2' } });
        expect(await app.templateSize()).not.to.have.property('limits');

        await runAgain(app);
        expect(await app.events('applied')).to.have.length(1);
      },
    );
  }

  scenario(
    'refuses a rollout whose third pod the quota cannot hold',
    { containers: [{ usage: { cpu: 0.26 } }] },
    async (app) => {
      await app.deploy();
      // The quota comes second: while pods are being admitted, its count can be off in either direction.
      await app.apply(quotaOf('800m'));
      await untilQuotaCounts(app, '400m');
      const { message } = await app.reach({ ...ROLLOUT, memory: { mode: 'off' } }, 'Blocked', 'ResourceQuota');
      expect(message).to.include('500m more requests.cpu, with 1 more at once').and.to.include('team has 400m left');
      await app.expectUntouched();

      await app.apply(quotaOf('900m'));
      await app.inPhase('Applied');
      expect((await app.templateSize()).requests.cpu).to.equal('300m');
    },
  );

  const scaled = {
    hpa: 80,
    containers: [{ resources: { ...DECLARED, requests: { cpu: '1', memory: '200Mi' } }, usage: { cpu: 0.8 } }],
  };
  for (const [coordinate, cpu, target] of [
    [false, '1', 80],
    [true, '920m', 87],
  ]) {
    scenario(`does not spiral under an HPA (coordinate: ${coordinate})`, scaled, async (app) => {
      await app.reach({ hpa: { coordinate }, guardrails: IMPATIENT }, 'Applied', coordinate ? undefined : 'HPACoupled');
      for (let run = 0; run < 3; run++) await runAgain(app);
      await app.podsHave({ ...ADVISED, requests: { cpu, memory: '116Mi' } });
      expect(await app.hpaTarget()).to.equal(target);
      const { details = {} } = await app.event('applied', 'RecommendationApplied');
      expect(details).to.deep.equal(
        coordinate ? { hpa: 'app-hpa', hpaResource: 'cpu', hpaTargetFrom: '80', hpaTargetTo: '87' } : {},
      );
    });
  }

  scenario("lowers the CPU only as far as the HPA's target may follow", scaled, async (app) => {
    const policy = { hpa: { coordinate: true, targetBounds: { maxUtilization: 85 } }, memory: { mode: 'off' } };
    await app.reach(policy, 'Applied');
    expect([(await app.templateSize()).requests.cpu, await app.hpaTarget()]).to.deep.equal(['945m', 85]);
  });

  const beside = { ...scaled, containers: [...scaled.containers, { name: 'logs' }] };
  scenario('moves the target of an HPA that watches one container', beside, async (app) => {
    const { spec, ...hpa } = hpaOf(app.namespace, { name: 'app' });
    const target = { type: 'Utilization', averageUtilization: 80 };
    const metrics = [{ type: 'ContainerResource', containerResource: { name: 'cpu', container: 'app', target } }];
    await app.deploy();
    await app.apply({ ...hpa, spec: { ...spec, metrics } });
    await app.policy({ hpa: { coordinate: true } });
    await app.inPhase('Applied');
    const [{ containerResource }] = (await app.lab.cluster.client.get(HORIZONTAL_AUTOSCALERS, hpa.metadata)).spec
      .metrics;
    expect([(await app.templateSize()).requests.cpu, containerResource.target.averageUtilization]).to.deep.equal([
      '920m',
      87,
    ]);
  });

  const hungry = { containers: [{ usage: { cpu: 1.005 } }] };
  scenario(
    'gives the room in a quota to one of two workloads, and to the other when it grows',
    [hungry, { ...hungry, name: 'other' }],
    async (...apps) => {
      const [app] = apps;
      await Promise.all(apps.map((one) => one.deploy()));
      await app.apply(quotaOf('3'));
      await untilQuotaCounts(app, '800m');
      // While the first pod is being resized, the quota has counted only half of what its workload will take.
      app.node.behave(app.namespace, () => ({ resize: 'InProgress' }));
      await app.policy({ memory: { mode: 'off' } });
      const statuses = () => Promise.all(apps.map(async (one) => (await one.record()).status));
      const phases = await app.until(async () => {
        const all = await statuses();
        return all.some(({ reason }) => reason === 'ResourceQuota') && all.some(({ progress }) => progress) && all;
      });
      const [first, second] = phases[0].progress ? apps : apps.toReversed();
      expect(phases.find(({ progress }) => progress).progress.quotaClaims).to.deep.equal([
        { quota: 'team', key: 'requests.cpu', amount: 1920 },
      ]);
      app.node.behave(app.namespace, () => ({}));
      await first.inPhase('Applied');
      await second.inPhase('Blocked', 'ResourceQuota');
      await second.expectUntouched();

      await app.apply(quotaOf('4640m'));
      await second.inPhase('Applied');
      for (const one of apps) {
        await one.podsHave({ ...DECLARED, requests: { cpu: '1160m', memory: '200Mi' } });
        expect(await one.events(['rolled_back', 'failed'])).to.deep.equal([]);
      }
    },
  );

  scenario('stops when a GitOps tool keeps reverting, and offers the change as a patch', scaled, async (app) => {
    await app.reach({ hpa: { coordinate: true } }, 'Applied');
    const sized = await app.templateSize();
    for (let revert = 1; revert <= 3; revert++) {
      await app.sync();
      await app.until(async () => (await app.record()).status.reverts?.length === revert);
      expect(await app.templateSize()).to.deep.equal(sized);
    }
    await app.sync();
    const { details } = await app.event('blocked', 'GitOpsConflict');
    expect(details.manager).to.equal('gitops');
    await app.until(
      async () =>
        (await app.hpaTarget()) === 80 && !(await app.object()).metadata.annotations['kerf.getkerf.dev/managed'],
    );
    await app.inPhase('Blocked', 'GitOpsConflict');
    expect((await app.templateSize()).requests.cpu).to.equal('1');
    expect(await app.events('applied')).to.have.length(1);

    await app.lab.cluster.kubectl(['patch', 'deployment/app', '-n', app.namespace, '--patch', details.patch]);
    expect(await app.templateSize()).to.deep.equal(sized);
  });

  const nearItsLimit = {
    resources: { requests: { cpu: '8', memory: '116Mi' }, limits: { cpu: '10' } },
    usage: { cpu: 9, memory: 100 * Mi },
  };
  scenario('never sets a request above its limit', { containers: [nearItsLimit] }, async (app) => {
    await app.reach({ memory: { mode: 'off' } }, 'Applied');
    await app.podsHave({ requests: { cpu: '10350m', memory: '116Mi' }, limits: { cpu: '10350m' } });
  });

  scenario("caps a request at a LimitRange's maximum", { containers: [nearItsLimit] }, async (app) => {
    const limits = [{ type: 'Container', max: { cpu: '10' } }];
    await app.apply({ apiVersion: 'v1', kind: 'LimitRange', metadata: { name: 'most' }, spec: { limits } });
    await app.reach({ memory: { mode: 'off' } }, 'Applied');
    await app.event('blocked', 'LimitRange');
    await app.podsHave({ requests: { cpu: '10', memory: '116Mi' }, limits: { cpu: '10' } });
  });
});
