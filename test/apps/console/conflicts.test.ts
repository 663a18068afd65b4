import { expect } from 'chai';
import { ifMatch, reason } from '../../rightsizing/hub/fixtures.ts';
import { ok, PASSWORD } from '../../support/api.ts';
import { button, closed, failureAt, inspect, MARKUP, submitDialog, useConsole } from '../../support/console.ts';
import { ENGINES, startTestHub } from '../../support/hub.ts';

const field = (page, label) => page.getByRole('dialog').getByLabel(label, { exact: true });
const row = (page, text) => page.getByRole('row').filter({ has: page.getByText(text, { exact: true }) });

async function rowsOf(page, name) {
  const table = page.getByRole('table', { name, exact: true });
  await table.waitFor();
  return table.locator('tbody tr').evaluateAll((rows) => rows.map((tr) => [...tr.cells].map((td) => td.innerText)));
}

describe('two people at the same thing in the console', () => {
  const ui = useConsole(async () => startTestHub(await ENGINES.embedded()));
  let api;
  before(async () => {
    ({ api } = ui.hub);
    for (const id of ['shop', 'data']) await ok(api.createTeam({ body: { id, namespaces: [id], reason } }));
  });
  after(() => ui.hub?.stop());

  async function editUser(username) {
    await ok(api.createUser({ body: { username, role: 'operator', password: PASSWORD, reason } }));
    const page = await ui.open('/admin/access');
    await button(row(page, username), 'Edit').click();
    ui.expectRefusal(412);
    const path = { username };
    const theirs = (fields) => ok(api.updateUser({ path, headers: ifMatch(1), body: { ...fields, reason } }));
    return { page, theirs, stored: () => ok(api.getUser({ path })) };
  }

  it("keeps another admin's lock-out when a user is renamed, and shows it", async () => {
    const { page, theirs, stored } = await editUser('dana');
    await field(page, 'Full name').fill('Dana');
    await theirs({ disabled: true, role: 'viewer' });
    await submitDialog(page, 'Save');
    expect(await rowsOf(page, 'Their change')).to.deep.equal([
      ['disabled', 'false', 'true'],
      ['role', 'operator', 'viewer'],
    ]);
    expect(await field(page, 'Disabled').isChecked()).to.equal(true);
    await inspect(page, 'conflict-user');

    const sent = page.waitForRequest((request) => request.method() === 'PATCH');
    await submitDialog(page, 'Save');
    expect((await sent).postDataJSON()).to.have.all.keys('displayName', 'reason');
    await closed(page);
    expect(await stored()).to.include({ displayName: 'Dana', disabled: true, role: 'viewer' });
  });

  it('does not let a read in the background lend its version to an open form', async () => {
    const { page, theirs, stored } = await editUser('erin');
    await field(page, 'shop').selectOption('operator');
    await theirs({ disabled: true, teamRoles: [{ team: 'data', role: 'operator' }] });
    await page.clock.setFixedTime(Date.now() + 60_000);
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })));
    await page.locator('tr', { hasText: 'erin' }).getByText('operator of data').waitFor();

    await submitDialog(page, 'Save');
    await rowsOf(page, 'Their change');
    expect(await stored()).to.include({ version: 2 });
    await submitDialog(page, 'Save');
    await closed(page);
    const teamRoles = ['data', 'shop'].map((team) => ({ team, role: 'operator' }));
    expect(await stored()).to.deep.include({ disabled: true, teamRoles });
  });

  it('asks about each field of a team that both changed, and merges the rest', async () => {
    const page = await ui.open('/admin/teams');
    await page.getByTitle('Edit shop').click();
    for (const [label, text] of [
      ['Name', 'Mine'],
      ['Description', 'Mine'],
      ['Clusters', 'east'],
    ])
      await field(page, label).fill(text);
    const path = { teamId: 'shop' };
    const body = { displayName: 'Theirs', description: MARKUP, namespaces: ['shop', 'cart'], reason };
    await ok(api.updateTeam({ path, headers: ifMatch(1), body }));
    ui.expectRefusal(412);
    await submitDialog(page, 'Save');
    await page.getByLabel(`Keep theirs: ${MARKUP}`).check();
    await submitDialog(page, 'Save');
    await page.getByText('Choose which value to keep').waitFor();
    await inspect(page, 'conflict-team');

    await page.getByRole('group', { name: 'You both changed displayName' }).getByLabel('Use mine').check();
    await submitDialog(page, 'Save');
    await closed(page);
    const merged = { displayName: 'Mine', description: MARKUP, namespaces: body.namespaces, clusters: ['east'] };
    expect(await ok(api.getTeam({ path }))).to.deep.include({ ...merged, version: 3 });
  });

  it("merges a team's budget, which has no version", async () => {
    const page = await ui.open('/admin/teams');
    await row(page, 'data')
      .getByRole('button', { name: /budget/i })
      .click();
    await field(page, 'CPU').fill('8');
    await ok(api.setTenantBudget({ path: { teamId: 'data' }, body: { limits: { memory: '16Gi' }, reason } }));
    await submitDialog(page, 'Save');
    expect(await rowsOf(page, 'Their change')).to.deep.equal([['memory', 'not set', '16Gi']]);
    await submitDialog(page, 'Save');
    await closed(page);
    const { limits } = (await ok(api.listTenantBudgets())).items.find(({ team }) => team === 'data');
    expect(limits).to.deep.equal({ cpu: '8', memory: '16Gi' });
  });

  it('gives a new user no role that was not chosen', async () => {
    const page = await ui.open('/admin/access');
    await button(page, 'Add a user').click();
    await field(page, 'Username').fill('finn');
    await field(page, 'Password').fill(PASSWORD);
    await submitDialog(page, 'Add the user');
    expect(await failureAt(page, 'Role on the whole fleet')).to.include('Give a role');
    await field(page, 'shop').selectOption('viewer');
    await submitDialog(page, 'Add the user');
    await closed(page);
    expect(await ok(api.getUser({ path: { username: 'finn' } }))).to.include({ scope: 'teams' });
  });

  it("shows in the audit log that a channel's URL changed, without it", async () => {
    const body = { name: 'alerts', type: 'webhook', url: 'https://127.0.0.1:9/first', reason };
    const { id } = await ok(api.createNotificationChannel({ body }));
    const update = { ...body, url: 'https://127.0.0.1:9/second' };
    await ok(api.updateNotificationChannel({ path: { channelId: id }, headers: ifMatch(1), body: update }));
    const page = await ui.open('/admin/audit?action=NotificationChannelUpdated', { role: 'viewer' });
    expect(await page.getByLabel('Kind').innerText()).to.not.match(/user|token/i);
    await button(page, 'Details').click();
    expect(await rowsOf(page, 'Changes')).to.deep.equal([['url', '(not shown)', '(changed, not shown)']]);
  });
});
