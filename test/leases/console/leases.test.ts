import { expect } from 'chai';
import { addSampleHistory } from '../../../apps/hub/sample/history.ts';
import { groupBy } from '../../../platform/domain/collections.ts';
import { allPages, ok } from '../../support/api.ts';
import {
  button,
  closed,
  failureAt,
  inspect,
  MARKUP,
  startSampleHub,
  submitDialog,
  useConsole,
} from '../../support/console.ts';
import { eventually } from '../../support/programs.ts';
import { newLab } from '../support/labs.ts';

const rowOf = (page, table, hasText) =>
  page.getByRole('table', { name: table }).locator('tbody tr').filter({ hasText });
const send = (page, name) => submitDialog(page, name, { reason: '' });

describe('leases in the console', () => {
  // A hub of its own, as the sample's leases run out minutes after they are added.
  const ui = useConsole(startSampleHub);

  it("lets an admin queue in the sample's lab, get the device and release it", async () => {
    const path = { namespace: 'sample-lab' };
    const spec = { username: 'lena', team: 'platform' };
    await ok(
      ui.hub.api.createClient({ path, body: { metadata: { name: 'lena', labels: { role: 'developer' } }, spec } }),
    );
    const page = await ui.open('/leases?namespace=sample-lab', { role: 'admin', username: 'lena' });
    await rowOf(page, 'Devices', 'rpi4-04').getByText('Offline').waitFor();
    await rowOf(page, 'Active leases', 'Reserved').waitFor();

    // Its holder has minutes left, so the test takes the device over and cannot be overtaken by the clock.
    const [held] = (await ok(ui.hub.api.listLeases({ path, query: { state: 'active', client: 'kofi' } }))).items;
    const holder = { ...path, name: held.metadata.name };
    await ok(ui.hub.api.updateLease({ path: holder, body: { extendBy: '1h' } }));

    await button(page, 'Acquire a device').click();
    await page.getByLabel('Labels').fill('board=orin');
    await page.getByText('Matches 1 device, 0 free.').waitFor();
    await send(page, 'Acquire');
    // The policy puts people before the CI jobs that came earlier.
    expect(await rowOf(page, 'Queue', 'lena').getByRole('cell').first().innerText()).to.equal('1');
    await closed(page);
    await inspect(page, 'leases');

    await ok(ui.hub.api.releaseLease({ path: holder }));
    await rowOf(page, 'Devices', 'orin-01').getByText('you', { exact: true }).waitFor();
    await button(rowOf(page, 'Active leases', 'lena'), 'Release').click();
    await send(page, 'Release');
    await rowOf(page, 'Devices', 'orin-01').getByText('ends in').waitFor();
    await button(page, 'Ended').click();
    await rowOf(page, 'Ended leases', 'Released by lena.').waitFor();
  });

  it('lets a user reserve, extend and share as their own client, and nothing more', async () => {
    const lab = newLab(ui.hub, 'yard');
    await lab.addExporter('bench');
    await lab.addClient('noor', {}, { username: 'noor' });
    const other = await lab.addClient('other');
    const held = await other.take({ context: { note: MARKUP } }, { name: 'nightly' });
    const page = await ui.open('/leases?namespace=yard', {
      username: 'noor',
      scope: 'teams',
      teamRoles: [{ team: 'data', role: 'viewer' }],
    });

    await button(rowOf(page, 'Active leases', 'other'), 'nightly').click();
    await page.getByRole('dialog').getByText(`note=${MARKUP}`).waitFor();
    expect(await button(page, 'Release').count()).to.equal(0);
    await inspect(page, 'lease');
    await button(page, 'Close').click();

    ui.expectRefusal(400, 409);
    const localTime = (hours) =>
      page.evaluate(
        (time) => new Date(time).toLocaleString('sv').slice(0, 16).replace(' ', 'T'),
        Date.now() + hours * 3600_000,
      );
    await button(rowOf(page, 'Devices', 'bench'), 'Acquire').click();
    await page.getByLabel('Duration').fill('soon');
    await send(page, 'Acquire');
    expect(await failureAt(page, 'Duration')).to.match(/duration/i);
    await page.getByLabel('Duration').fill('1h');
    await page.getByLabel('Begin').fill(await localTime(0.5));
    await send(page, 'Reserve');
    expect(await failureAt(page, 'Begin')).to.match(/The earliest free begin is [A-Z][a-z]{2} \d/);
    await inspect(page, 'lease-acquire');
    await page.getByLabel('Begin').fill(await localTime(4));
    await send(page, 'Reserve');
    await closed(page);

    const own = rowOf(page, 'Active leases', 'Reserved');
    await button(own, 'Extend').click();
    await send(page, 'Extend');
    await closed(page);
    await button(own, 'Share').click();
    await page.getByRole('checkbox', { name: 'other' }).check();
    await send(page, 'Save');
    await closed(page);
    const [{ spec }] = (await ok(other.listLeases({ path: lab.path, query: { client: 'noor' } }))).items;
    expect(spec).to.deep.include({ duration: '1h30m0s', sharedWith: ['other'], exporterRef: { name: 'bench' } });
    expect((await lab.get(held)).status.ended).to.equal(false);
  });

  it("shows a team's viewer that team's lab alone, without actions", async () => {
    const lab = newLab(ui.hub, 'tills');
    await lab.configure({ team: 'payments' });
    const exporter = await lab.addExporter('till');
    await (await lab.addClient('ci')).take();
    await eventually(async () => (await lab.exporter('till')).status.exporterStatus === 'LeaseReady');
    await exporter.report('BeforeLeaseHookFailed', { message: MARKUP });

    const page = await ui.open('/leases', { scope: 'teams', teamRoles: [{ team: 'payments', role: 'viewer' }] });
    await rowOf(page, 'Devices', 'Hook failed').getByText(MARKUP).waitFor();
    expect(await page.getByLabel('Namespace').locator('option').allInnerTexts()).to.deep.equal(['tills']);
    expect(await page.getByRole('button', { name: /^(Acquire|Extend|Share|Release|Withdraw)/ }).count()).to.equal(0);
  });

  it('gives no device of the sample to two leases at once, and adds nothing on a second start', async () => {
    const leases = await allPages(ui.hub.api.listLeases, {
      path: { namespace: 'sample-lab' },
      query: { state: 'all' },
    });
    const granted = leases.map(({ status }) => status).filter(({ exporterRef }) => exporterRef);
    expect(granted.length).to.be.above(500);
    for (const spans of groupBy(granted, ({ exporterRef }) => exporterRef.name).values()) {
      spans.sort((a, b) => a.beginTime.localeCompare(b.beginTime));
      expect(spans.filter((span, index) => index > 0 && !(spans[index - 1].endTime <= span.beginTime))).to.deep.equal(
        [],
      );
    }

    const tables = ['device_leases', 'lease_exporters', 'tenants', 'tenant_periods', 'workload_periods'];
    const count = () => Promise.all(tables.map((table) => ui.hub.db(table).count()));
    await ui.hub.settled();
    const before = await count();
    await addSampleHistory(ui.hub.modules);
    expect(await count()).to.deep.equal(before);
  });
});
