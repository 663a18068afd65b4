import { expect } from 'chai';
import { makeJobDue } from '../../../db/jobs.ts';
import { readCurIfDue } from '../../../modules/cost/hub/pricing/cur.ts';
import { REFRESH_JOB } from '../../../modules/cost/hub/pricing/refresh.ts';
import { fileWith, folderWith, lineItem, PRICE_FILE, reportOf } from '../../cost/pricing/fixtures.ts';
import { fleetStore } from '../../cost/pricing/fleet.ts';
import {
  addChannel,
  FAST,
  ifMatch,
  PRIVATE,
  reason,
  SECRET,
  signatureOf,
  startReceiver,
} from '../../notifications/fixtures.ts';
import { asNewUser, ok, PASSWORD, signIn } from '../../support/api.ts';
import { makeCertificate } from '../../support/certificates.ts';
import {
  button,
  closed,
  expectAccessible,
  failureAt,
  inspect,
  MARKUP,
  settled,
  submitDialog,
  useConsole,
} from '../../support/console.ts';
import { ENGINES, startTestHub } from '../../support/hub.ts';
import { eventually, needs } from '../../support/programs.ts';
import { startProxy } from '../../support/proxy.ts';

const field = (page, label) => page.getByRole('dialog').getByLabel(label, { exact: true });
const row = (page, text) => page.getByRole('row').filter({ has: page.getByText(text, { exact: true }) });
const tab = (page, name) => page.getByRole('tab', { name }).click();

async function fill(page, values) {
  for (const [label, value] of Object.entries(values)) await field(page, label).fill(value);
}

async function save(page, label, options) {
  await submitDialog(page, label, options);
  await closed(page);
}

/** A dialog's width follows the window's, so only a screenshot needs the second size. */
const inspectDialog = (page, name) => (process.env.SCREENSHOTS ? inspect(page, name) : expectAccessible(page));

describe('administration in the console', () => {
  needs('prometheus');
  // A hub of its own, since prices and teams change the figures that other files read.
  const ui = useConsole(async () => {
    const options = { ...FAST, cost: { priceFile: fileWith(PRICE_FILE) } };
    const hub = await startTestHub(await ENGINES.embedded(), { sample: true, options });
    await hub.settled();
    return hub;
  });
  let api;
  before(() => ({ api } = ui.hub));
  after(() => ui.hub?.stop());

  it('adds and tests a datasource, whose token is never shown and survives an edit', async () => {
    const token = 'the-token-of-the-store';
    const store = await startProxy((await fleetStore()).url, {
      intercept: ({ request, answer }) => request.headers.authorization !== `Bearer ${token}` && answer(401, 'no'),
    });
    const page = await ui.open('/admin/datasources');
    await page.getByText('There is no store to read from yet').waitFor();
    await button(page, 'Add a datasource').click();
    await field(page, 'Authentication').selectOption('bearer');
    await page.getByText('Headers and limits').click();
    await fill(page, { Name: 'metrics', URL: store.url, Token: 'a-wrong-token', Headers: 'Cookie: a' });
    ui.expectRefusal(400);
    await submitDialog(page, 'Save and test');
    expect(await failureAt(page, 'Headers')).to.include('Use auth in place of Cookie');
    await page.getByText('TLS', { exact: true }).click();
    await inspectDialog(page, 'datasource-form');
    await fill(page, { Headers: `X-Note: a, b: ${MARKUP}` });
    await submitDialog(page, 'Save and test');
    await page.getByText('The test failed.').waitFor();
    await inspectDialog(page, 'datasource-failed');
    await button(page, 'Close').click();

    for (const change of [{ Token: token }, { Name: 'metrics-eu' }]) {
      await button(page, 'Edit').click();
      expect(await field(page, 'Token').inputValue()).to.equal('');
      await fill(page, change);
      await submitDialog(page, 'Save and test');
      await page.getByText('The test passed.').waitFor();
      await button(page, 'Close').click();
    }
    expect(store.requests.at(-1).headers['x-note']).to.equal(`a, b: ${MARKUP}`);
    await row(page, 'metrics-eu').getByText(MARKUP).waitFor();
    expect(await page.content()).not.to.include(token);
    await inspect(page, 'datasources');

    await button(page, 'Test').click();
    await fill(page, { 'Its value': 'eks' });
    await button(page, 'Check the metrics').click();
    await page.getByText('2 container series, 2 pods').waitFor();
    await inspectDialog(page, 'datasource-metrics');
    await button(page, 'Close').click();

    await button(page, 'Edit').click();
    await fill(page, { URL: `${store.url}/elsewhere` });
    await submitDialog(page, 'Save and test');
    expect(await failureAt(page, 'Token')).to.equal('This is required.');
    await button(page, 'Cancel').click();
    await button(page, 'Delete').click();
    await save(page, 'Delete');
    expect((await ok(api.listDatasources())).items.map(({ name }) => name)).to.deep.equal(['local']);
  });

  it('keeps stored certificates through an edit, until they are removed', async () => {
    const { cert, key } = await makeCertificate('store');
    const tls = { cert, key, ca: cert, requestCert: true };
    const store = await startProxy((await fleetStore()).url, { tls });
    const auth = { type: 'mtls', tls: { caCert: cert, clientCert: cert, clientKey: key } };
    const body = { name: 'guarded', type: 'thanos', url: store.url, auth, reason };
    const { id } = await ok(api.createDatasource({ body }));

    const page = await ui.open('/admin/datasources');
    await button(row(page, 'guarded'), 'Edit').click();
    await submitDialog(page, 'Save and test');
    await page.getByText('The test passed.').waitFor();
    await button(page, 'Close').click();

    await button(row(page, 'guarded'), 'Edit').click();
    await field(page, 'Authentication').selectOption('basic');
    await fill(page, { User: 'reader', Password: PASSWORD });
    await page.getByText('TLS', { exact: true }).click();
    await field(page, 'Remove the stored authority').check();
    await submitDialog(page, 'Save and test');
    await page.getByText('The test failed.').waitFor();
    expect((await ok(api.getDatasource({ path: { datasourceId: id } }))).auth).to.include({
      username: 'reader',
      secretConfigured: true,
      caConfigured: false,
      clientCertConfigured: false,
    });
  });

  it("shows where prices come from, and sets a cluster's own without undoing another change", async () => {
    const { url } = await fleetStore();
    const { id } = await ok(api.createDatasource({ body: { name: 'nodes', type: 'prometheus', url, reason } }));
    const metrics = { datasourceId: id, clusterLabel: 'cluster' };
    await ok(api.createCluster({ body: { name: 'eks', environment: 'prod', metrics, reason } }));
    ui.hub.modules.cost.options.cur = folderWith({ 'report.csv': reportOf([lineItem()]) });
    await readCurIfDue(ui.hub.modules.cost);
    await makeJobDue(ui.hub.db, REFRESH_JOB);
    ui.hub.platform.wakeJobs();
    await eventually(async () => (await ok(api.getPricingSettings())).rates.clusters.length > 0);

    const page = await ui.open('/admin/pricing');
    await row(page, 'eks').getByText('Cost report: 1 node').waitFor();
    await page.getByText('1 rate', { exact: true }).waitFor();
    await button(row(page, 'eks'), 'Edit').click();
    await fill(page, { 'Core-hour, in USD': '0.031', 'Discount, in percent': '100' });
    await submitDialog(page, 'Save', { confirm: 'eks' });
    expect(await failureAt(page, 'Discount, in percent')).to.include('below 100');
    await inspectDialog(page, 'pricing-form');

    const theirs = { defaultDiscountPercent: 5, clusters: [{ cluster: 'sample-eu', discountPercent: 20 }] };
    await ok(api.putPricingSettings({ headers: ifMatch(0), body: { value: theirs, reason } }));
    await fill(page, { 'Discount, in percent': '12.5' });
    ui.expectRefusal(412);
    await submitDialog(page, 'Save', { reason: MARKUP });
    await page.getByText('Someone else changed this').waitFor();
    await save(page, 'Save', { reason: MARKUP });
    const stored = async () => (await ok(api.getPricingSettings())).value;
    const own = { cluster: 'eks', cpuCoreHourUSD: 0.031, discountPercent: 12.5 };
    expect(await stored()).to.deep.equal({ ...theirs, clusters: [...theirs.clusters, own] });
    await page.getByText(MARKUP).waitFor();
    await inspect(page, 'pricing');

    await button(row(page, 'eks'), 'Edit').click();
    await fill(page, { 'Core-hour, in USD': '', 'Discount, in percent': '' });
    await save(page, 'Save', { confirm: 'eks' });
    expect(await stored()).to.deep.equal(theirs);
    await row(page, 'eks').getByText('5 % (default)').waitFor();
  });

  it('adds a team that takes its workloads, and gives it a budget', async () => {
    const { unassigned } = await ok(api.listTeams());
    const page = await ui.open('/admin/teams');
    await button(page, 'Add a team').click();
    await fill(page, { Id: 'chat', Name: MARKUP, Namespaces: 'messaging, [a', Clusters: 'sample-*' });
    ui.expectRefusal(400);
    await submitDialog(page, 'Add the team');
    expect(await failureAt(page, 'Namespaces')).to.include('is not a glob');
    await inspectDialog(page, 'team-form');
    await fill(page, { Namespaces: 'messaging' });
    await save(page, 'Add the team');
    const { workloads } = await ok(api.getTeam({ path: { teamId: 'chat' } }));
    expect(workloads).to.be.within(1, unassigned.workloads);
    expect(await row(page, MARKUP).getByRole('link').innerText()).to.equal(`${workloads}`);

    await button(row(page, MARKUP), 'Budget').click();
    await fill(page, { CPU: '32', Memory: 'plenty' });
    await submitDialog(page, 'Save');
    expect(await failureAt(page, 'Memory')).to.include('is not a quantity');
    await fill(page, { Memory: '128Gi' });
    await save(page, 'Save');
    await row(page, MARKUP).getByText('0 of 128Gi').waitFor();
    await inspect(page, 'teams');

    await button(row(page, MARKUP), 'Edit').click();
    await fill(page, { 'Other label values': 'im' });
    await save(page, 'Save');
    expect(await ok(api.getTeam({ path: { teamId: 'chat' } }))).to.deep.include({
      clusters: ['sample-*'],
      ownerValues: ['im'],
    });
  });

  it('adds a user who is limited to a team, resets the password and disables the user', async () => {
    const page = await ui.open('/admin/access');
    await button(page, 'Add a user').click();
    await fill(page, { Username: 'admin', 'Full name': MARKUP, Password: PASSWORD });
    await field(page, 'Role on the whole fleet').selectOption('');
    await field(page, 'payments').selectOption('operator');
    ui.expectRefusal(409);
    await submitDialog(page, 'Add the user');
    expect(await failureAt(page, 'Username')).to.include('is taken');
    await inspectDialog(page, 'user-form');
    await fill(page, { Username: 'ana' });
    await save(page, 'Add the user');
    await row(page, MARKUP).getByText('operator of payments').waitFor();
    await inspect(page, 'users');

    await button(row(page, 'ana'), 'Reset password').click();
    await submitDialog(page, 'Reset the password');
    const { me } = await signIn(ui.hub.url, 'ana', await page.getByRole('dialog').locator('pre').innerText());
    expect(me.user).to.deep.include({ scope: 'teams', teamRoles: [{ team: 'payments', role: 'operator' }] });
    await button(page, 'Done').click();

    await button(row(page, 'ana'), 'Edit').click();
    await field(page, 'Role on the whole fleet').selectOption('admin');
    await field(page, 'Disabled').check();
    await save(page, 'Save');
    expect(await ok(api.getUser({ path: { username: 'ana' } }))).to.deep.include({
      role: 'admin',
      teamRoles: [],
      disabled: true,
    });

    await tab(page, 'Sign-in and roles');
    await page.getByText('--oidc-issuer').waitFor();
    await inspect(page, 'sign-in-settings');
  });

  it('shows a new token once, and revokes it', async () => {
    const page = await ui.open('/admin/access?tab=tokens');
    await button(page, 'Create a token').click();
    await fill(page, { Description: MARKUP, Expiry: '2020-01-01T00:00' });
    ui.expectRefusal(400);
    await submitDialog(page, 'Create the token');
    expect(await failureAt(page, 'Expiry')).to.include('Expiry must be in the future');
    await fill(page, { Expiry: '' });
    await submitDialog(page, 'Create the token');
    const token = await page.getByRole('dialog').locator('pre').innerText();
    expect((await ui.hub.as(token).getSummary()).status).to.equal(200);
    await inspectDialog(page, 'token-shown');
    await button(page, 'Done').click();
    await inspect(page, 'tokens');
    await button(page, 'Create a token').click();
    expect(await page.content()).not.to.include(token);
    await button(page, 'Cancel').click();

    await button(row(page, MARKUP), 'Revoke').click();
    await save(page, 'Revoke');
    expect((await ui.hub.as(token).getSummary()).status).to.equal(401);
    await button(page, 'With revoked').click();
    await row(page, MARKUP).getByText('Revoked').waitFor();
  });

  it('says when a new admin token expires, and reviews tokens after a restore', async () => {
    let page = await ui.open('/admin/access?tab=tokens');
    const tokens = [];
    for (const end of ['It expires', 'It works until it is revoked']) {
      await button(page, 'Create a token').click();
      await fill(page, { Description: `script ${tokens.length}` });
      await field(page, 'Role').selectOption('admin');
      if (tokens.length > 0) await field(page, 'Never expires').check();
      await submitDialog(page, 'Create the token');
      await page.getByText(end).waitFor();
      tokens.push(ui.hub.as(await page.getByRole('dialog').locator('pre').innerText()));
      await button(page, 'Done').click();
    }

    await ui.hub.db('api_tokens').whereLike('description', 'script %').update({ suspended_at: ui.hub.db.fn.now() });
    page = await ui.open('/admin/access');
    await page.getByText('The hub was restored from a backup').waitFor();
    await inspect(page, 'suspended');
    await button(row(page, 'script 0'), 'Revoke').click();
    await save(page, 'Revoke');
    await button(page, 'Reinstate all').click();
    await submitDialog(page, 'Reinstate');
    await page.getByText('The hub was restored from a backup').waitFor({ state: 'detached' });
    expect([(await tokens[0].getMe()).status, (await tokens[1].getMe()).status]).to.deep.equal([401, 200]);
  });

  it('sets up a channel, a rule and the digest, and lists what was delivered', async () => {
    const receiver = await startReceiver([404], [200]);
    const page = await ui.open('/admin/notifications');
    await page.getByText('No channels yet').waitFor();
    await button(page, 'Add a channel').click();
    await field(page, 'Type').selectOption('webhook');
    await fill(page, { Name: 'on-call', URL: receiver.url, 'Signing secret': 'short' });
    ui.expectRefusal(400);
    await submitDialog(page, 'Add the channel');
    expect(await failureAt(page, 'Signing secret')).to.include('at least 16 characters');
    await inspectDialog(page, 'channel-form');
    await fill(page, { 'Signing secret': SECRET });
    await save(page, 'Add the channel');
    await button(page, 'Send a test').click();
    await row(page, 'on-call').getByText('404').waitFor();
    await inspect(page, 'channels');

    await button(page, 'Edit').click();
    expect(await page.content())
      .not.to.include(PRIVATE)
      .and.not.to.include(SECRET);
    await fill(page, { Name: 'platform' });
    await save(page, 'Save');
    await button(page, 'Send a test').click();
    const [, { path, headers, text }] = await receiver.received(2);
    expect([path, headers['x-kerf-signature']]).to.deep.equal([`/${PRIVATE}`, signatureOf(text)]);

    await tab(page, 'Rules');
    await button(page, 'Add a rule').click();
    await fill(page, { Name: MARKUP, Clusters: 'sample-*' });
    await field(page, 'Automation paused').check();
    await field(page, 'platform').check();
    await inspectDialog(page, 'rule-form');
    await save(page, 'Add the rule');
    await row(page, MARKUP).getByText('Rolled back, Failed, Automation paused').waitFor();
    await inspect(page, 'rules');

    await tab(page, 'Digest');
    await button(page, 'Edit').click();
    await field(page, 'Day').selectOption('Friday');
    await field(page, 'platform').check();
    await fill(page, { Time: '16:30', 'Time zone': 'Berlin' });
    await submitDialog(page, 'Save');
    expect(await failureAt(page, 'Time zone')).to.include('IANA name');
    await inspectDialog(page, 'digest-form');
    await fill(page, { 'Time zone': 'Europe/Berlin' });
    await save(page, 'Save');
    expect(await ok(api.getNotificationDigest())).to.include({ weekday: 5, time: '16:30', timezone: 'Europe/Berlin' });
    await button(page, 'Send it now').click();
    expect((await receiver.received(3))[2].body.kind).to.equal('digest');
    await inspect(page, 'digest');

    await tab(page, 'Deliveries');
    await row(page, 'Digest').waitFor();
    await inspect(page, 'deliveries');
    await page.getByLabel('Outcome', { exact: true }).selectOption('failed');
    await row(page, 'Digest').waitFor({ state: 'detached' });
    await row(page, 'Test').getByText('404').waitFor();
  });

  it('finds a change in the audit log, and shows what differs', async () => {
    const user = await asNewUser(ui.hub, { username: 'audited', role: 'admin' });
    const body = { id: 'search', namespaces: ['search'], reason };
    await ok(api.createTeam({ body }));
    const change = { ...body, namespaces: ['search', 'index'], description: MARKUP, reason: MARKUP };
    await ok(user.updateTeam({ path: { teamId: 'search' }, headers: ifMatch(1), body: change }));

    const page = await ui.open('/admin/audit', { role: 'viewer' });
    await inspect(page, 'audit');
    const rows = page.getByRole('table', { name: 'Audit log' }).locator('tbody tr');
    const expectRows = (count) => eventually(async () => (await rows.count()) === count);
    await page.getByLabel('Kind').selectOption('team');
    await page.getByLabel('Who').fill('audited');
    await expectRows(1);
    await button(row(page, MARKUP), 'Details').click();
    const diff = page.getByRole('table', { name: 'Changes' });
    expect(await diff.locator('del').allInnerTexts()).to.deep.equal(['[search]']);
    expect(await diff.locator('ins').allInnerTexts()).to.have.members(['[search, index]', MARKUP]);
    await inspectDialog(page, 'audit-entry');
    await page.getByRole('link', { name: 'All its changes' }).click();
    await expectRows(2);

    const time = await rows.first().locator('time').getAttribute('datetime');
    const day = await page.evaluate((at) => new Date(at).toLocaleDateString('sv'), time);
    await page.getByLabel('To', { exact: true }).fill('2020-01-01');
    await page.getByText('No change matches').waitFor();
    await page.getByLabel('To', { exact: true }).fill(day);
    await expectRows(2);
  });

  it('lists versions, and checks for an update', async () => {
    const release = {
      tag_name: 'v90.1.0',
      name: MARKUP,
      html_url: `${ui.hub.url}/docs`,
      published_at: '2026-01-02T03:04:05Z',
    };
    const source = await startReceiver([200, {}, JSON.stringify([release])]);
    await ok(api.createCluster({ body: { name: 'behind', environment: 'prod', reason } }));
    await ok(api.reportWorkloadStatus({ path: { cluster: 'behind' }, body: { items: [], agentVersion: '0.0.1' } }));
    ui.hub.modules.fleet.options = { updateUrl: new URL(source.origin) };

    const page = await ui.open('/admin/maintenance');
    await row(page, 'behind').getByText('Older', { exact: true }).waitFor();
    await button(page, 'Check now').click();
    await page.getByRole('heading', { name: 'Upgrade to 90.1.0' }).waitFor();
    await page.getByText(MARKUP).waitFor();
    await inspect(page, 'maintenance');
  });

  it('offers an operator no write, and shows a team only its own', async () => {
    await addChannel(api, (await startReceiver()).url);
    const operator = await ui.open('/admin/access', { role: 'operator' });
    await operator.getByRole('heading', { name: 'No access' }).waitFor();
    const expectNoWrite = async (page) => {
      await settled(page);
      expect(await page.locator('main button.button:not(figure *)').allInnerTexts(), page.url()).to.deep.equal([]);
    };
    const visit = async (page, name) => {
      await page.getByRole('link', { name, exact: true }).click();
      await page.getByRole('heading', { name, level: 1 }).waitFor();
      await expectNoWrite(page);
    };
    for (const name of ['Pricing', 'Datasources', 'Teams', 'Maintenance', 'Notifications']) await visit(operator, name);
    for (const name of ['Rules', 'Digest']) {
      await tab(operator, name);
      await operator.getByRole('tabpanel', { name }).waitFor();
      await expectNoWrite(operator);
    }

    const member = await ui.open('/admin/pricing', {
      scope: 'teams',
      teamRoles: [{ team: 'payments', role: 'operator' }],
    });
    await expectNoWrite(member);
    await visit(member, 'Teams');
    expect(await member.locator('td:first-child strong').allInnerTexts()).to.deep.equal(['Payments']);
    const offered = await member.getByRole('group', { name: 'Administration' }).getByRole('link').allInnerTexts();
    expect(offered.filter((name) => /Datasources|Access|Notifications|Maintenance/.test(name))).to.deep.equal([]);
  });
});
