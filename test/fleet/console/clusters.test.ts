import { expect } from 'chai';
import { CHECKS } from '../../../modules/fleet/domain/readiness/catalog.ts';
import { ok } from '../../support/api.ts';
import {
  button,
  closed,
  failureAt,
  inspect,
  MARKUP,
  settled,
  submitDialog,
  useConsole,
} from '../../support/console.ts';
import { HOUR, relabel } from '../../support/exporters.ts';
import { ENGINES, startTestHub } from '../../support/hub.ts';
import { eventually, needs } from '../../support/programs.ts';
import { startStore } from '../../support/stores.ts';
import { addCluster, addDatasource, bindingTo, completeCluster, ifMatch, reason } from '../fixtures.ts';

const field = (scope, label) => scope.getByLabel(label, { exact: true });
const tab = (page, name) => page.getByRole('tab', { name, exact: true }).click();

/** Pulls and reports as an agent does. Its checks pass, but for `faults`. */
async function reportChecks(agent, cluster, faults = {}) {
  const { configVersion } = await ok(agent.getClusterConfig({ path: { cluster } }));
  const checks = CHECKS.filter(({ source }) => source === 'agent').map((check) => ({
    ...check,
    status: 'pass',
    message: 'Fine.',
    checkedAt: new Date().toISOString(),
    ...faults[check.id],
  }));
  const body = { items: [], checks, configVersion, agentVersion: '0.1.0' };
  await ok(agent.reportWorkloadStatus({ path: { cluster }, body }));
}

describe('clusters and the recommender in the console', () => {
  needs('prometheus');
  const ui = useConsole(async () => startTestHub(await ENGINES.embedded()));
  let api, store, datasource;
  before(async () => {
    ({ api } = ui.hub);
    const now = Math.floor(Date.now() / 1000);
    const series = relabel(completeCluster({ from: now - 3 * HOUR, to: now }), { cluster: 'eu-1' });
    store = await startStore('prometheus', series);
    datasource = await addDatasource(ui.hub, store.url);
  });
  after(() => Promise.all([ui.hub?.stop(), store?.stop()]));
  const newCluster = () => addCluster(ui.hub, bindingTo('eu-1', datasource.id));

  it('leads from no cluster, through the wizard and a remedy, to one that is ready', async () => {
    ui.expectRefusal(400);
    const page = await ui.open('/clusters');
    await page.getByText('No clusters yet').waitFor();
    await page.getByRole('link', { name: 'Add a cluster' }).click();
    await field(page, 'Name').fill('Prod EU');
    await field(page, 'Description').fill(MARKUP);
    await field(page, 'Environment').selectOption('prod');
    await button(page, 'Next').click();
    expect(await failureAt(page, 'Name')).to.include('such as prod-eu');
    await inspect(page, 'wizard-identify');
    await field(page, 'Name').fill('prod-eu');
    await button(page, 'Next').click();

    await button(page, 'Test the metrics').click();
    await page.getByText('The label has the values eu-1').waitFor();
    await inspect(page, 'wizard-metrics');
    await field(page, 'Its value').fill('eu-1');
    await button(page, 'Test the metrics').click();
    await page.getByText('enough for advice: 1 pod on 1 node').waitFor();
    await button(page, 'Back').click();
    await button(page, 'Next').click();
    await field(page, 'Further matchers').fill('up or 1');
    await field(page, 'Reason').fill('For a test');
    await button(page, 'Register the cluster').click();
    expect(await failureAt(page, 'Further matchers')).to.include('not one label matcher');
    await field(page, 'Further matchers').fill('\n');
    await button(page, 'Register the cluster').click();

    const secret = page.getByRole('figure', { name: 'ALLOT_AGENT_TOKEN' }).locator('pre');
    const token = await secret.innerText();
    expect(await ok(api.getClusterAdmin({ path: { cluster: 'prod-eu' } }))).to.deep.include({
      environment: 'prod',
      metrics: bindingTo('eu-1', datasource.id),
    });
    await button(page, 'Helm values').click();
    await page.getByRole('figure', { name: 'values-prod-eu.yaml' }).getByText('clusterName: "prod-eu"').waitFor();
    await inspect(page, 'wizard-install');
    await page.reload();
    await page.getByRole('table', { name: 'Agent tokens' }).waitFor();
    expect(await page.content()).to.not.include(token);
    await button(page, 'Next').click();

    const faults = page.getByRole('list', { name: 'To fix' });
    await faults.getByText('agent.connected').waitFor();
    const remedy = {
      status: 'fail',
      message: MARKUP,
      remediationType: 'command',
      remediation: 'kubectl apply -f rbac',
    };
    await ui.hub.settled();
    await reportChecks(ui.hub.as(token), 'prod-eu', { 'rbac.resize': remedy });
    await button(page, 'Check again').click();
    await page.getByText('“Ready to automate” waits for rbac.resize.').waitFor();
    const first = await faults.getByRole('listitem').first().innerText();
    expect(first).to.include(MARKUP).and.include(remedy.remediation);
    await page.getByText('Checking again').waitFor();
    await inspect(page, 'wizard-verify');
    await reportChecks(ui.hub.as(token), 'prod-eu');
    await page.getByText('Policies and approvals may change workloads here').waitFor();
    // The answered recheck has changed the configuration, which the next pull brings.
    await reportChecks(ui.hub.as(token), 'prod-eu');

    await page.getByRole('link', { name: 'Finish' }).click();
    await page.getByRole('group', { name: 'Readiness' }).getByText('Ready to automate').waitFor();
    await inspect(page, 'cluster');
    await tab(page, 'Readiness');
    await page.getByRole('row', { name: /State .* → Ready to automate/ }).waitFor();
    await inspect(page, 'cluster-readiness');
    await tab(page, 'Capacity');
    await page.getByText('No nodes have been reported').waitFor();
    await inspect(page, 'cluster-capacity');
    await page.getByRole('link', { name: 'Go to the agent' }).click();
    await page.getByText('Current', { exact: true }).waitFor();
    await inspect(page, 'cluster-agent');
    await page.getByRole('main').getByRole('link', { name: 'Clusters' }).click();
    await page
      .getByRole('row', { name: /prod-eu .*Connected .*Ready to automate/ })
      .getByText(MARKUP)
      .waitFor();
    await inspect(page, 'clusters');
  });

  it('replaces a token, edits a cluster through a conflict, and removes it', async () => {
    ui.expectRefusal(404, 409, 412);
    const { name, path, agent } = await newCluster();
    const page = await ui.open(`/clusters/${name}?tab=agent`);
    await button(page, 'Revoke').click();
    await submitDialog(page, 'Revoke');
    await page.getByText('An agent needs one to connect').waitFor();
    await button(page, 'New token').click();
    await submitDialog(page, 'Create');
    const token = await page.getByRole('figure', { name: 'ALLOT_AGENT_TOKEN' }).locator('pre').innerText();
    expect((await agent.getClusterConfig({ path })).status).to.equal(401);
    await ok(ui.hub.as(token).getClusterConfig({ path }));

    await button(page, 'Edit').click();
    await field(page, 'Owner').fill('platform');
    await ok(api.updateCluster({ path, headers: ifMatch(1), body: { owner: 'other', region: 'eu-west-1', reason } }));
    await submitDialog(page, 'Save');
    await page.getByText('Someone else changed this meanwhile').waitFor();
    await page.getByLabel('Use mine: platform').check();
    await inspect(page, 'cluster-edit');
    await submitDialog(page, 'Save');
    await closed(page);
    expect(await ok(api.getClusterAdmin({ path }))).to.include({ owner: 'platform', region: 'eu-west-1', version: 3 });

    await button(page, 'Remove').click();
    await submitDialog(page, 'Remove');
    await page.getByRole('heading', { name: 'Clusters' }).waitFor();
    await settled(page);
    expect(await page.getByRole('link', { name }).count()).to.equal(0);
    await page.goto(`/clusters/${name}`);
    await page.getByText('There is no such cluster').waitFor();
  });

  it("changes the recommender's profiles and schedule, shows the versions, and recomputes", async () => {
    ui.expectRefusal(400);
    const { name } = await newCluster();
    const clusters = async () => (await ok(api.listClusters())).items;
    const confirm = (await clusters()).find(({ environment }) => environment === 'prod')?.name;
    const { value } = await ok(api.getRecommenderSettings());
    const page = await ui.open('/admin/recommender');
    await page.getByTitle('Edit the profile dev').click();
    await field(page, 'Strategy').selectOption('adaptive');
    await field(page, 'CPU margin, in percent').fill('7');
    await field(page, 'History').fill('1m');
    await submitDialog(page, 'Save', { confirm });
    expect(await failureAt(page, 'History')).to.include('from 5m');
    await inspect(page, 'recommender-profile');
    await field(page, 'History').fill('48h');
    await submitDialog(page, 'Save', { confirm });
    await closed(page);

    await page.getByTitle('Edit the schedule').click();
    await field(page, 'Interval').fill('12h');
    await submitDialog(page, 'Save', { confirm });
    await page.getByText('every 12h').waitFor();
    const [dev, ...others] = value.profiles;
    expect((await ok(api.getRecommenderSettings())).value).to.deep.equal({
      ...value,
      interval: '12h0m0s',
      profiles: [{ ...dev, strategy: 'adaptive', cpuHeadroom: 0.07, window: '48h0m0s' }, ...others],
    });
    await inspect(page, 'recommender');

    await ui.hub.settled();
    const finishedAt = async () => (await clusters()).find((one) => one.name === name).lastRun.finishedAt;
    const earlier = await finishedAt();
    await button(page, `Recompute ${name}`).click();
    await eventually(async () => (await finishedAt()) > earlier);

    await tab(page, 'Versions');
    await page.getByRole('region', { name: 'Version 2' }).getByRole('row', { name: 'interval 1d 12h' }).waitFor();
    await inspect(page, 'recommender-versions');
  });

  it('offers a viewer no write, and a member of a team no page of the fleet', async () => {
    const { name } = await newCluster();
    const page = await ui.open('/clusters', { role: 'viewer' });
    const offered = async () => {
      await settled(page);
      const buttons = await page.locator('main .button:visible').allInnerTexts();
      return buttons.filter((text) => !['Copy', 'History', 'Go to the agent', 'Show more'].includes(text));
    };
    expect(await offered()).to.deep.equal([]);
    await page.getByRole('link', { name }).click();
    for (const title of ['Overview', 'Readiness', 'Capacity', 'Defaults', 'Agent']) {
      await tab(page, title);
      await page.getByRole('tabpanel', { name: title }).locator('.card').first().waitFor();
      expect(await offered(), title).to.deep.equal([]);
    }
    await page.getByRole('link', { name: 'Recommender' }).click();
    await page.getByRole('table', { name: 'Profiles' }).waitFor();
    expect(await offered()).to.deep.equal([]);

    await ok(api.createTeam({ body: { id: 'shop', namespaces: ['shop'], reason } }));
    const member = await ui.open('/clusters', { scope: 'teams', teamRoles: [{ team: 'shop', role: 'operator' }] });
    expect(await member.getByRole('link', { name }).getAttribute('href')).to.equal(`/opportunities?cluster=${name}`);
    expect(await member.getByRole('link', { name: /Policies|Defaults|Recommender|Add a/ }).count()).to.equal(0);
  });
});
