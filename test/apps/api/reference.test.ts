import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { operations } from '../../../generated/operations.ts';
import { ADMIN_TOKEN } from '../../support/api.ts';
import { launchChromium, needsChromium } from '../../support/chromium.ts';
import { contract } from '../../support/contract.ts';
import { ENGINES, useHub } from '../../support/hub.ts';
import { ROOT } from '../../support/programs.ts';

describe('the API reference', () => {
  const hub = useHub(ENGINES.embedded);

  it('serves the contract without a token', async () => {
    expect(await (await fetch(`${hub.url}/openapi.json`)).json()).to.deep.equal(contract);
    expect(await (await fetch(`${hub.url}/openapi.yaml`)).text()).to.equal(
      readFileSync(join(ROOT, 'openapi.yaml'), 'utf8'),
    );
  });

  it('serves the files that openapi.yaml refers to, and needs none for openapi.json', async () => {
    const filesIn = async (path) =>
      new Set((await (await fetch(hub.url + path)).text()).match(/(?<=\$ref"?: ['"])[^#'"]+/g));
    expect(await filesIn('/openapi.json')).to.have.length(0);
    const files = await filesIn('/openapi.yaml');
    expect(files).to.include('crds/rightsizingpolicies.yaml');
    for (const file of files) {
      expect(await (await fetch(`${hub.url}/${file}`)).text()).to.equal(readFileSync(join(ROOT, file), 'utf8'));
    }
  });

  describe('in a browser', () => {
    needsChromium();
    let browser;
    before(async () => {
      browser = await launchChromium();
    });
    after(() => browser?.close());

    it('lists every operation and can call one, with nothing from elsewhere', async () => {
      const page = await browser.newPage();
      const [origins, errors] = [new Set(), []];
      page.on('request', (request) => origins.add(new URL(request.url()).origin));
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      await page.goto(`${hub.url}/docs`);

      await page.getByRole('button', { name: 'Authorize', exact: true }).click();
      await page.locator('.auth-container input').fill(ADMIN_TOKEN);
      await page.locator('.auth-btn-wrapper .authorize').click();
      await page.locator('.close-modal').click();
      await page.getByText('Describe the caller').click();
      await page.getByRole('button', { name: 'Try it out' }).click();
      await page.getByRole('button', { name: 'Execute' }).click();
      await page.locator('.live-responses-table').getByText('"admin"').waitFor();

      expect(await page.locator('.opblock').count()).to.equal(Object.keys(operations).length);
      expect([[...origins], errors]).to.deep.equal([[hub.url], []]);
    });
  });
});
