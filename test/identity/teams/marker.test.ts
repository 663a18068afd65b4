// Calls every operation of the contract as a user of one team, so an operation that is added later is covered too.
import { createHash } from 'node:crypto';
import { expect } from 'chai';
import { operations } from '../../../generated/operations.ts';
import { ifMatch, inHours, reason } from '../../rightsizing/hub/fixtures.ts';
import { asNewUser, ok } from '../../support/api.ts';
import { describeOperation, resolve } from '../../support/contract.ts';
import { ENGINES, useHub } from '../../support/hub.ts';
import { eventually, needs } from '../../support/programs.ts';
import { addCluster, addTeam, refOf, workloadOf } from './fixtures.ts';

const MARKER = 'zq7marker';
const RIVAL = `${MARKER}-team`;
const marked = (what) => `${MARKER}-${what}`;

/** Ends the session that the other calls need. */
const LEFT_OUT = ['logout'];
/** A download is audited, and so changes what other reads give. The ledger grows with the clock: test/cost has its figures. */
const UNSTEADY_READS = ['getTenantKubeconfig', 'getLedger'];
const END = inHours(1);
const TIMES_AND_DIGESTS = /\d{4}-\d\d-\d\dT[\d:.]+Z|c-[\da-f]{16}/g;

// On the faster engine only: it makes hundreds of calls, and both engines run the same SQL.
describe("One team's data", () => {
  needs('postgres');
  const hub = useHub(ENGINES.PostgreSQL);
  let shared, user, own, theirs;

  /** Everything that can be said of a workload, with `text` wherever there is room for it. */
  async function fill(cluster, workload, text, operator) {
    const path = { id: cluster.idOf(workload) };
    const { recommendation } = await ok(hub.api.getWorkload({ path }));
    const labels = { [text]: text };
    await cluster.report(workload, {
      labels,
      namespaceLabels: labels,
      policy: text,
      reason: 'Cooldown',
      message: text,
    });
    const [{ name, current, recommended }] = recommendation.containers;
    const change = { containers: [{ name, from: current, to: recommended }], resources: ['cpu', 'memory'] };
    const applied = { type: 'applied', reason: 'AutoPatch', recommendationID: recommendation.id, ...change };
    // Realized savings grow with the clock, so the user's own team has none, and any that the user reads are leaked.
    const event = text === MARKER ? { ...applied, time: inHours(-5) } : {};
    await cluster.send(workload, { ...event, message: text, details: labels });
    const override = { description: text, spec: { cpu: { mode: 'off' } }, reason: text };
    const { id } = await ok(operator.putWorkloadOverride({ path, body: override }));
    // The override has queued a run.
    await hub.settled();
    const latest = (await ok(hub.api.getWorkload({ path }))).recommendation;
    const approval = { recommendationID: latest.id, overrideReadiness: true, reason: text };
    await ok(hub.api.approveRecommendation({ path, body: approval }));
    return id;
  }

  /** As an agent reports one that was made with kubectl and is ready. */
  function tenantOf(team, text) {
    const kubeconfig = JSON.stringify({
      clusters: [{ name: text, cluster: { server: `https://${text}.example.com` } }],
      users: [{ name: text, user: { token: text } }],
      contexts: [{ name: text, context: { cluster: text, user: text } }],
      'current-context': text,
    });
    return {
      name: text,
      uid: crypto.randomUUID(),
      fromHub: false,
      createdAt: inHours(0),
      spec: { team, owner: text, displayName: text, resources: { cpu: '4' } },
      status: { phase: 'Ready', namespace: text, message: text },
      kubeconfig,
      kubeconfigDigest: createHash('sha256').update(kubeconfig).digest('hex'),
    };
  }

  /** A team's namespace of devices, with one object of each kind and a coordination Lease, all called `name`. */
  async function addLab(team, namespace, name) {
    const [path, metadata] = [{ namespace }, { name, labels: { [name]: name } }];
    await ok(hub.api.putLeaseNamespace({ path, body: { spec: { team }, reason: name } }));
    await ok(hub.api.createExporter({ path, body: { metadata } }));
    await ok(hub.api.createClient({ path, body: { metadata } }));
    await ok(
      hub.api.createAccessPolicy({
        path,
        body: { metadata, spec: { policies: [{ from: [{ clientSelector: {} }] }] } },
      }),
    );
    const spec = { clientRef: { name }, selector: { matchLabels: metadata.labels }, duration: '1h' };
    await ok(hub.api.createLease({ path, body: { metadata, spec } }));
    await ok(hub.api.createCoordinationLease({ path, body: { metadata } }));
  }

  before(async () => {
    await addTeam(hub, 'mine', { namespaces: ['mine'] });
    const about = { displayName: marked('name'), description: MARKER, ownerValues: [marked('alias')], reason: MARKER };
    await addTeam(hub, RIVAL, { ...about, namespaces: [`${MARKER}-*`] });
    const secret = workloadOf(`${marked('ns')}/${marked('app')}`);
    secret.containers = [{ ...secret.containers[0], name: marked('container') }];
    shared = await addCluster(hub, 'shared', ['mine/web', secret, `mine/${marked('guest')}`, `nobody/${marked('x')}`]);
    const apart = await addCluster(hub, marked('cluster'), [secret], { description: MARKER, owner: MARKER });
    await shared.report(`mine/${marked('guest')}`, { labels: { team: marked('alias') } });

    const operatorOf = (team, username) =>
      asNewUser(hub, { username, scope: 'teams', teamRoles: [{ team, role: 'operator' }] });
    user = await operatorOf('mine', 'me');
    const rival = await operatorOf(RIVAL, marked('user'));
    const workload = `${secret.namespace}/${secret.name}`;
    const ownPolicy = await fill(shared, 'mine/web', 'ours', user);
    const theirPolicy = await fill(shared, workload, MARKER, rival);
    await fill(apart, workload, MARKER, rival);
    await shared.send(`mine/${marked('guest')}`);

    const tenants = [tenantOf('mine', 'ours'), tenantOf(RIVAL, marked('object'))];
    await ok(shared.agent.reportTenants({ path: { cluster: shared.name }, body: { items: tenants, outcomes: [] } }));
    await ok(hub.api.setTenantBudget({ path: { teamId: RIVAL }, body: { limits: { cpu: '8' }, reason: MARKER } }));
    await addLab('mine', 'mine', 'ours');
    await addLab(RIVAL, secret.namespace, marked('object'));

    const policy = {
      type: 'policy',
      name: marked('policy'),
      spec: { priority: 1, selector: { namespaces: [secret.namespace] } },
    };
    await ok(hub.api.createPolicy({ body: { ...policy, reason: MARKER } }));
    await ok(hub.api.setClusterAutomation({ path: { cluster: apart.name }, body: { paused: true, reason: MARKER } }));
    const { version } = await ok(hub.api.getPricingSettings());
    const value = { clusters: [{ cluster: apart.name, discountPercent: 10 }] };
    await ok(hub.api.putPricingSettings({ headers: ifMatch(version), body: { value, reason } }));
    await hub.settled();

    const namesOf = (cluster, text, team) => {
      const { namespace, name } = refOf(text);
      const id = cluster.idOf(text);
      return { cluster: cluster.name, id, workloadId: id, namespace, workload: name, q: name, team, teamId: team };
    };
    own = { ...namesOf(shared, 'mine/web', 'mine'), name: 'ours', policyId: ownPolicy, username: 'me', actor: 'me' };
    theirs = {
      ...namesOf(apart, workload, RIVAL),
      id: shared.idOf(workload),
      name: marked('object'),
      policyId: theirPolicy,
      targetId: theirPolicy,
      username: marked('user'),
      actor: marked('user'),
    };
  });

  /** The plain request, and one more for each name in `names` and each choice that a parameter offers. */
  function requestsFor(operationId, names) {
    const { parameters, requestBody } = describeOperation(operationId);
    const choicesOf = ({ schema }) => resolve(resolve(schema).items ?? schema).enum ?? [];
    const plain = { path: {}, query: {}, header: {} };
    for (const parameter of parameters.filter(({ required }) => required)) {
      plain[parameter.in][parameter.name] = names[parameter.name] ?? choicesOf(parameter)[0] ?? '1';
    }
    // Otherwise a series gains a point whenever the clock passes a step.
    if (parameters.some(({ name }) => name === 'to')) plain.query.to = END;
    const queries = parameters
      .filter((parameter) => parameter.in === 'query')
      .flatMap(({ name, schema }) => {
        const isList = resolve(schema).type === 'array';
        const choices = choicesOf({ schema });
        const values = name in names ? [names[name]] : isList && choices.length > 0 ? [choices] : choices;
        return values.map((value) => ({ [name]: value }));
      });
    const body = requestBody && { reason, spec: {}, paused: true, recommendationID: crypto.randomUUID() };
    const { path, header: headers } = plain;
    return [{}, ...queries].map((query) => ({ path, query: { ...plain.query, ...query }, headers, body }));
  }

  /** A reply may repeat what it was sent, so that is taken out. */
  async function repliesTo(caller, operationIds, names) {
    const replies = [];
    for (const operationId of operationIds) {
      for (const request of requestsFor(operationId, names)) {
        const { status, headers, body } = await caller[operationId](request);
        let text = JSON.stringify([body, headers.get('location')]);
        const sent = Object.values({ ...request.path, ...request.query }).filter((one) => String(one).includes(MARKER));
        for (const value of status >= 400 ? sent : []) {
          text = text.replaceAll(value, '').replaceAll(encodeURIComponent(value), '');
        }
        replies.push({ operationId, request, status, text });
        if (status === 403) break;
      }
    }
    return replies;
  }

  const all = Object.keys(operations).filter((id) => !LEFT_OUT.includes(id));
  const teamReads = all.filter(
    (id) => operations[id].method === 'get' && operations[id].access.teamScoped && !UNSTEADY_READS.includes(id),
  );
  /** Names their objects, and where the path has a cluster also does so in the one that both teams use. */
  const repliesAboutTheirs = async (caller, ids) => {
    const inCluster = ids.filter((id) => operations[id].path.includes('{cluster}'));
    const nearby = { ...theirs, cluster: shared.name };
    return [...(await repliesTo(caller, ids, theirs)), ...(await repliesTo(caller, inCluster, nearby))];
  };
  const withMarker = (replies) => replies.filter(({ text }) => text.includes(MARKER));

  it('is there for an admin to find', async () => {
    const replies = await repliesAboutTheirs(hub.api, [...teamReads, ...UNSTEADY_READS]);
    const found = withMarker(replies).map(({ operationId }) => operationId);
    expect(found).to.include.members([
      ...['getSummary', 'listWorkloads', 'getWorkloadFacets', 'getWorkload', 'getWorkloadHistory', 'getSavingsTrend'],
      ...['getEffectivePolicy', 'getWorkloadOverride', 'queryAudit', 'queryConfigAudit', 'listClusters', 'listTeams'],
      ...['getTeam', 'getFleetAutomation', 'getWorkloadUsage', 'getPricingSettings', 'getSettings'],
      ...['listAllTenants', 'listTenants', 'getTenant', 'getTenantKubeconfig', 'getTenantUsage', 'listTenantBudgets'],
      ...['listLeaseNamespaces', 'listLeases', 'getLease', 'listExporters', 'listClients', 'listAccessPolicies'],
    ]);
  });

  it("changes no figure that another team's user reads", async () => {
    const realizedIn = (cluster) =>
      eventually(async () => (await ok(hub.api.getRealizedSavings({ query: { cluster } }))).total.total);
    const read = async () => {
      const replies = await repliesTo(user, teamReads, own);
      expect(replies.filter(({ status }) => status !== 200 && status !== 400)).to.deep.equal([]);
      return replies.map(({ operationId, text }) => `${operationId} ${text.replace(TIMES_AND_DIGESTS, '')}`);
    };
    await realizedIn('shared');
    const before = await read();
    const workload = `${marked('more')}/app`;
    await fill(await addCluster(hub, marked('second'), [workload]), workload, MARKER, hub.api);
    await shared.report(workload, { phase: 'Blocked', modes: { cpu: 'auto-patch', memory: 'off' } });
    await shared.send(workload);
    await realizedIn(marked('second'));
    expect(await read()).to.deep.equal(before);
  });

  it("is in no reply to another team's user, whatever the request names", async () => {
    const replies = [...(await repliesAboutTheirs(user, all)), ...(await repliesTo(user, all, own))];
    expect(withMarker(replies)).to.deep.equal([]);
    expect(replies.filter(({ status }) => status >= 500)).to.deep.equal([]);
    const answered = replies.filter(({ status }) => status === 200).map(({ operationId }) => operationId);
    expect(answered).to.include.members(teamReads);
  });
});
