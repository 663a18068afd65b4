// Times the Opportunities page in Chromium, on a built hub with PostgreSQL and 100,000 workloads in 2,000 namespaces.
import pg from 'pg';
import { launchChromium } from '../test/console/browser.ts';
import { PASSWORD, signIn } from '../test/support/api.ts';
import { mochaHooks } from '../test/support/cleanup.ts';
import { serve } from '../test/support/cli.ts';
import { ENGINES, keyFile } from '../test/support/hub.ts';

const WORKLOADS = 100_000;
const NAMESPACES = 2000;
const ROUNDS = 5;

/** Copies of the sample's workloads, each with a recommendation of its own. */
async function grow(url) {
  const db = new pg.Client({ connectionString: url.href });
  await db.connect();
  await db.query(`
    create temporary table copies as
      select *, cluster || '/' || space || '/' || kind || '/' || name || '-' || nth as new_id, gen_random_uuid() as advice
      from workloads, generate_series(1, ${WORKLOADS} / 100) nth,
        lateral (select 'space-' || abs(hashtext(id || nth)) % ${NAMESPACES} as space) place
      order by nth limit ${WORKLOADS} - (select count(*) from workloads);
    insert into workloads (id, cluster, namespace, kind, name, team, has_requests, in_metrics, recommendation_id,
        confidence, risk_flags, gpu_status, savings_cpu, savings_memory)
      select new_id, cluster, space, kind, name || '-' || nth, team, true, true, advice,
        confidence, risk_flags, gpu_status, savings_cpu + nth / 100.0, savings_memory from copies;
    insert into recommendations (id, workload_id, generated_at, body)
      select advice, new_id, generated_at, body from copies join recommendations on recommendations.id = recommendation_id;
  `);
  await db.query('vacuum analyze');
  await db.end();
}

async function timed(action) {
  const began = performance.now();
  await action();
  return Math.round(performance.now() - began);
}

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

try {
  const { url } = await ENGINES.PostgreSQL();
  const storage = ['--database-url', url.href, '--secrets-key-file', keyFile()];
  const hub = await serve(['--sample', ...storage], { env: { ALLOT_ADMIN_PASSWORD: PASSWORD }, until: /could save/ });
  await grow(url);
  const context = await (await launchChromium()).newContext({ baseURL: hub.url });
  const [name, value] = (await signIn(hub.url, 'admin')).cookie.split('=');
  await context.addCookies([{ name, value, url: hub.url }]);
  context.setDefaultTimeout(600_000);
  const page = await context.newPage();

  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await round(page));
  const median = (step) => rounds.map((one) => one[step]).sort((a, b) => a - b)[Math.floor(ROUNDS / 2)];
  const results = Object.fromEntries(Object.keys(rounds[0]).map((step) => [step, { ms: median(step) }]));

  await page.goto('/opportunities');
  await page.getByText(`of ${WORKLOADS.toLocaleString('en-US')}`).waitFor();
  const exportAll = () => Promise.all([page.waitForEvent('download'), page.getByText('Export CSV').click()]);
  console.table({ ...results, 'Export all as CSV, once': { ms: await timed(exportAll) } });
} finally {
  await mochaHooks.afterAll();
}
