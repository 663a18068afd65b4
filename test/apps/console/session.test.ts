import { expect } from 'chai';
import { ok, PASSWORD } from '../../support/api.ts';
import { failureAt, inspect, MARKUP, submitDialog, useConsole } from '../../support/console.ts';

const reason = 'For a test';

async function signIn(scope, username, password = PASSWORD) {
  await scope.getByLabel('Username').fill(username);
  await scope.getByLabel('Password').fill(password);
  await scope.getByRole('button', { name: 'Sign in' }).click();
}

describe('a session in the console', () => {
  const ui = useConsole();
  const createUser = (fields) =>
    ok(
      ui.hub.api.createUser({
        body: { role: 'viewer', password: PASSWORD, mustChangePassword: false, reason, ...fields },
      }),
    );

  it('leads through sign-in and a new password to the page that was asked for, and out again', async () => {
    await createUser({ username: 'newcomer', mustChangePassword: true });
    const page = await ui.open('/account?from=link', null);
    await inspect(page, 'login');

    ui.expectRefusal(401, 400);
    await signIn(page, 'newcomer', 'a wrong password');
    await page.getByRole('alert').waitFor();
    await signIn(page, 'newcomer');

    const change = async (password, repeated = password) => {
      await page.getByLabel('Current password').fill(PASSWORD);
      await page.getByLabel('New password').fill(password);
      await page.getByLabel('Repeat it').fill(repeated);
      await page.getByRole('button', { name: 'Change password' }).click();
    };
    await change('a new password', 'another');
    expect(await failureAt(page, 'Repeat it')).to.equal('This differs from the new password.');
    await change('short');
    expect(await failureAt(page, 'New password')).to.match(/^New password must .* 8 characters/);
    await change('a new password');

    await page.getByRole('heading', { name: 'Account' }).waitFor();
    expect(page.url()).to.equal(`${ui.hub.url}/account?from=link`);
    await inspect(page, 'account');
    await page.getByRole('button', { name: 'Sign out' }).click();
    await page.waitForURL('/login');
    await page.goto('/account');
    await page.getByRole('heading', { name: 'Sign in' }).waitFor();
  });

  it("explains the identity provider's failure, and never goes on to another site", async () => {
    await createUser({ username: 'redirected' });
    const page = await ui.open('/login?error=oidc_denied&next=//example.test/', null);
    expect(await page.getByRole('alert').innerText()).to.include('no access to Allot');
    await signIn(page, 'redirected');
    await page.waitForURL('/');
  });

  it('keeps what was typed through an ended session and a version conflict', async () => {
    const page = await ui.open('/admin');
    const path = { cluster: 'sample-staging' };
    await page.getByRole('row', { name: path.cluster }).getByRole('button', { name: 'Pause' }).click();
    await page.getByLabel('Reason').fill(MARKUP);

    ui.expectRefusal(401, 412);
    await ok(page.api.logout());
    await ok(ui.hub.api.setClusterAutomation({ path, body: { paused: true, reason: 'Someone else' } }));
    // Not by a click, since a read in the background may have found the session gone and covered the form.
    await page.getByLabel('Reason').evaluate((input) => input.form.requestSubmit());
    await signIn(page.getByRole('dialog', { name: 'Your session has ended' }), page.api.me.user.username);
    await page.getByRole('dialog', { name: 'Your session has ended' }).waitFor({ state: 'detached' });

    await submitDialog(page, 'Pause', { reason: null });
    await page.getByText('Someone else changed this meanwhile').waitFor();
    await inspect(page, 'dialog');
    await submitDialog(page, 'Pause', { reason: null });
    await page.getByRole('cell', { name: MARKUP }).waitFor();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await inspect(page, 'automation');
    await ok(ui.hub.api.setClusterAutomation({ path, body: { paused: false, reason } }));
  });
});
