import { expect } from 'chai';
import { authorize } from '../../domain/access/caller.ts';
import { TokenRole } from '../../generated/models.ts';
import { operations } from '../../generated/operations.ts';
import { expectProblem, ok } from '../support/api.ts';
import { describeOperation } from '../support/contract.ts';
import { onEachEngine, useHub } from '../support/hub.ts';

/** Which entry of `x-access.allow` lets a token in. An admin token needs none. */
const ADMITTED_BY = { ui: 'viewer', agent: 'agent', pricing: 'pricing' };
const path = { cluster: 'east', id: 'east/shop/Deployment/api', tokenId: '999', policyId: crypto.randomUUID() };
// Invalid for every operation: a 400 proves that the caller got in, and nothing is changed.
const invalid = { path, query: { nonsense: 1 }, headers: { 'if-match': '1' } };

onEachEngine('access', (newStorage) => {
  const hub = useHub(newStorage);
  const tokens = {};
  before(async () => {
    for (const name of ['east', 'west'])
      await ok(hub.api.createCluster({ body: { name, environment: 'prod', reason: 'test' } }));
    for (const role of TokenRole) {
      const body = { role, cluster: role === 'agent' ? 'east' : undefined, description: role, reason: 'test' };
      tokens[role] = (await ok(hub.api.createToken({ body }))).value;
    }
  });

  for (const [id, { hasBody }] of Object.entries(operations)) {
    const { allow } = describeOperation(id)['x-access'];
    it(`${id} admits ${allow.join(' and ')}, and decides that before validating`, async () => {
      const call = (token) => hub.as(token)[id]({ ...invalid, body: hasBody ? '{not json' : undefined });
      await expectProblem(call(''), 401, 'unauthorized');
      await expectProblem(call('ro-unknown'), 401, 'invalid_token');
      for (const role of TokenRole) {
        if (role === 'admin' || allow.includes(ADMITTED_BY[role]))
          expect((await call(tokens[role])).status, role).to.equal(400);
        else await expectProblem(call(tokens[role]), 403, 'role_forbidden');
      }
    });
  }

  it('holds an agent to its own cluster, whether or not the other exists', async () => {
    const agent = hub.as(tokens.agent);
    await ok(agent.listRecommendations({ path }));
    for (const cluster of ['west', 'nowhere'])
      await expectProblem(agent.listRecommendations({ path: { cluster } }), 403, 'cluster_forbidden');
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

  it('keep a caller who is limited to teams out of fleet-wide operations', () => {
    const caller = {
      actor: { type: 'user', name: 'a' },
      grants: ['viewer'],
      scope: { clusters: 'all', teams: ['shop'] },
    };
    expect(() => authorize(caller, operations.listWorkloads.access)).to.not.throw();
    expect(() => authorize(caller, operations.getClusterAdmin.access))
      .to.throw()
      .with.property('code', 'scope_forbidden');
  });
});
