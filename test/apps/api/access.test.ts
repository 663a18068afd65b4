import { expect } from 'chai';
import { TokenRole } from '../../../generated/models.ts';
import { operations } from '../../../generated/operations.ts';
import { apiAt, asNewUser, expectProblem, ok } from '../../support/api.ts';
import { describeOperation } from '../../support/contract.ts';
import { onEachEngine, useHub } from '../../support/hub.ts';

const shop = (role) => [{ team: 'shop', role }];

/** Each kind of caller, with the entries of `x-access.allow` that it meets on the fleet and on a team. */
const CALLERS = {
  nobody: { token: null, refusal: '401 unauthorized' },
  'unknown token': { token: 'ro-unknown', refusal: '401 invalid_token' },
  'ended session': { user: {}, signsOut: true, refusal: '401 unauthorized' },
  'admin token': { role: 'admin', fleet: ['viewer', 'operator', 'admin', 'agent', 'pricing', 'coordination'] },
  'ui token': { role: 'ui', fleet: ['viewer'] },
  'agent token': { role: 'agent', fleet: ['agent'] },
  'pricing token': { role: 'pricing', fleet: ['pricing'] },
  'metrics token': { role: 'metrics', fleet: ['metrics'] },
  'coordination token': { role: 'coordination', fleet: ['coordination'] },
  "Client's token": { role: 'client', fleet: ['client'] },
  viewer: { user: { role: 'viewer' }, fleet: ['session', 'viewer'] },
  operator: { user: { role: 'operator' }, fleet: ['session', 'viewer', 'operator'] },
  admin: { user: { role: 'admin' }, fleet: ['session', 'viewer', 'operator', 'admin'] },
  'team viewer': { user: { scope: 'teams', teamRoles: shop('viewer') }, fleet: ['session'], team: ['viewer'] },
  'team operator': {
    user: { scope: 'teams', teamRoles: shop('operator') },
    fleet: ['session'],
    team: ['viewer', 'operator'],
  },
  'viewer who operates a team': {
    user: { teamRoles: shop('operator') },
    fleet: ['session', 'viewer'],
    team: ['operator'],
  },
  'admin with a temporary password': {
    user: { role: 'admin', mustChangePassword: true },
    refusal: '403 password_change_required',
    except: ['getMe', 'changeOwnPassword'],
  },
  'admin without the CSRF token': {
    user: { role: 'admin' },
    dropsCsrfToken: true,
    fleet: ['session', 'viewer', 'operator', 'admin'],
  },
};

function expectedOutcome(id, { refusal, except = [], dropsCsrfToken, fleet = [], team = [] }) {
  const { allow, teamScoped } = describeOperation(id)['x-access'];
  const meets = (grants) => grants.some((grant) => allow.includes(grant));
  if (allow.includes('anyone') || except.includes(id)) return 'admitted';
  if (refusal) return refusal;
  if (dropsCsrfToken && operations[id].method !== 'get') return '403 csrf_invalid';
  if (meets(fleet)) return 'admitted';
  if (meets(team)) return teamScoped ? 'admitted' : '403 scope_forbidden';
  return '403 role_forbidden';
}

/** A Kubernetes Status has no finer code than its reason. */
function asKubernetesWould(outcome) {
  return outcome.replace(/^401 .*/, '401 Unauthorized').replace(/^403 .*/, '403 Forbidden');
}

const path = {
  cluster: 'east',
  id: 'east/shop/Deployment/api',
  tokenId: '999',
  teamId: 'shop',
  username: 'admin',
  datasourceId: 'local',
  section: 'pricing',
  namespace: 'lab',
  name: 'bench',
  ...Object.fromEntries(['policyId', 'channelId', 'ruleId'].map((name) => [name, crypto.randomUUID()])),
};
// Invalid for every operation: a 400 proves that the caller got in, and nothing is changed.
const invalid = { path, query: { nonsense: 1 }, headers: { 'if-match': '1' } };

onEachEngine('access', (newStorage, engine) => {
  const hub = useHub(newStorage);
  const tokens = {};
  const apis = {};
  const apiOf = async ({ token, role, user, signsOut, dropsCsrfToken }) => {
    if (!user) return hub.as(role ? tokens[role] : token);
    const session = await asNewUser(hub, user);
    if (signsOut) await ok(session.logout());
    return dropsCsrfToken ? apiAt(hub.url, null, { cookie: session.cookie }) : session;
  };
  before(async () => {
    for (const name of ['east', 'west'])
      await ok(hub.api.createCluster({ body: { name, environment: 'prod', reason: 'test' } }));
    for (const role of TokenRole) {
      const limit = { agent: { cluster: 'east' }, coordination: { namespace: 'lab' } }[role];
      const body = { role, ...limit, description: role, reason: 'test' };
      tokens[role] = (await ok(hub.api.createToken({ body }))).value;
    }
    await ok(hub.api.createClient({ path, body: { metadata: { name: path.name } } }));
    tokens.client = (await ok(hub.api.issueClientCredential({ path, body: {} }))).token;
    await ok(hub.api.createTeam({ body: { id: 'shop', reason: 'test' } }));
    for (const [name, caller] of Object.entries(CALLERS)) apis[name] = await apiOf(caller);
  });

  // Every row of the table runs the same few queries, which the tests below it run on both engines.
  for (const [id, { hasBody }] of engine === 'PostgreSQL' ? Object.entries(operations) : []) {
    const { tags, 'x-access': access } = describeOperation(id);
    it(`${id} admits ${access.allow.join(' and ')}, and decides that before validating`, async () => {
      // The callback takes any parameter, and then finds that the hub has no provider.
      const admitted = id === 'oidcCallback' ? 404 : 400;
      const [outcomes, expected] = [{}, {}];
      for (const [name, caller] of Object.entries(CALLERS)) {
        const { status, body } = await apis[name][id]({ ...invalid, body: hasBody ? '{not json' : undefined });
        outcomes[name] = status === admitted ? 'admitted' : `${status} ${body?.reason ?? body?.code}`;
        const outcome = expectedOutcome(id, caller);
        expected[name] = tags.includes('Coordination') ? asKubernetesWould(outcome) : outcome;
      }
      expect(outcomes).to.deep.equal(expected);
    });
  }

  it('holds an agent to its own cluster, whether or not the other exists', async () => {
    const agent = hub.as(tokens.agent);
    await ok(agent.listRecommendations({ path }));
    for (const cluster of ['west', 'nowhere'])
      await expectProblem(agent.listRecommendations({ path: { cluster } }), 403, 'cluster_forbidden');
  });

  for (const role of ['client', 'coordination']) {
    it(`holds a ${role} token to its own namespace in every operation`, async () => {
      const inNamespace = Object.entries(operations).filter(
        ([, { path, access }]) => path.includes('{namespace}') && access.allow.includes(role),
      );
      expect(inNamespace).to.not.have.length(0);
      for (const [id] of inNamespace) {
        const { status, body } = await hub.as(tokens[role])[id]({ ...invalid, path: { ...path, namespace: 'other' } });
        expect([status, body.detail ?? body.message], id).to.deep.equal([
          403,
          'This token is for the namespace lab only.',
        ]);
      }
    });
  }

  it('says who may call, and what the caller is', async () => {
    const refusalOf = async (call) => (await expectProblem(call, 403, 'role_forbidden')).detail;
    expect(await refusalOf(hub.as(tokens.ui).releaseLease({ path }))).to.equal(
      "This needs a user who has signed in, or a Client's token, or the role admin. The caller has a token with the role ui.",
    );
    expect(await refusalOf(hub.as(tokens.client).getSummary())).to.equal(
      "This needs the role viewer. The caller has a Client's token.",
    );
  });

  it('describes the caller', async () => {
    expect(await ok(hub.as(tokens.ui).getMe())).to.include({ authMethod: 'token', role: 'viewer', scope: 'fleet' });
    expect(await ok(hub.api.getMe())).to.include({ role: 'admin', tokenId: '1' });
  });

  it('says how to authenticate, and takes no other scheme', async () => {
    const { status, headers } = await hub.as('').getMe({ headers: { authorization: `Basic ${tokens.admin}` } });
    expect([status, headers.get('www-authenticate')]).to.deep.equal([401, 'Bearer']);
  });
});

describe('the access rules of the contract', () => {
  it('let no viewer write', () => {
    const writes = Object.values(operations).filter(({ method }) => method !== 'get');
    expect(writes.filter(({ access }) => access.allow.includes('viewer'))).to.deep.equal([]);
  });

  const idsWhere = (holds) => Object.keys(operations).filter((id) => holds(operations[id].access));

  it('leave only signing in and out open', () => {
    const open = ['getAuthProviders', 'login', 'logout', 'oidcLogin', 'oidcCallback'];
    expect(idsWhere(({ allow }) => allow.includes('anyone'))).to.have.members(open);
  });

  it("let a team's operator change only a workload, whose team the hub can look up", () => {
    const ids = idsWhere(({ allow, teamScoped }) => teamScoped && allow.includes('operator'));
    expect(ids).to.not.have.length(0);
    for (const id of ids) expect(operations[id].path).to.match(/^\/v1\/workloads\/\{id\}/);
  });
});
