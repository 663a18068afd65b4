// Calls every operation that serves a team's user, so one that is added later is covered too.
import { expect } from 'chai';
import { operations } from '../../../generated/operations.ts';
import { ok } from '../../support/api.ts';
import { describeOperation } from '../../support/contract.ts';
import { needs } from '../../support/programs.ts';
import { addCluster, addTeam, inSeconds, kubeconfigText, useSharedHub } from './fixtures.ts';

const MARKER = 'zq7marker';

describe("One team's tenants", () => {
  needs('postgres');
  const hub = useSharedHub('PostgreSQL');
  let cluster, rivals, user;

  before(async () => {
    cluster = await addCluster(hub);
    rivals = await addTeam(hub, `${MARKER}-team`);
    await rivals.setBudget({ cpu: '10' });
    const rival = await rivals.member('operator', { username: `${MARKER}-user` });
    user = await (await addTeam(hub)).member('operator');
    await ok(cluster.create(user, 'ours'));
    await ok(
      cluster.create(rival, 'theirs', { displayName: MARKER, resources: { cpu: '1' }, expiresAt: inSeconds(3600) }),
    );
    cluster.put('theirs', { kubeconfig: kubeconfigText(MARKER) });
    cluster.put(`${MARKER}-gitops`, { spec: { owner: MARKER, team: rivals.id } });
    await cluster.sync();
    await ok(rival.getTenantKubeconfig(cluster.at('theirs')));
  });

  /** The operations whose replies hold the marker, without what a refusal repeats of the request. */
  async function leaksTo(api, methods) {
    const found = new Set();
    for (const [id, { method, access, hasBody }] of Object.entries(operations)) {
      if (!access.teamScoped || !methods.includes(method)) continue;
      const filters = describeOperation(id)
        .parameters.filter((one) => one.in === 'query')
        .map(({ name }) => name);
      const names = { cluster: cluster.name, team: rivals.id, teamId: rivals.id, targetId: `${cluster.name}/theirs` };
      const queries = [{}, ...filters.filter((name) => name in names).map((name) => ({ [name]: names[name] }))];
      for (const query of queries) {
        const body = hasBody ? { metadata: { name: 'theirs' }, spec: { sleep: true } } : undefined;
        const reply = await api[id]({ path: { ...names, name: 'theirs' }, query, body });
        const text = JSON.stringify(reply.body ?? '');
        if ((reply.status >= 400 ? text.replaceAll(rivals.id, '') : text).includes(MARKER)) found.add(id);
      }
    }
    return [...found];
  }

  it('are there for an admin to find', async () => {
    const expected = [
      'listAllTenants',
      'listTenants',
      'getTenant',
      'getTenantKubeconfig',
      'listTenantBudgets',
      'queryConfigAudit',
    ];
    expect(await leaksTo(hub.api, ['get'])).to.include.members(expected);
  });

  it("are in no reply to another team's user, and stay as they were", async () => {
    expect(await leaksTo(user, ['get', 'post', 'put', 'patch', 'delete'])).to.deep.equal([]);
    expect((await user.getTenantUsage(cluster.at('theirs'))).status).to.equal(404);
    expect((await cluster.get('theirs')).version).to.equal(1);
    expect(await cluster.names(user)).to.deep.equal(['ours']);
  });
});
