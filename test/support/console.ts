// One Chromium and one hub with the sample fleet serve the `console` folders of all modules.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect } from 'chai';
import { addSampleHistory } from '../../apps/hub/sample/history.ts';
import { asNewUser } from './api.ts';
import { launchChromium, needsChromium } from './chromium.ts';
import { once } from './cleanup.ts';
import { ENGINES, startTestHub } from './hub.ts';
import { ROOT } from './programs.ts';

/** If a page took it for markup, the request for the image would fail and be logged. */
export const MARKUP = '<img src=x onerror=alert(1)>';

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const closed = (page) => page.getByRole('dialog').waitFor({ state: 'detached' });

const DESKTOP = { width: 1360, height: 860 };
const TABLET = { width: 820, height: 1100 };
const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

const sharedBrowser = once(() => {
  if (!existsSync(join(ROOT, 'dist/web/index.html'))) throw new Error('Build the console first: make build');
  return launchChromium();
});

export async function startSampleHub() {
  const hub = await startTestHub(await ENGINES.embedded(), { sample: true });
  await hub.settled();
  await addSampleHistory(hub.modules);
  return hub;
}

export const sharedHub = once(startSampleHub);

/** Inside a `describe`. A test fails if the browser logs an error that `expectRefusal` did not announce. */
export function useConsole(getHub = sharedHub) {
  needsChromium();
  let [contexts, errors, refusals] = [[], [], []];

  const ui = {
    hub: undefined,
    /** Opens a page as a new user with these fields, or as nobody for `null`. `page.api` calls the hub as that user. */
    async open(path, user = { role: 'admin' }) {
      const context = await (
        await sharedBrowser()
      ).newContext({ baseURL: ui.hub.url, viewport: DESKTOP, reducedMotion: 'reduce' });
      contexts.push(context);
      context.setDefaultTimeout(Number(process.env.BROWSER_TIMEOUT ?? 60) * 1000);
      const page = await context.newPage();
      page.on('console', (line) => line.type() === 'error' && errors.push(`${line.text()} ${line.location().url}`));
      page.on('pageerror', (error) => errors.push(error.stack));
      if (user) {
        page.api = await asNewUser(ui.hub, user);
        const [name, value] = page.api.cookie.split('=');
        await context.addCookies([{ name, value, url: ui.hub.url }]);
      }
      await page.goto(path);
      return page;
    },
    /** Chromium logs each reply of 400 and above as an error. */
    expectRefusal: (...statuses) => refusals.push(...statuses),
  };

  before(async () => {
    [ui.hub] = await Promise.all([getHub(), sharedBrowser()]);
  });
  afterEach(async function () {
    const unexpected = errors.filter((error) => !refusals.some((status) => error.includes(`a status of ${status}`)));
    const closing = contexts;
    if (process.env.SCREENSHOTS && this.currentTest.state === 'failed') {
      await closing
        .at(-1)
        ?.pages()[0]
        ?.screenshot({ path: join(process.env.SCREENSHOTS, 'failed.png') });
    }
    await Promise.all(closing.map((context) => context.close()));
    [contexts, errors, refusals] = [[], [], []];
    expect(unexpected, `errors in the browser: ${unexpected.join('\n')}`).to.deep.equal([]);
  });
  return ui;
}

/** Waits until nothing is loading. A hidden tab loads only once it is chosen. */
export async function settled(page) {
  await page.waitForFunction(
    () =>
      document.querySelector('h1') &&
      ![...document.querySelectorAll('[aria-busy=true]')].some((element) => element.checkVisibility()),
  );
}

/**
 * Checks the page as it is now: axe finds nothing serious, and the page is no wider than a tablet. With SCREENSHOTS
 * set to a folder, it also checks the dark theme, and saves `<name>-{light,dark,tablet}.png` there.
 */
export async function inspect(page, name) {
  await settled(page);
  await expectAccessible(page);
  const folder = process.env.SCREENSHOTS;
  const shoot = (look) => folder && page.screenshot({ path: join(folder, `${name}-${look}.png`), fullPage: true });
  await shoot('light');
  if (folder) {
    await setTheme(page, 'dark');
    await shoot('dark');
    await expectAccessible(page);
    await setTheme(page, 'light');
  }
  await page.setViewportSize(TABLET);
  await shoot('tablet');
  expect(await page.evaluate(() => document.documentElement.scrollWidth), `the width of ${name}`).to.be.at.most(
    TABLET.width,
  );
  await page.setViewportSize(DESKTOP);
}

export async function setTheme(page, colorScheme) {
  await page.emulateMedia({ colorScheme });
  await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
}

export async function expectAccessible(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  const serious = await page.evaluate(async () => {
    const { violations } = await window.axe.run({ resultTypes: ['violations'] });
    return violations
      .filter(({ impact }) => ['serious', 'critical'].includes(impact))
      .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  });
  expect(serious, `axe on ${page.url()}: ${serious.join('\n')}`).to.deep.equal([]);
}

/** Fills in the reason, and the name of a prod cluster if given, then sends the open dialog's form. */
export async function submitDialog(page, button, { reason = 'For a test', confirm } = {}) {
  const dialog = page.getByRole('dialog');
  if (reason) await dialog.getByLabel('Reason').fill(reason);
  if (confirm) await dialog.getByLabel('to confirm').fill(confirm);
  await dialog.getByRole('button', { name: button, exact: true }).click();
}

/** Waits for the failure that a field shows, and returns it. */
export function failureAt(scope, label) {
  const field = scope.getByLabel(label, { exact: true });
  return field.locator('xpath=ancestor::*[contains(@class, "field")][1]').getByRole('alert').innerText();
}
