// Times the Opportunities page in Chromium, on a built hub with PostgreSQL and 100,000 workloads in 2,000 namespaces.
import { asNewUser } from '../test/support/api.ts';
import { launchChromium } from '../test/support/chromium.ts';
import { benchmark, median, millisecondsOf } from './measuring.ts';
import { startStoredFleet } from './stored-fleet.ts';

const WORKLOADS = 100_000;
const ROUNDS = 5;

const timed = async (action) => Math.round(await millisecondsOf(action));

async function round(page) {
  const button = (name) => page.getByRole('button', { name, exact: true });
  const shows = (selector) => page.waitForFunction((wanted) => document.querySelector(wanted), selector);
  const changesRows = (action) => async () => {
    const before = await page.locator('.ranking').textContent();
    await action();
    const isNew = (old) => (document.querySelector('.ranking[aria-busy=false]')?.textContent ?? old) !== old;
    await page.waitForFunction(isNew, before);
  };
  return {
    'Open the page': await timed(() => page.goto('/opportunities').then(() => shows('.ranking td'))),
    'Until the facets are counted too': await timed(() => shows('.facet label')),
    'Next page': await timed(changesRows(() => button('Next').click())),
    'Sort by name': await timed(changesRows(() => button('Workload').click())),
    'Search, with the pause of 250 ms': await timed(changesRows(() => page.getByLabel('Search names').fill('cart'))),
  };
}

await benchmark(async () => {
  const hub = await startStoredFleet(WORKLOADS);
  const context = await (await launchChromium()).newContext({ baseURL: hub.url });
  const [name, value] = (await asNewUser(hub)).cookie.split('=');
  await context.addCookies([{ name, value, url: hub.url }]);
  context.setDefaultTimeout(600_000);
  const page = await context.newPage();

  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await round(page));
  const results = Object.fromEntries(
    Object.keys(rounds[0]).map((step) => [step, { ms: median(rounds.map((one) => one[step])) }]),
  );

  await page.goto('/opportunities');
  await page.getByText(`of ${WORKLOADS.toLocaleString('en-US')}`).waitFor();
  const exportAll = () => Promise.all([page.waitForEvent('download'), page.getByText('Export CSV').click()]);
  console.table({ ...results, 'Export all as CSV, once': { ms: await timed(exportAll) } });
});
