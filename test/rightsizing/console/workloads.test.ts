import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { parse as parseCsv } from 'csv-parse/sync';
import { parseAllDocuments } from 'yaml';
import { splitIn } from '../../../modules/rightsizing/domain/sizing/split.ts';
import { ingestStatuses } from '../../../modules/rightsizing/hub/sync/reports.ts';
import { EVERYTHING } from '../../../platform/domain/caller.ts';
import { dollars, roundDollars } from '../../../web/kit/format.ts';
import { allPages, ok, rerun } from '../../support/api.ts';
import {
  button,
  closed,
  expectAccessible,
  failureAt,
  inspect,
  MARKUP,
  setTheme,
  settled,
  submitDialog,
  useConsole,
} from '../../support/console.ts';
import { eventually } from '../../support/programs.ts';

const rowsOf = (page, name) => page.getByRole('table', { name }).locator('tbody tr');

describe('rightsizing in the console', () => {
  const ui = useConsole();
  // Another file may have set off a run, which would change the figures under a test.
  beforeEach(() => ui.hub.settled());
  const read = (id) => ok(ui.hub.api.getWorkload({ path: { id } }));
  const removeOverride = async (id) => {
    const headers = { 'if-match': `${(await read(id)).override.version}` };
    await ok(ui.hub.api.deleteWorkloadOverride({ path: { id }, headers, body: { reason: 'For a test' } }));
  };

  it("shows the sample's realized savings, its nodes and its activity", async () => {
    const realized = await eventually(async () => {
      const reply = await ok(ui.hub.api.getRealizedSavings());
      return Date.parse(reply.computedThrough) > Date.now() - 2 * 3600_000 && reply.total.total > 0 && reply;
    });
    const page = await ui.open('/savings', { role: 'viewer' });
    await inspect(page, 'savings');
    const shown = await page.getByRole('group', { name: 'Realized in all' }).locator('strong').innerText();
    // Another hour may have ended meanwhile.
    expect(Number(shown.replace(/[$,]/g, ''))).to.be.closeTo(realized.total.total, 2);

    await page.getByRole('link', { name: 'Nodes', exact: true }).click();
    await page.getByRole('heading', { name: 'Nodes', exact: true }).waitFor();
    await page.getByLabel('Cluster', { exact: true }).selectOption('sample-eu');
    const { estimate } = await ok(ui.hub.api.getClusterCapacity({ path: { cluster: 'sample-eu' } }));
    expect(estimate.estimatedNodes).to.be.below(estimate.currentNodes);
    await page
      .getByRole('cell', { name: `${estimate.currentNodes} → ${estimate.estimatedNodes}`, exact: true })
      .waitFor();
    await inspect(page, 'nodes');

    await page.getByRole('link', { name: 'Activity' }).click();
    await rowsOf(page, 'Events').first().waitFor();
    await inspect(page, 'activity');
    await page.getByLabel('Event', { exact: true }).selectOption('rolled_back');
    await page.getByRole('link', { name: 'gift-cards' }).waitFor({ state: 'detached' });
    await page.getByRole('link', { name: 'webhooks' }).click();
    await page.getByText('Rolled back. It restarted 3 times').waitFor();
    await inspect(page, 'workload-rolled-back');
  });

  it('leads from the overview to the top saving, explains it, and takes an approval', async () => {
    const [top] = (await ok(ui.hub.api.listWorkloads())).items;
    const { fleet } = await ok(ui.hub.api.getSummary());
    const page = await ui.open('/');
    await inspect(page, 'overview');
    expect(await page.getByRole('group', { name: 'Estimated savings' }).innerText()).to.include(
      roundDollars(fleet.monthlySplitUSD.savings.total),
    );
    expect(await page.getByRole('group', { name: 'Needed increases' }).innerText()).to.include(
      roundDollars(fleet.monthlySplitUSD.increases.total),
    );

    await rowsOf(page, 'Top opportunities').first().getByRole('link').click();
    const { recommendation } = await read(top.id);
    const steps = await page.getByRole('list', { name: 'How the CPU request is worked out' }).innerText();
    expect(steps).to.match(
      new RegExp(`The adaptive strategy .*, ${recommendation.containers[0].explanation.cpu.base}`, 'i'),
    );
    await page.getByRole('img', { name: /^Memory usage/ }).hover();
    await page.locator('.chart-tip').getByText('Recommended').waitFor();
    await inspect(page, 'workload');
    await setTheme(page, 'dark');
    await expectAccessible(page);
    await setTheme(page, 'light');

    await button(page, 'Approve').click();
    await submitDialog(page, 'Approve', { reason: MARKUP, confirm: 'another-cluster' });
    expect(await failureAt(page, `Type “${top.cluster}” to confirm`)).to.equal(`Type ${top.cluster} exactly.`);
    await inspect(page, 'approve');
    await page.getByLabel('Go ahead although').check();
    await submitDialog(page, 'Approve', { reason: MARKUP, confirm: top.cluster });
    await closed(page);
    await page.getByText(`Approved by ${page.api.me.user.username}`).waitFor();
    expect((await read(top.id)).approval).to.include({
      state: 'pending',
      recommendationID: recommendation.id,
      reason: MARKUP,
    });

    await page.getByRole('tab', { name: 'Timeline' }).click();
    await page.getByRole('row', { name: 'Workload approved' }).getByText(MARKUP).waitFor();
    await inspect(page, 'timeline');
  });

  it('never approves a recommendation other than the one that was looked at', async () => {
    const id = 'sample-staging/shop/Deployment/cart';
    const page = await ui.open(`/workloads/${id}?tab=timeline`);
    await button(page, 'Approve').click();
    await page.getByLabel('Reason').fill('For a test');
    await page.getByLabel('Go ahead although').check();
    await rerun(ui.hub.api, 'sample-staging');

    ui.expectRefusal(409);
    // Not by a click, since the page may have learnt of the run by now and disabled the button.
    await page.getByLabel('Reason').evaluate((input) => input.form.requestSubmit());
    await page.getByRole('dialog').getByRole('alert').waitFor();
    expect(await read(id)).to.not.have.property('approval');
    await button(page, 'Review it').click();
    await submitDialog(page, 'Approve', { reason: null });
    await closed(page);
    const { approval, recommendation } = await read(id);
    expect(approval.recommendationID).to.equal(recommendation.id);
  });

  it('tells what runs and the next step from the target, and says why an approval has lapsed', async () => {
    const id = 'sample-staging/shop/Deployment/storefront';
    const { api, modules } = ui.hub;
    const { cluster, recommendation } = await read(id);
    const [{ name, recommended }] = recommendation.containers;
    const live = [{ name, ...recommended, requests: { ...recommended.requests, cpu: '8' } }];
    const status = {
      workload: recommendation.workload,
      modes: { cpu: 'audit', memory: 'audit' },
      phase: 'Applied',
      live,
    };
    await ingestStatuses(modules.rightsizing, EVERYTHING, cluster, { items: [status] });
    await ui.hub.settled();

    const page = await ui.open(`/opportunities?cluster=${cluster}&q=storefront`);
    await rowsOf(page, 'Workloads').filter({ hasText: 'live 8' }).getByText('next step 4').waitFor();
    await page.getByRole('link', { name: 'storefront', exact: true }).click();
    await page.getByText(/Live now: request 8, limit none. The agent's next step is capped: request 4,/).waitFor();
    await inspect(page, 'workload-capped');

    const [path, reason] = [{ id }, 'For a test'];
    const recommendationID = (await read(id)).recommendation.id;
    await ok(api.approveRecommendation({ path, body: { recommendationID, reason, overrideReadiness: true } }));
    await ok(
      api.putWorkloadOverride({ path, body: { spec: { cpu: { mode: 'off' }, memory: { mode: 'off' } }, reason } }),
    );
    await page.reload();
    await page.getByText('has lapsed. The modes changed').waitFor();
    await page.getByText('Excluded. Both modes are off.').waitFor();
    expect(await button(page, 'Approve').count()).to.equal(0);
    await inspect(page, 'workload-excluded');
    await removeOverride(id);
  });

  it('stores an override, shows a refusal at its field and which layer set what, and removes it', async () => {
    const id = 'sample-staging/payments/Deployment/refunds';
    const page = await ui.open(`/workloads/${id}?tab=policy`, { role: 'operator' });
    const setBy = (field) => rowsOf(page, 'Effective policy').filter({ hasText: field });
    await setBy('guardrails.minConfidence').getByText('the policy careful-payments').waitFor();

    await button(page, 'Override').click();
    await page.getByLabel('Memory mode').selectOption('off');
    await page.getByLabel('Least CPU').fill('a lot');
    ui.expectRefusal(400);
    await submitDialog(page, 'Save the override');
    expect(await failureAt(page, 'Least CPU')).to.match(/^Least CPU/);
    await inspect(page, 'override');
    await page.getByLabel('Least CPU').fill('50m');
    await page.getByLabel('Most CPU').fill('20m');
    await submitDialog(page, 'Save the override');
    await page.getByText('is above maxCPU').waitFor();
    await page.getByLabel('Most CPU').fill('2');
    const limit = page.getByLabel('Memory limit equals request');
    expect(await limit.locator('option').allInnerTexts()).to.deep.equal(['Inherit (unset)', 'yes', 'no']);
    await limit.selectOption('no');
    await submitDialog(page, 'Save the override');
    await closed(page);
    await setBy('memory.mode').getByText('the override').waitFor();
    expect((await read(id)).override.spec).to.deep.include({
      memory: { mode: 'off', limitEqualsRequest: false },
      guardrails: { minCPU: '50m', maxCPU: '2' },
    });
    await page.getByText("No agent has reported the workload's labels").waitFor();
    await inspect(page, 'policy');

    await button(page, 'Remove the override').click();
    await submitDialog(page, 'Remove');
    await setBy('memory.mode').getByText('built in').waitFor();
  });

  it('keeps filters and order in the URL, pages, exports, and acts on a selection', async () => {
    const page = await ui.open('/opportunities');
    await inspect(page, 'opportunities');
    const all = await allPages(ui.hub.api.listWorkloads);
    await button(page, 'Next').click();
    await page.getByText(`51–100 of ${all.length}`).waitFor();
    await rowsOf(page, 'Workloads').first().getByLabel(`Select ${all[50].id}`).waitFor();

    await button(page, 'Cluster').click();
    await page.getByRole('group', { name: 'Cluster' }).getByLabel('sample-staging').click();
    await page.waitForURL(/cluster=/);
    await inspect(page, 'facet');
    await page.keyboard.press('Escape');
    await page.getByLabel('Search names').fill('ORDERS');
    await page.getByText('1–2 of 2').waitFor();
    await button(page, 'Workload').click();
    await page.waitForURL('/opportunities?cluster=sample-staging&q=ORDERS&sort=name');
    await page.reload();
    await settled(page);
    expect(await rowsOf(page, 'Workloads').getByRole('link').allInnerTexts()).to.deep.equal(['orders', 'orders-db']);

    const ids = ['sample-staging/logistics/Deployment/orders', 'sample-staging/logistics/StatefulSet/orders-db'];
    const workloads = await Promise.all(ids.map(read));
    const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Export CSV').click()]);
    const exported = parseCsv(readFileSync(await file.path()), { columns: true });
    expect(exported.map((line) => [line.name, Number(line.monthly_savings_usd)])).to.deep.equal(
      workloads.map(({ name, recommendation }) => [name, recommendation.monthlySavingsUSD.total]),
    );

    await page.getByLabel('Select this page').check();
    await button(page, 'Copy as a patch').click();
    const patches = parseAllDocuments(await page.getByRole('dialog').locator('pre').innerText()).map((one) =>
      one.toJS(),
    );
    expect(patches.map(({ spec }) => spec.template.spec.containers[0].resources.requests.cpu)).to.deep.equal(
      workloads.map(({ recommendation }) => recommendation.containers[0].recommended.requests.cpu),
    );
    await inspect(page, 'patch');
    await page.keyboard.press('Escape');

    await ok(
      ui.hub.api.putWorkloadOverride({
        path: { id: ids[0] },
        body: { spec: { profile: 'dev' }, reason: 'For a test' },
      }),
    );
    await button(page, 'Exclude').click();
    ui.expectRefusal(503);
    await page.route('**/*orders-db/override', (route) => route.fulfill({ status: 503 }), { times: 1 });
    await submitDialog(page, 'Exclude');
    await page.getByText('1 of 2 are changed. Still selected: orders-db.').waitFor();
    await submitDialog(page, 'Exclude', { reason: null });
    await page.getByText('The overrides are stored').waitFor();
    const [first, second] = await Promise.all(ids.map(async (id) => (await read(id)).override.spec));
    expect(first).to.deep.include({ profile: 'dev', cpu: { mode: 'off' }, memory: { mode: 'off' } });
    expect(second).to.deep.include({ cpu: { mode: 'off' }, memory: { mode: 'off' } });
    await rowsOf(page, 'Workloads').nth(1).getByText('excluded', { exact: true }).waitFor();
    await button(page, 'Exclusion').click();
    await page.getByRole('group', { name: 'Exclusion' }).getByLabel('excluded').click();
    await page.waitForURL(/exclusion=excluded/);
    await page.keyboard.press('Escape');
    await inspect(page, 'excluded');
    for (const id of ids) await removeOverride(id);

    await button(page, 'Clear filters').click();
    await page.getByText(`1–50 of ${all.length}`).waitFor();
    expect(await page.getByLabel('Search names').inputValue()).to.equal('');
  });

  it("shows a team's viewer that team alone, and nothing to change", async () => {
    const own = await ok(ui.hub.api.listWorkloads({ query: { team: 'payments' } }));
    const page = await ui.open('/', { scope: 'teams', teamRoles: [{ team: 'payments', role: 'viewer' }] });
    await settled(page);
    expect(await rowsOf(page, 'Teams').getByRole('link').allInnerTexts()).to.deep.equal(['Payments']);
    const offered = await page.getByRole('navigation', { name: 'Pages' }).getByRole('link').allInnerTexts();
    expect(offered).to.include('Opportunities').and.not.include('Nodes').and.not.include('Policies');

    await page.getByRole('link', { name: 'Opportunities', exact: true }).click();
    await page.getByText(`1–${own.total} of ${own.total}`).waitFor();
    await page.getByLabel('Select this page').check();
    await button(page, 'Copy as a patch').waitFor();
    expect(await page.getByRole('button', { name: /Set mode|Exclude/ }).count()).to.equal(0);

    await rowsOf(page, 'Workloads').first().getByRole('link').click();
    await page
      .getByText(dollars(splitIn(own.items[0]).savings.total))
      .first()
      .waitFor();
    await page.getByRole('tab', { name: 'Policy' }).waitFor();
    expect(await page.getByRole('button', { name: /Approve|Override/ }).count()).to.equal(0);

    await page.getByRole('link', { name: 'Automation' }).click();
    await rowsOf(page, 'Clusters').first().waitFor();
    expect(await page.getByRole('main').getByRole('button').count()).to.equal(0);

    ui.expectRefusal(404);
    await page.goto('/workloads/sample-eu/shop/Deployment/search');
    await page.getByText('There is no such workload').waitFor();
    await page.goto('/nodes');
    await page.getByRole('heading', { name: 'No access' }).waitFor();
  });

  it('offers changes on the workloads of a team that the user operates, and on no others', async () => {
    const page = await ui.open('/workloads/sample-eu/payments/Deployment/checkout', {
      role: 'viewer',
      teamRoles: [{ team: 'payments', role: 'operator' }],
    });
    await button(page, 'Override').click();
    await eventually(async () => !(await page.getByLabel('CPU mode').innerText()).includes('auto-patch'));

    await page.goto('/workloads/sample-eu/shop/Deployment/gateway?container=istio-proxy');
    await button(page, 'Copy as a patch').waitFor();
    expect(await page.getByRole('button', { name: /Approve|Override/ }).count()).to.equal(0);
    await inspect(page, 'workload-sidecars');
  });
});
