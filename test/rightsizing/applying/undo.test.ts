import { expect } from 'chai';
import { allot } from '../../support/cli.ts';
import { ADVISED, DECLARED } from './manifests.ts';
import { scenarios } from './scenario.ts';

const IMPATIENT = { cooldown: '0s', rollback: { watchDuration: '1s' } };

function succeeded({ code, stdout, stderr }) {
  expect(code, stderr).to.equal(0);
  return stdout;
}

scenarios('allot undo, beside a running agent', {}, (scenario) => {
  for (const strategy of ['in-place', 'rollout']) {
    scenario(`restores the previous values and stops changes until resumed (${strategy})`, {}, async (app) => {
      await app.reach({ apply: { strategy }, guardrails: IMPATIENT }, 'Applied');
      expect(succeeded(await app.undo('deploy/app', '--dry-run'))).to.include('app cpu 115m to 200m');
      expect(await app.podSizes()).to.deep.equal([ADVISED, ADVISED]);

      succeeded(await app.undo('app'));
      expect(await app.podSizes()).to.deep.equal([DECLARED, DECLARED]);
      expect(await app.templateSize()).to.deep.equal(DECLARED);
      expect((await app.event('rolled_back', 'Undone')).containers).to.deep.equal([
        { name: 'app', from: ADVISED, to: DECLARED },
      ]);
      await app.event('blocked', 'Undone');
      expect(succeeded(await app.undo('app'))).to.include('no longer in force');

      succeeded(await app.undo('--resume'));
      await app.inPhase('Applied');
    });
  }

  const large = { resources: { requests: { cpu: '800m' } } };
  scenario('goes back one change, or all since a time', { containers: [large] }, async (app) => {
    await app.reach({ memory: { mode: 'off' }, guardrails: IMPATIENT }, 'Applied');
    await app.podsHave({ requests: { cpu: '115m' } });
    await app.inPhase('Applied');
    succeeded(await app.undo('Deployment/app'));
    await app.podsHave({ requests: { cpu: '200m' } });

    expect(succeeded(await app.undo('--since', '1h'))).to.include('app cpu 200m to 800m');
    expect(await app.podSizes()).to.deep.equal([large.resources, large.resources]);
    expect(succeeded(await app.undo('--since', '1h'))).to.equal('Nothing was changed since then.\n');
  });

  scenario('names the cause and the fix when it cannot tell what is meant', {}, async (app) => {
    const mistakes = [
      [[], 2, 'Name a workload, or give a time'],
      [['service/app'], 2, 'with a KIND such as Deployment'],
      [['--since', 'yesterday'], 2, 'an age such as 90m'],
      [['--since', '2999-01-01'], 2, 'in the future'],
      [['nobody'], 1, `no record of nobody in the namespace ${app.namespace}`],
    ];
    for (const [args, code, text] of mistakes) {
      const result = await app.undo(...args);
      expect(result.code, args.join(' ')).to.equal(code);
      expect(result.stderr).to.include(text);
    }
    expect((await allot(['undo', 'app'], { env: { HOME: '/nonexistent' } })).stderr).to.include('Found no kubeconfig');
  });
});

scenarios('allot undo, with the hub and the agent down', { serial: true }, (scenario) => {
  const scaled = {
    hpa: 80,
    containers: [{ resources: { ...DECLARED, requests: { cpu: '1', memory: '200Mi' } }, usage: { cpu: 0.8 } }],
  };
  const workloads = [
    {},
    { name: 'scaled', ...scaled },
    { name: 'edited', annotations: { 'kerf.getkerf.dev/strategy': 'rollout' } },
  ];
  scenario('restores everything since a time, except what a person has set since', workloads, async (...apps) => {
    const [app, withHpa, edited] = apps;
    const { lab, namespace } = app;
    await lab.useAgent();
    await Promise.all(apps.map((one) => one.reach({ hpa: { coordinate: true } }, 'Applied')));
    await lab.stopAgents();
    await lab.hub.stop();
    try {
      await lab.cluster.kubectl(['set', 'resources', 'deployment/edited', '--requests=cpu=3', '-n', namespace]);
      expect(succeeded(await app.undo('--since', '10m'))).to.include('kubectl-set set app cpu to 3. That stands.');
      expect(await app.podSizes()).to.deep.equal([DECLARED, DECLARED]);
      expect(await withHpa.templateSize()).to.deep.equal(scaled.containers[0].resources);
      expect(await withHpa.hpaTarget()).to.equal(80);
      expect(await edited.templateSize()).to.deep.equal({ ...DECLARED, requests: { cpu: '3', memory: '200Mi' } });
    } finally {
      await lab.startHub();
    }

    await lab.useAgent();
    for (const one of apps) await one.event('rolled_back', 'Undone');
    await app.event('blocked', 'Undone');
    expect(await app.podSizes()).to.deep.equal([DECLARED, DECLARED]);
  });
});
