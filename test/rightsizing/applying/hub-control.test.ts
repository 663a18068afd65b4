// What people do on the hub, and how the agent follows it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { POLICIES } from '../../../modules/rightsizing/adapters/custom-resources.ts';
import { ok, rerun } from '../../support/api.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { EMPTY } from '../../support/hub.ts';
import { ADVISED, DECLARED } from './manifests.ts';
import { scenarios } from './scenario.ts';
import { policyOf } from './subject.ts';

const reason = 'test';
const AUDIT = { cpu: { mode: 'audit' }, memory: { mode: 'audit' } };

function createPolicy({ lab, namespace }, name = `${namespace}-hub`) {
  const spec = { ...policyOf(namespace).spec, priority: 100 };
  return ok(lab.hub.api.createPolicy({ body: { type: 'policy', name, spec, reason, overrideReadiness: true } }));
}

const deletePolicy = ({ lab }, { id, version }) =>
  ok(lab.hub.api.deletePolicy({ path: { policyId: id }, headers: { 'if-match': `"${version}"` }, body: { reason } }));

const setPaused = ({ lab }, paused) =>
  ok(lab.hub.api.setClusterAutomation({ path: { cluster: lab.name }, body: { paused, reason } }));

const inventoryOf = async ({ lab }) => (await ok(lab.hub.api.getPolicyInventory())).items[0].items;

function fileWith(text) {
  const file = join(scratchFolder(), 'settings.yaml');
  writeFileSync(file, text);
  return file;
}

scenarios('Applying: control from the hub', { serial: true }, (scenario) => {
  scenario("writes the hub's policies into the cluster, and touches no others", {}, async (app) => {
    const { client, kubectl } = app.lab.cluster;
    await app.lab.useAgent();
    await app.reach(AUDIT, 'Pending', 'ModeAudit');
    const clashing = await createPolicy(app, app.namespace);
    const refused = await app.until(async () => (await inventoryOf(app)).find(({ valid }) => !valid));
    expect(refused).to.include({ name: app.namespace, source: 'hub', generation: 0 });
    expect((await client.get(POLICIES, { name: app.namespace })).spec.cpu.mode).to.equal('audit');
    await deletePolicy(app, clashing);

    const policy = await createPolicy(app);
    expect((await app.inPhase('Applied')).effective.policy).to.equal(policy.name);
    await app.until(async () =>
      (await inventoryOf(app)).some(
        ({ hubPolicyId, matchedWorkloads }) => hubPolicyId === policy.id && matchedWorkloads === 1,
      ),
    );
    await kubectl(['patch', 'rsp', policy.name, '--type=merge', '--patch={"spec":{"priority":7}}']);
    await app.until(async () => (await client.get(POLICIES, policy)).spec.priority === 100);

    const override = await ok(
      app.lab.hub.api.putWorkloadOverride({ path: { id: app.id }, body: { spec: { cpu: { mode: 'off' } }, reason } }),
    );
    expect((await app.event('released', 'ModeChanged')).details.newMode).to.equal('off');
    await ok(
      app.lab.hub.api.deleteWorkloadOverride({
        path: { id: app.id },
        headers: { 'if-match': `"${override.version}"` },
        body: { reason },
      }),
    );
    await deletePolicy(app, policy);
    await app.inPhase('Released');
    await app.until(
      async () => (await client.list(POLICIES)).map(({ metadata }) => metadata.name).join() === app.namespace,
    );
  });

  scenario(
    'applies an approved recommendation once, under every guardrail',
    { containers: [{ resources: { requests: { cpu: '800m' } } }] },
    async (app) => {
      const { api } = app.lab.hub;
      await app.lab.useAgent();
      await app.reach(
        {
          cpu: { mode: 'audit' },
          memory: { mode: 'off' },
          guardrails: { cooldown: '0s', rollback: { watchDuration: '1s' } },
        },
        'Pending',
        'ModeAudit',
      );
      const { recommendation } = await ok(api.getWorkload({ path: { id: app.id } }));
      const approval = await ok(
        api.approveRecommendation({
          path: { id: app.id },
          body: { recommendationID: recommendation.id, reason, overrideReadiness: true },
        }),
      );

      const { details } = await app.event('applied', 'ApprovedOnce');
      expect(details).to.deep.equal({ approvalId: approval.id, approvedBy: approval.approvedBy.name });
      expect((await ok(api.getWorkload({ path: { id: app.id } }))).approval.state).to.equal('consumed');
      await rerun(api, app.lab.name);
      await app.until(async () => {
        const { spec, status } = await app.record();
        return spec.source.recommendationID !== recommendation.id && !status.watch;
      });
      await app.inPhase('Applied', 'ModeAudit');
      expect(await app.podSizes()).to.deep.equal(Array(2).fill({ requests: { cpu: '400m' } }));
    },
  );

  scenario('stops in mid-change while paused, also across a restart without the hub', { replicas: 3 }, async (app) => {
    const { lab } = app;
    await lab.useAgent({ 'canary-wait': '1h' });
    await app.reach({}, 'Applying', 'Canary');
    await setPaused(app, true);
    try {
      expect((await app.event('blocked', 'Paused')).details).to.deep.equal({ pauseScope: 'cluster' });
      await lab.hub.stop();
      const agent = await lab.useAgent({ 'canary-wait': '0s' });
      await agent.said('cannot follow the hub');
      await app.policy({ priority: 1, guardrails: { cooldown: '1h' } });
      await app.until(async () => (await app.record()).status.outbox);
      await app.inPhase('Applying', 'Paused');
      expect(await app.podSizes()).to.deep.equal([ADVISED, DECLARED, DECLARED]);
    } finally {
      await lab.startHub();
      await setPaused(app, false);
    }
    await app.inPhase('Applied');
  });

  scenario('starts nothing while the hub is unreachable', {}, async (app) => {
    const { lab } = app;
    const agent = await lab.useAgent({ 'hub-grace': '0s' });
    await app.reach(AUDIT, 'Pending', 'ModeAudit');
    await lab.hub.stop();
    try {
      await agent.said('"reachable":false');
      await app.policy();
      await app.inPhase('Blocked', 'HubUnreachable');
      await app.expectUntouched();
    } finally {
      await lab.startHub();
    }
    await app.inPhase('Applied');
    await app.event('blocked', 'HubUnreachable');
  });

  scenario('deletes and resizes nothing for a hub with a new database, until an admin confirms it', {}, async (app) => {
    const { lab } = app;
    const confirm = () => ok(lab.hub.api.confirmClusterEpoch({ path: { cluster: lab.name }, body: { reason } }));
    await lab.useAgent();
    const policy = await createPolicy(app);
    await app.until(() => lab.cluster.client.get(POLICIES, policy));
    await lab.stopAgents();
    await lab.hub.stop();
    try {
      await lab.startHub(await EMPTY.PostgreSQL());
      await lab.addAgent({}, await lab.newAgentToken());
      await app.deploy();
      await app.inPhase('Blocked', 'HubEpochChanged');
      await app.until(
        async () => (await ok(lab.hub.api.getClusterAdmin({ path: { cluster: lab.name } }))).agent.epochChanged,
      );
      expect(await lab.cluster.client.get(POLICIES, policy)).not.to.equal(undefined);

      await confirm();
      await app.inPhase('Pending', 'ModeAudit');
      expect(await lab.cluster.client.get(POLICIES, policy)).to.equal(undefined);
      await app.expectUntouched();
    } finally {
      await lab.stopAgents();
      await lab.hub.stop();
      await lab.startHub();
      await deletePolicy(app, policy);
      await confirm();
    }
  });

  scenario("follows the agent's own defaults, freeze and read-only switch", {}, async (app) => {
    const { lab } = app;
    const { spec } = policyOf(app.namespace);
    const defaults = { 'cluster-defaults': fileWith(JSON.stringify({ ...spec, selector: undefined })) };
    await lab.useAgent({ ...defaults, 'read-only': true });
    await app.deploy();
    expect((await app.inPhase('Pending', 'ModeAudit')).effective).to.include({
      cpuMode: 'audit',
      cpuModeSource: 'cluster-default',
    });

    await lab.useAgent({ ...defaults, 'freeze-windows': fileWith('- { schedule: "@hourly", duration: 2h }') });
    await app.inPhase('Blocked', 'FreezeWindow');
    await app.expectUntouched();
    const { fields } = await app.until(async () => {
      const effective = await ok(lab.hub.api.getEffectivePolicy({ path: { id: app.id } }));
      return effective.agentModes?.cpu === 'auto-patch' && effective.modes.cpu === 'auto-patch' && effective;
    });
    expect(fields.find(({ path }) => path === 'cpu.mode').source).to.equal('cluster-default-chart');

    await lab.useAgent(defaults);
    await app.inPhase('Applied');
  });
});
