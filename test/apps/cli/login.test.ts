import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { addCluster } from '../../identity/teams/fixtures.ts';
import { reason } from '../../rightsizing/hub/fixtures.ts';
import { ADMIN_TOKEN, apiAt, ok, PASSWORD, signIn } from '../../support/api.ts';
import { ENGINES, useHub } from '../../support/hub.ts';
import { needs } from '../../support/programs.ts';
import { person } from './support.ts';

const NEW_PASSWORD = 'another password, a new one';

describe('allot login', () => {
  const hub = useHub(ENGINES.embedded);
  const fileOf = ({ folder }) => join(folder, 'allot/logins.json');
  const addUser = (username, mustChangePassword) =>
    ok(hub.api.createUser({ body: { username, role: 'operator', password: PASSWORD, mustChangePassword, reason } }));
  before(() => addCluster(hub, 'dev', ['shop/cart']));

  it('keeps a token for its own hub only, where nobody else can read it', async () => {
    const me = person();
    const { token, value } = await ok(hub.api.createToken({ body: { role: 'ui', description: 'cli', reason } }));
    await me.refused(2, 'workloads', 'allot login URL');
    await me.refused(1, `login ${hub.url} --with-token`, 'invalid_token', { input: 'wrong\n' });
    await me.ok(`login ${hub.url}/v1/ --with-token`, { input: `${value}\n` });
    expect(statSync(fileOf(me)).mode & 0o777).to.equal(0o600);

    await Promise.all([
      me.refused(2, 'patch . --cluster typo', 'Choose with --cluster: dev.'),
      me.refused(1, 'tokens', 'role_forbidden'),
      me.ok('tokens', { env: { ALLOT_TOKEN: ADMIN_TOKEN } }),
      me.refused(2, 'workloads', 'Not logged in to', { env: { ALLOT_URL: `${hub.url}/another` } }),
    ]);

    await ok(hub.api.revokeToken({ path: { tokenId: token.id }, body: { reason } }));
    await me.refused(1, 'workloads', 'Run "allot login" again');
    writeFileSync(fileOf(me), `${value} is no JSON`);
    expect((await me.exits(1, 'workloads')).stderr)
      .to.include('is damaged')
      .and.not.include(value.slice(0, 8));
  });

  it('signs a user in, through a required change of password, writes as them, and signs out', async () => {
    await addUser('ada', true);
    const me = person();
    const login = `login ${hub.url} --user ada`;
    await me.refused(2, login, 'No new password', { input: `${PASSWORD}\n` });
    await me.ok(login, { input: `${PASSWORD}\r\n${NEW_PASSWORD}` });
    const stored = readFileSync(fileOf(me), 'utf8');
    expect(stored).to.not.include(PASSWORD).and.not.include(NEW_PASSWORD);

    expect((await me.json('pause dev --reason test')).by).to.include({ name: 'ada' });
    await me.ok('logout');
    const { cookie } = JSON.parse(stored).logins[0].session;
    expect((await apiAt(hub.url, null, { cookie }).getMe()).status).to.equal(401);
    expect(JSON.parse(readFileSync(fileOf(me), 'utf8')).logins).to.deep.equal([]);
  });

  describe('on a terminal', () => {
    needs('script');

    it('shows no password, and asks again for a new one that will not do', async () => {
      await addUser('grace', true);
      const twice = (first, second = first) => [
        ['New password: ', first],
        ['again: ', second],
      ];
      const { code, screen } = await person().onTerminal(`login ${hub.url}`, [
        ['User name', 'grace'],
        ['Password: ', PASSWORD],
        ...twice(NEW_PASSWORD, 'a slip of the finger'),
        ...twice('tiny'),
        ...twice(NEW_PASSWORD),
      ]);
      expect(code, screen).to.equal(0);
      expect(screen).to.include('The two differ').and.include('as grace (operator)');
      for (const secret of [PASSWORD, NEW_PASSWORD, 'slip', 'tiny']) expect(screen).to.not.include(secret);
      await signIn(hub.url, 'grace', NEW_PASSWORD);
    });
  });
});
