import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { parse } from 'yaml';
import { ok } from '../../support/api.ts';
import { button, closed, failureAt, inspect, MARKUP, submitDialog, useConsole } from '../../support/console.ts';
import { eventually } from '../../support/programs.ts';

const phase = (page, name) => page.locator('.page-header').getByText(name, { exact: true }).waitFor();
const member = (team, role) => ({ scope: 'teams', teamRoles: [{ team, role }] });

describe('tenants in the console', () => {
  const ui = useConsole();
  const at = (name) => ({ path: { cluster: 'sample-staging', name } });
  const read = (name) => ok(ui.hub.api.getTenant(at(name)));

  it("lets a team's operator create a tenant, download its kubeconfig, put it to sleep and delete it", async () => {
    // The page may look for the tenant once more after it has gone.
    ui.expectRefusal(400, 404, 409);
    const page = await ui.open('/tenants', member('data', 'operator'));
    await button(page, 'Create a tenant').click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('Name', { exact: true }).fill('Not a name');
    await dialog.getByLabel('Display name').fill(MARKUP);
    await submitDialog(page, 'Create');
    expect(await failureAt(dialog, 'Name')).to.match(/^Name /);
    await inspect(page, 'tenant-create');
    await dialog.getByLabel('Name', { exact: true }).fill('atlas');
    await dialog.getByLabel('CPU').fill('9');
    await submitDialog(page, 'Create');
    expect(await failureAt(dialog, 'CPU')).to.include('the budget of data is 32');
    await dialog.getByLabel('CPU').fill('4');
    await submitDialog(page, 'Create');

    await phase(page, 'Ready');
    await page.getByText(MARKUP).waitFor();
    const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Download kubeconfig').click()]);
    expect(file.suggestedFilename()).to.equal('sample-staging.atlas.kubeconfig');
    expect(parse(readFileSync(await file.path(), 'utf8')).clusters[0].cluster.server).to.equal(
      'https://atlas.sample.invalid',
    );

    await button(page, 'Sleep').click();
    await submitDialog(page, 'Sleep');
    await phase(page, 'Sleeping');
    await closed(page);
    await button(page, 'Wake').waitFor();
    expect(await button(page, 'Download kubeconfig').count()).to.equal(0);

    await button(page, 'Delete').click();
    await page.getByLabel('The tenant’s name').fill('atlas');
    await submitDialog(page, 'Delete');
    await page.getByRole('link', { name: 'feature-store' }).waitFor();
    await eventually(async () => (await ui.hub.api.getTenant(at('atlas'))).status === 404);
  });

  it('says why a tenant has failed, follows the advice on a quota, and keeps the input after a conflict', async () => {
    const page = await ui.open('/tenants');
    await page.getByRole('meter', { name: 'CPU of data' }).waitFor();
    await inspect(page, 'tenants');
    await page.getByRole('link', { name: 'scratch' }).click();
    await page.getByRole('region', { name: 'Why it has failed' }).getByText('no room for the control plane').waitFor();
    await inspect(page, 'tenant-failed');

    await page.getByRole('navigation', { name: 'Breadcrumbs' }).getByRole('link').click();
    await page.getByRole('link', { name: 'checkout-preview' }).click();
    await page.getByText('Grow to 9.5 cores').waitFor();
    await inspect(page, 'tenant');
    const before = await read('checkout-preview');
    await button(page, 'Follow the advice').click();
    await ok(ui.hub.api.updateTenant({ ...at('checkout-preview'), body: { spec: { displayName: 'Previews' } } }));
    ui.expectRefusal(409, 412);
    await submitDialog(page, 'Resize');
    await page.getByText('Someone else changed this meanwhile').waitFor();
    await submitDialog(page, 'Resize');
    await closed(page);

    await button(page, 'Extend').click();
    await button(page, '+30 days').click();
    await submitDialog(page, 'Save');
    await closed(page);
    const { spec } = await read('checkout-preview');
    expect(spec.resources).to.deep.equal({ ...before.spec.resources, cpu: '9500m' });
    expect(Date.parse(spec.expiresAt) - Date.parse(before.spec.expiresAt)).to.equal(30 * 86_400_000);
  });

  it("lets an admin lift a limit of a team's budget", async () => {
    const page = await ui.open('/tenants');
    const commerce = page.getByRole('table', { name: 'Budgets' }).getByRole('row', { name: /^commerce/ });
    await button(commerce, 'Set').click();
    await page.getByRole('dialog').getByLabel('Storage').clear();
    await inspect(page, 'tenant-budget');
    await submitDialog(page, 'Save');
    await commerce.getByText('no limit').waitFor();
    const { items } = await ok(ui.hub.api.listTenantBudgets());
    expect(items.find(({ team }) => team === 'commerce').limits).to.deep.equal({ cpu: '32', memory: '64Gi' });
  });

  it("shows a team's viewer that team's tenants alone, without actions", async () => {
    const actions = /^(Create|Kubeconfig|Download|Set|Extend|Sleep|Protect|Delete|Resize|Follow)/;
    const page = await ui.open('/tenants', member('data', 'viewer'));
    await page.getByRole('table', { name: 'Budgets' }).waitFor();
    const links = page.getByRole('table', { name: 'Tenants' }).getByRole('link');
    await links.first().waitFor();
    expect(await links.allInnerTexts()).to.deep.equal(['feature-store']);
    expect(await page.getByRole('button', { name: actions }).count()).to.equal(0);
    await links.click();
    await page.getByText('Shrink to 9 cores').waitFor();
    expect(await page.getByRole('button', { name: actions }).count()).to.equal(0);
  });
});
