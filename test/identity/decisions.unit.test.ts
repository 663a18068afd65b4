import { expect } from 'chai';
import { Command } from 'commander';
import fc from 'fast-check';
import { UserRole } from '../../generated/models.ts';
import { groupsOf, localPathOr, rolesOf } from '../../modules/identity/domain/identity.ts';
import { networkOf } from '../../modules/identity/domain/limits.ts';
import { signInFlags } from '../../modules/identity/hub/flags.ts';

const SEEDED = { seed: 20261225, numRuns: 500 };

describe('role mappings', () => {
  const TEAMS = ['a', 'b', 'c'];
  const GROUPS = ['w', 'x', 'y', 'z'];
  const group = fc.constantFrom(...GROUPS);
  const mapping = fc.oneof(
    fc.record({ group, role: fc.constantFrom(...UserRole) }),
    fc.record({ group, role: fc.constantFrom('viewer', 'operator'), teams: fc.subarray(TEAMS, { minLength: 1 }) }),
  );

  it('give on each team the highest role that a matching one gives there', () => {
    const rank = (...roles) => Math.max(-1, ...roles.map((role) => UserRole.indexOf(role)));
    const holds = (mappings, groups) => {
      const roles = rolesOf(groups, { mappings }, TEAMS);
      for (const team of [...TEAMS, 'unassigned']) {
        const giving = mappings.filter((one) => groups.includes(one.group) && (one.teams?.includes(team) ?? true));
        const onTeam = roles?.teamRoles.find((binding) => binding.team === team)?.role;
        expect(rank(roles?.scope === 'fleet' && roles.role, onTeam)).to.equal(rank(...giving.map(({ role }) => role)));
      }
    };
    fc.assert(fc.property(fc.array(mapping, { maxLength: 6 }), fc.subarray(GROUPS), holds), SEEDED);
  });

  it('fall back to the default only when none matches', () => {
    const rules = { mappings: [{ group: 'x', role: 'viewer', teams: ['gone'] }], defaultRole: 'operator' };
    expect(rolesOf(['y'], rules, [])).to.deep.equal({ role: 'operator', scope: 'fleet', teamRoles: [] });
    expect(rolesOf(['x'], rules, [])).to.deep.equal({ role: 'viewer', scope: 'teams', teamRoles: [] });
  });

  it('read groups from a list, a single value or a nested claim', () => {
    const claims = { 'https://example.com/groups': ['a', 1], one: 'b', realm: { roles: ['c'] }, none: null };
    const found = ['https://example.com/groups', 'one', 'realm.roles', 'none.at.all'].map((groups) =>
      groupsOf(claims, { claims: { groups }, mappings: [] }),
    );
    expect(found).to.deep.equal([['a'], ['b'], ['c'], []]);
  });
});

describe('the page after a sign-in', () => {
  it('is always on the hub', () => {
    const text = fc.string({ unit: fc.constantFrom('/', '\\', '\t', '\n', '.', '@', ':', ' ', 'a'), maxLength: 6 });
    const isLocal = (path) => new URL(localPathOr('/', `/${path}`), 'https://hub.example').host === 'hub.example';
    fc.assert(fc.property(text, isLocal), SEEDED);
    expect(localPathOr('/', 'https://example.com')).to.equal('/');
  });
});

describe("a caller's network", () => {
  it('is its IPv4 address or its IPv6 /64, however that is written', () => {
    for (const address of ['192.0.2.1', '::ffff:192.0.2.1', '192.0.2.1:4711'])
      expect(networkOf(address)).to.equal('192.0.2.1');
    for (const address of ['2001:db8:0:1::1', '2001:0DB8::1:2:3:4:5', '[2001:db8:0:1::]:443'])
      expect(networkOf(address)).to.equal('2001:db8:0:1::/64');
  });
});

describe('the options for signing in', () => {
  const PROVIDER = '--oidc-issuer https://login.example.com --oidc-client-id allot';
  function read(line, environment = {}) {
    const command = new Command().exitOverride().configureOutput({ writeErr: () => undefined });
    for (const option of signInFlags.options()) command.addOption(option);
    return signInFlags.read(command.parse(line.split(' ').filter(Boolean), { from: 'user' }).opts(), environment);
  }

  it('describe a provider', () => {
    const mappings =
      '--oidc-role-mapping cn=ops,dc=example=admin;a:b=viewer --oidc-role-mapping shop=operator:cart,pay';
    const options = read(`${PROVIDER} ${mappings} --disable-local-sign-in --trusted-proxies 10.0.0.0/8,::1`, {
      ALLOT_OIDC_CLIENT_SECRET: 'secret\n',
    });
    expect(options).to.deep.include({ localSignIn: false, trustedProxies: ['10.0.0.0/8', '::1'] });
    expect(options.oidc).to.deep.include({
      name: 'login.example.com',
      clientSecret: 'secret',
      scopes: ['openid', 'profile', 'email', 'offline_access'],
      mappings: [
        { group: 'cn=ops,dc=example', role: 'admin' },
        { group: 'a:b', role: 'viewer' },
        { group: 'shop', role: 'operator', teams: ['cart', 'pay'] },
      ],
    });
  });

  for (const [line, message, environment] of [
    ['', 'ALLOT_ADMIN_PASSWORD must have at least 8', { ALLOT_ADMIN_PASSWORD: 'short' }],
    ['--trusted-proxies 0.0.0.0/0', 'CIDR ranges'],
    ['--trusted-proxies 10.0.0.0/33', 'CIDR ranges'],
    ['--oidc-client-id allot', 'need --oidc-issuer'],
    ['--oidc-issuer http://login.example.com', 'must use HTTPS'],
    ['--oidc-issuer https://login.example.com', 'needs --oidc-client-id'],
    [PROVIDER, 'Nobody could sign in'],
    [`${PROVIDER} --oidc-role-mapping sre=root`, 'Give a group and a role'],
    [`${PROVIDER} --oidc-role-mapping sre=viewer:`, 'Give a group and a role'],
    [`${PROVIDER} --oidc-role-mapping sre=admin:shop`, 'cannot be limited to teams'],
  ]) {
    it(`refuse ${line || 'a short password'}`, () => expect(() => read(line, environment)).to.throw(message));
  }
});
