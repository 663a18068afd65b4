import { expect } from 'chai';
import { PODS } from '../../../platform/adapters/kubernetes/resources.ts';
import { rerun } from '../../support/api.ts';
import { ADVISED, DECLARED, hpaOf } from './manifests.ts';
import { scenarios } from './scenario.ts';

const ROLLOUT = { apply: { strategy: 'rollout' } };
const FROZEN = { freezeWindows: [{ schedule: '@hourly', duration: '2h' }] };
const AUDIT = { cpu: { mode: 'audit' }, memory: { mode: 'audit' } };
const kubectl = (app, ...args) => app.lab.cluster.kubectl([...args, '-n', app.namespace]);
const typesOf = async (app) =>
  (await app.events(['applied', 'released', 'rolled_back', 'failed'])).map(({ type }) => type);

scenarios('Applying: drift and release', {}, (scenario) => {
  scenario('resizes new pods without an event', {}, async (app) => {
    await app.reach({ guardrails: { cooldown: '0s', rollback: { watchDuration: '1s' } } }, 'Applied');
    await kubectl(app, 'scale', 'deployment/app', '--replicas=4');
    await app.until(async () => (await app.pods()).length === 4);
    await app.podsHave(ADVISED);
    expect(await typesOf(app)).to.deep.equal(['applied']);
  });

  scenario('repairs a reverted template once the freeze is over', {}, async (app) => {
    await app.reach(ROLLOUT, 'Applied');
    await app.policy({ apply: { ...ROLLOUT.apply, ...FROZEN } });
    await app.inPhase('Applied', 'FreezeWindow');
    await app.sync();
    await app.podsHave(DECLARED);

    await app.policy(ROLLOUT);
    await app.podsHave(ADVISED);
    expect(await typesOf(app)).to.deep.equal(['applied']);
  });

  for (const strategy of ['in-place', 'rollout']) {
    scenario(`lets a person's new values win, and reports them (${strategy})`, {}, async (app) => {
      await app.reach({ apply: { strategy }, guardrails: { cooldown: '0s' } }, 'Applied');
      await kubectl(app, 'set', 'resources', 'deployment/app', '--requests=memory=1Gi', '--limits=memory=1Gi');
      expect(await app.event('released', 'ChangedByOthers')).to.deep.include({
        resources: ['memory'],
        details: { manager: 'kubectl-set' },
      });
      const theirs = { requests: { cpu: '115m', memory: '1Gi' }, limits: { memory: '1Gi' } };
      await app.podsHave(theirs);

      await rerun(app.lab.hub.api, app.lab.name);
      await app.inPhase('Applied', 'ChangedByOthers');
      expect(await app.podSizes()).to.deep.equal([theirs, theirs]);
    });
  }

  scenario('leaves alone a pod that a person has resized', {}, async (app) => {
    await app.reach({ guardrails: { cooldown: '0s', rollback: { watchDuration: '1s' } } }, 'Applied');
    const [{ metadata }] = await app.pods();
    const body = { spec: { containers: [{ name: 'app', resources: { requests: { cpu: '3' } } }] } };
    await app.lab.cluster.client.patch(PODS, metadata, { type: 'strategic', subresource: 'resize', body });
    expect((await app.event('blocked', 'ChangedByOthers')).details).to.deep.equal({ pod: metadata.name });
    await app.inPhase('Applied', 'ChangedByOthers');
    expect((await app.podSizes()).map(({ requests }) => requests.cpu)).to.deep.equal(['3', '115m']);
  });

  scenario('takes it in silence when the applied values arrive from Git', {}, async (app) => {
    await app.reach({}, 'Applied');
    await app.sync({ containers: [{ name: 'app', image: 'example.test/app:1', resources: ADVISED }] });
    await app.until(async () =>
      (await app.record()).status.holds.every(({ size, declared }) => size.request === declared.request),
    );
    expect(await typesOf(app)).to.deep.equal(['applied']);
  });

  const scaled = {
    hpa: 80,
    containers: [{ resources: { ...DECLARED, requests: { cpu: '1', memory: '200Mi' } }, usage: { cpu: 0.8 } }],
  };
  scenario("repairs a reverted HPA target, and leaves a person's new one", scaled, async (app) => {
    await app.reach({ hpa: { coordinate: true } }, 'Applied');
    await app.apply(hpaOf(app.namespace, { name: 'app', hpa: 80 }));
    await app.until(async () => (await app.hpaTarget()) === 87);

    await app.apply(hpaOf(app.namespace, { name: 'app', hpa: 60 }));
    expect((await app.event('blocked', 'ChangedByOthers')).details).to.deep.equal({
      hpa: 'app-hpa',
      manager: 'gitops',
    });
    expect(await app.hpaTarget()).to.equal(60);
  });

  scenario('gives up its fields one resource at a time, and keeps the values', {}, async (app) => {
    const owned = async () =>
      JSON.stringify((await app.object()).metadata.managedFields.filter(({ manager }) => manager === 'kerf'));
    await app.reach(ROLLOUT, 'Applied');
    await app.policy({ ...ROLLOUT, cpu: { mode: 'audit' } });
    expect(await app.event('released', 'ModeChanged')).to.deep.include({
      resources: ['cpu'],
      details: { previousMode: 'auto-patch', newMode: 'audit' },
    });
    expect(await owned())
      .to.include('f:memory')
      .and.not.to.include('f:cpu');

    await app.policy({ apply: { ...ROLLOUT.apply, ...FROZEN }, ...AUDIT });
    await app.inPhase('Applied', 'ModeAudit');
    await app.policy({ ...ROLLOUT, ...AUDIT });
    await app.inPhase('Released');
    expect(await owned()).to.equal('[]');
    expect((await app.object()).metadata.annotations).to.deep.equal({ 'deployment.kubernetes.io/revision': '2' });
    expect(await app.templateSize()).to.deep.equal(ADVISED);
  });

  scenario('releases pods that it resized, and leaves new ones to the template', {}, async (app) => {
    await app.reach({}, 'Applied');
    await app.policy(AUDIT);
    await app.inPhase('Released');
    expect((await app.pods()).map(({ metadata }) => metadata.annotations)).to.deep.equal([undefined, undefined]);
    await kubectl(app, 'scale', 'deployment/app', '--replicas=3');
    await app.until(async () => (await app.object()).status.readyReplicas === 3);
    expect(await app.podSizes()).to.have.deep.members([ADVISED, ADVISED, DECLARED]);
  });

  scenario('writes values that were applied in place into the template when the strategy changes', {}, async (app) => {
    const guardrails = { cooldown: '0s', rollback: { watchDuration: '1s' } };
    await app.reach({ guardrails, memory: { mode: 'audit' } }, 'Applied');
    await app.policy({ guardrails, ...ROLLOUT });
    await app.podsHave(ADVISED);
    expect(await app.templateSize()).to.deep.equal(ADVISED);
  });
});
