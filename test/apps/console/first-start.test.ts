import { expect } from 'chai';
import { CLIENT, listenAsProvider } from '../../identity/provider.ts';
import { inspect, useConsole } from '../../support/console.ts';
import { ENGINES, startTestHub } from '../../support/hub.ts';

describe('the console of an empty hub with an identity provider', () => {
  let idp;
  const ui = useConsole(async () => {
    idp = await listenAsProvider();
    const oidc = {
      ...CLIENT,
      issuer: idp.issuer,
      name: 'Example',
      scopes: ['openid', 'profile', 'email', 'offline_access'],
      claims: { email: 'email', groups: 'groups' },
      mappings: [{ group: 'sre', role: 'admin' }],
    };
    const hub = await startTestHub(await ENGINES.embedded(), { options: { identity: { oidc } } });
    idp.serve(`${hub.url}/v1/auth/oidc/callback`);
    idp.people.set('sre', { email: 'sre@example.com', groups: ['sre'] });
    return hub;
  });
  after(async () => {
    idp?.stop();
    await ui.hub?.stop();
  });

  it('signs in there, returns to the page that was asked for, and says on each page what to do next', async () => {
    const page = await ui.open('/opportunities?sort=name', null);
    await page.getByRole('link', { name: 'Continue with Example' }).waitFor();
    await inspect(page, 'login-oidc');
    await page.setExtraHTTPHeaders({ 'x-person': 'sre' });
    await page.getByRole('link', { name: 'Continue with Example' }).click();
    await page.getByText('No workloads yet').waitFor();
    expect(page.url()).to.equal(`${ui.hub.url}/opportunities?sort=name`);

    for (const [link, says] of [
      ['Savings', 'Nothing has been saved yet'],
      ['Nodes', 'No clusters yet'],
      ['Activity', 'No agent has acted yet'],
      ['Overview', 'Add a cluster'],
    ]) {
      await page.getByRole('link', { name: link, exact: true }).click();
      await page.getByText(says).waitFor();
    }
    await inspect(page, 'empty');
  });

  it('offers to try again when the hub cannot be reached, and remembers the theme', async () => {
    const page = await ui.open('/account');
    await page.getByRole('button', { name: 'dark theme' }).click();
    await page.reload();
    await page.locator('html[data-theme=dark]').waitFor();

    ui.expectRefusal(502);
    await page.route('**/v1/audit?*', (route) => route.fulfill({ status: 502, body: '<h1>Bad Gateway</h1>' }));
    await page.getByRole('link', { name: 'Activity' }).click();
    await page.getByRole('alert').getByText('The hub answered with the status 502.').waitFor();
    await page.unrouteAll();
    await page.getByRole('button', { name: 'Try again' }).click();
    await page.getByText('No agent has acted yet').waitFor();
  });
});
