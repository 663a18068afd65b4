import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { parse as parseCsv } from 'csv-parse/sync';
import { dollars } from '../../../web/kit/format.ts';
import { inspect, useConsole } from '../../support/console.ts';

const rowsOf = (page) => page.getByRole('table', { name: 'Holdings' }).locator('tbody tr');

describe('the ledger in the console', () => {
  const ui = useConsole();

  it("shows each team's cost by day, and exports the same as CSV", async () => {
    const page = await ui.open('/ledger', { role: 'viewer' });
    await page.getByRole('img', { name: 'cost by day' }).waitFor();
    await inspect(page, 'ledger');

    await page.getByLabel('Team', { exact: true }).selectOption('data');
    await page.getByRole('button', { name: 'By day' }).click();
    await page.getByRole('columnheader', { name: 'Day' }).waitFor();
    const [file] = await Promise.all([page.waitForEvent('download'), page.getByText('Export CSV').click()]);
    const lines = parseCsv(readFileSync(await file.path()), { columns: true, cast: true });
    expect(new Set(lines.map(({ team }) => team))).to.deep.equal(new Set(['data']));

    // A day that is over, so that its figures stand still.
    const day = lines.at(-5);
    for (const figure of ['requestedUSD', 'tenantUSD', 'deviceHours']) expect(day[figure], figure).to.be.above(0);
    const date = new Date(day.from).toLocaleDateString('en-US', { dateStyle: 'medium', timeZone: 'UTC' });
    expect(await rowsOf(page).filter({ hasText: date }).innerText()).to.include(dollars(day.totalUSD));
  });

  it("shows a team's viewer that team alone", async () => {
    const page = await ui.open('/ledger', { scope: 'teams', teamRoles: [{ team: 'payments', role: 'viewer' }] });
    await rowsOf(page).first().waitFor();
    expect(await rowsOf(page).locator('td:first-child').allInnerTexts()).to.deep.equal(['payments']);
  });
});
