import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import fc from 'fast-check';
import { parseAllDocuments } from 'yaml';
import { addSampleHistory } from '../../../apps/hub/sample/history.ts';
import { changesBetween } from '../../../web/kit/changes.ts';
import { roundDollars } from '../../../web/kit/format.ts';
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
import { ENGINES, startTestHub } from '../../support/hub.ts';
import { ifMatch, reason } from '../hub/fixtures.ts';

const field = (scope, label) => scope.getByLabel(label, { exact: true });
const region = (page, name) => page.getByRole('region', { name, exact: true });
const tab = (page, name) => page.getByRole('tab', { name, exact: true }).click();
const rowsOf = async (scope, name) =>
  (await scope.getByRole('table', { name }).locator('tbody tr').allInnerTexts()).map((row) => row.split('\t'));

async function save(page, label = 'Save', confirm = undefined) {
  await field(page, 'Reason').fill(MARKUP);
  if (confirm) await page.getByLabel('to confirm').fill(confirm);
  await button(page, label).click();
}

describe('the difference of two values', () => {
  it('names each field that was added, changed or removed', () => {
    const before = { a: { kept: 1, gone: true }, list: ['x'], rows: [{ n: 1 }], labels: { 'app.io/x': '1' } };
    const after = { rows: [{ n: 2 }], list: ['x', 'y'], a: { kept: 1 }, labels: { 'app.io/x': 1 }, lifted: [] };
    expect(changesBetween(before, after)).to.deep.equal([
      { path: 'a.gone', before: 'true', after: undefined },
      { path: 'list', before: '[x]', after: '[x, y]' },
      { path: 'rows[0].n', before: '1', after: '2' },
      { path: 'labels["app.io/x"]', before: '"1"', after: '1' },
      { path: 'lifted', before: undefined, after: '[]' },
    ]);
  });

  it('is empty only for equal values, and names no field twice', () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(null, '', '1', 1, false),
        fc.array(tie('value'), { maxLength: 2 }),
        fc.record({ a: tie('value'), 'a.a': tie('value') }, { requiredKeys: [] }),
      ),
    }));
    const property = fc.property(value, value, (a, b) => {
      const paths = changesBetween(a, b).map(({ path }) => path);
      expect(changesBetween(a, structuredClone(a))).to.deep.equal([]);
      expect(paths.length === 0).to.equal(JSON.stringify(a) === JSON.stringify(b));
      expect(new Set(paths).size).to.equal(paths.length);
    });
    fc.assert(property, { seed: 7, numRuns: 2000 });
  });
});

describe('policies in the console', () => {
  // A hub of its own, since policies change the modes that other files read.
  const ui = useConsole(async () => {
    const hub = await startTestHub(await ENGINES.embedded(), { sample: true });
    await hub.settled();
    await addSampleHistory(hub.modules);
    return hub;
  });
  let api;
  before(() => ({ api } = ui.hub));
  after(() => ui.hub?.stop());
  const stored = async (name) => (await ok(api.listPolicies())).items.find((policy) => policy.name === name);

  it('previews and creates a policy, changes it, reverts it, exports it, deletes it and brings it back', async () => {
    const spec = { priority: 100, selector: { namespaces: ['shop'] }, cpu: { mode: 'auto-patch' } };
    const policy = { type: 'policy', name: 'shop', clusters: ['sample-eu'], spec };
    const expected = await ok(api.previewPolicyChange({ body: { changes: [{ op: 'upsert', policy }] } }));
    expect(expected.workloadsChanged).to.be.above(0);

    const page = await ui.open('/admin/policies');
    await page.getByRole('link', { name: 'New policy' }).click();
    await field(page, 'Name').fill('shop');
    await field(page, 'Description').fill(MARKUP);
    await field(page, 'sample-eu').check();
    await field(page, 'Namespaces').fill('shop');
    await field(page, 'CPU mode').selectOption('auto-patch');
    const impact = region(page, 'Impact');
    await impact.getByText(`${expected.workloadsChanged} of ${expected.workloadsEvaluated} workloads`).waitFor();
    expect(await impact.innerText()).to.include(
      `${roundDollars(expected.splitIntoAutoPatchUSD.savings.total)} a month`,
    );
    expect(await impact.getByRole('link').allInnerTexts()).to.deep.equal(expected.items.map(({ name }) => name));
    await inspect(page, 'policy-new');
    expect(await stored('shop')).to.equal(undefined);

    await page.getByLabel('Go ahead although').check();
    await save(page, 'Create the policy', 'sample-eu');
    await page.getByRole('heading', { name: 'shop', exact: true }).waitFor();
    expect(await stored('shop')).to.deep.include({ ...policy, description: MARKUP });

    await field(page, 'CPU mode').selectOption('off');
    await page.getByText('Applying', { exact: true }).click();
    const freezes = page.getByRole('group', { name: 'Freeze windows', exact: true });
    await button(freezes, 'Add a recurring one').click();
    await field(freezes, 'Schedule').fill('0 16 * * fri');
    await field(freezes, 'Duration').fill('64h');
    await tab(page, 'Clusters');
    await page.getByText('No agent has reported', { exact: true }).waitFor();
    await tab(page, 'Rules');
    await impact.getByText('auto-patch → off').first().waitFor();
    await inspect(page, 'policy-edit');
    await save(page, 'Save', 'sample-eu');
    await page.getByText('version 2', { exact: true }).waitFor();
    const changed = {
      ...spec,
      cpu: { mode: 'off' },
      apply: { freezeWindows: [{ schedule: '0 16 * * fri', duration: '64h' }] },
    };
    expect((await stored('shop')).spec).to.deep.equal(changed);

    await tab(page, 'YAML');
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
    const [manifest] = parseAllDocuments(readFileSync(await download.path(), 'utf8'), { schema: 'yaml-1.1' });
    expect(manifest.toJS()).to.deep.include({ kind: 'RightsizingPolicy', metadata: { name: 'shop' }, spec: changed });

    await tab(page, 'Versions');
    await region(page, 'Version 2').getByText(MARKUP).waitFor();
    expect(await rowsOf(region(page, 'Version 2'), 'Changes')).to.have.deep.members([
      ['spec.cpu.mode', 'auto-patch', 'off'],
      ['spec.apply.freezeWindows[0].schedule', 'not set', '0 16 * * fri'],
      ['spec.apply.freezeWindows[0].duration', 'not set', '64h'],
    ]);
    await inspect(page, 'policy-versions');
    const revertToFirst = async () => {
      await page.getByLabel('Go ahead although').check();
      await submitDialog(page, 'Revert', { confirm: 'sample-eu' });
      await closed(page);
    };
    await button(region(page, 'Version 1'), 'Revert to this').click();
    await page.getByRole('dialog').getByText('off → auto-patch').first().waitFor();
    await inspect(page, 'policy-revert');
    await revertToFirst();
    expect(await stored('shop')).to.deep.include({ spec, version: 3 });
    await tab(page, 'Rules');
    expect(await field(page, 'CPU mode').inputValue()).to.equal('auto-patch');

    await button(page, 'Delete').click();
    await page.getByRole('dialog').getByText('auto-patch → audit').first().waitFor();
    await submitDialog(page, 'Delete', { confirm: 'sample-eu' });
    await page.getByText('deleted this').waitFor();
    expect(await stored('shop')).to.equal(undefined);
    await page.getByRole('main').getByRole('link', { name: 'Policies' }).click();
    await tab(page, 'Deleted');
    await page.getByRole('link', { name: 'shop' }).click();
    await tab(page, 'Versions');
    await button(region(page, 'Version 1'), 'Revert to this').click();
    await revertToFirst();
    expect(await stored('shop')).to.deep.include({ spec, version: 5 });
  });

  it("shows the hub's problems at their fields", async () => {
    ui.expectRefusal(400, 409);
    const page = await ui.open('/admin/policies/new?cluster=sample-staging');
    const refusedAt = async (label) => {
      await save(page, 'Create the policy');
      return failureAt(page, label);
    };
    await field(page, 'Name').fill('careful-payments');
    await region(page, 'Impact').getByText('No preview: There is a policy named careful-payments').waitFor();
    expect(await refusedAt('Name')).to.include('already');

    await field(page, 'Name').fill('batch');
    await page.getByText('Guardrails', { exact: true }).click();
    await field(page, 'Cooldown').fill('2d');
    await page.locator('summary', { hasText: 'Guardrails' }).click();
    expect(await refusedAt('Cooldown')).to.match(/^Cooldown must .*24h/);
    await field(page, 'Cooldown').fill('');

    await page.getByText('Applying', { exact: true }).click();
    await button(page, 'Add a recurring one').first().click();
    await field(page, 'Schedule').fill('every night');
    await field(page, 'Duration').fill('4h');
    expect(await refusedAt('Schedule')).to.match(/^Schedule /);
    expect(await stored('batch')).to.equal(undefined);
  });

  it('keeps what was typed through a conflict, even when both sides create the defaults', async () => {
    ui.expectRefusal(409, 412);
    const page = await ui.open('/clusters/sample-staging?tab=defaults');
    const write = (spec) => ({ type: 'cluster-default', clusters: ['sample-staging'], spec, reason });
    const expectConflict = async (theirs, mine) => {
      await save(page);
      await page.getByRole('radio', { name: `Use mine: ${mine}` }).check();
      expect(await field(page, 'Profile').inputValue()).to.equal(mine);
      expect(await rowsOf(page, 'Unsaved changes')).to.deep.equal([['spec.profile', theirs, mine]]);
      await button(page, 'Save').click();
      await region(page, 'Unsaved changes').waitFor({ state: 'detached' });
      expect((await stored('ro-cluster-defaults')).spec.profile).to.equal(mine);
    };

    await field(page, 'Profile').selectOption('dev');
    const { id } = await ok(api.createPolicy({ body: write({ profile: 'production' }) }));
    await expectConflict('production', 'dev');

    await field(page, 'Profile').selectOption('high-availability');
    await ok(api.updatePolicy({ path: { policyId: id }, headers: ifMatch(2), body: write({ profile: 'production' }) }));
    await expectConflict('production', 'high-availability');
    await inspect(page, 'cluster-defaults');
  });

  it('previews the global defaults, and shows them as what a policy inherits', async () => {
    const page = await ui.open('/admin/defaults');
    await field(page, 'Memory mode').selectOption('off');
    await region(page, 'Impact').getByText('audit → off').first().waitFor();
    await inspect(page, 'defaults');
    await save(page, 'Save', '2 prod clusters');
    await page.getByRole('link', { name: 'See the versions' }).waitFor();
    expect((await stored('ro-global-defaults')).spec).to.deep.equal({ priority: 0, memory: { mode: 'off' } });

    await page.goto('/admin/policies/new');
    await field(page, 'Memory mode').getByText('Inherit (off)').waitFor({ state: 'attached' });
  });

  it('lists policies from Git read-only, and offers a viewer no write', async () => {
    const body = { role: 'agent', cluster: 'sample-us', description: 'For a test', reason };
    const agent = ui.hub.as((await ok(api.createToken({ body }))).value);
    const { id, name } = await stored('careful-payments');
    const spec = { priority: 25, selector: { matchLabels: { tier: 'web' } }, memory: { mode: 'off' } };
    const policyInventory = [
      { name: 'from-git', source: 'git', priority: 25, generation: 1, valid: true, matchedWorkloads: 4, spec },
      { name, source: 'hub', hubPolicyId: id, priority: 20, generation: 0, valid: false, message: MARKUP },
    ];
    await ok(agent.reportWorkloadStatus({ path: { cluster: 'sample-us' }, body: { items: [], policyInventory } }));

    const page = await ui.open('/admin/policies', { role: 'viewer' });
    const expectNoWrite = async () => {
      await settled(page);
      const main = page.getByRole('main');
      expect(await main.locator('form').count()).to.equal(0);
      expect(
        await main
          .locator('.button')
          .filter({ hasText: /New|Delete|Revert|Save/ })
          .count(),
      ).to.equal(0);
    };
    await page.getByText('refused in sample-us').waitFor();
    await inspect(page, 'policies');
    const names = (await rowsOf(page, 'Policies')).map(([first]) => first.split(/\s/)[0]);
    expect(names.slice(-3)).to.deep.equal(['databases-at-night', 'from-git', 'careful-payments']);
    await expectNoWrite();
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export YAML').click()]);
    const exported = parseAllDocuments(readFileSync(await download.path(), 'utf8')).map(
      (one) => one.toJS().metadata.name,
    );
    expect(exported).to.deep.equal(names.filter((one) => one !== 'from-git'));
    await button(page, 'View').click();
    await page.getByRole('dialog').getByText('mode: "off"').waitFor();
    await page.keyboard.press('Escape');

    await page.getByRole('link', { name }).click();
    await page.getByRole('row', { name: 'Least confidence 0.9' }).waitFor();
    await inspect(page, 'policy-read-only');
    await expectNoWrite();
    await tab(page, 'Versions');
    await region(page, 'Version 1').waitFor();
    await expectNoWrite();
    await tab(page, 'Clusters');
    await page.getByRole('row', { name: `sample-us Refused ${MARKUP}` }).waitFor();
    await inspect(page, 'policy-clusters');

    await page.getByRole('link', { name: 'Defaults' }).click();
    await page.getByRole('row', { name: 'Cooldown 24h (inherited)' }).waitFor();
    await expectNoWrite();
    await page.goto('/admin/policies/new');
    await page.getByRole('heading', { name: 'No access' }).waitFor();
  });
});
