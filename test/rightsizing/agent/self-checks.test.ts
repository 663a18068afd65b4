import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { parseAllDocuments } from 'yaml';
import { CHECKS } from '../../../modules/fleet/domain/readiness/catalog.ts';
import { runSelfChecks } from '../../../modules/rightsizing/agent/self-checks/index.ts';
import { CAPABILITIES, diagnosticPermissions } from '../../../modules/rightsizing/agent/self-checks/permissions.ts';
import { connect } from '../../../platform/adapters/kubernetes/connect.ts';
import { CONFIG_MAPS } from '../../../platform/adapters/kubernetes/resources.ts';
import { actionsOf } from '../../../platform/agent/needs.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { needsCluster, startCluster } from '../../support/cluster.ts';
import { expectSchema } from '../../support/contract.ts';
import { eventually, findProgram, mustRun, ROOT } from '../../support/programs.ts';

const RBAC = join(ROOT, 'deploy/agent/rbac.yaml');
const INPUT = {
  now: 1_800_000_000,
  agentVersion: '1.2.3',
  namespace: 'allot',
  hub: { version: '1.2.0', minAgentVersion: '1.1.0', clockSkew: -2 },
  readOnly: false,
  unsupportedNodes: [],
  nodes: [],
  namespaces: [],
  policies: [],
};

async function check(client, input = {}) {
  const report = await runSelfChecks({ ...INPUT, client, ...input });
  for (const one of report.checks) expectSchema('ReadinessCheck', one);
  for (const one of report.capabilities) expectSchema('AgentCapability', one);
  const withStatus = (wanted) => report.checks.filter(({ status }) => status === wanted).map(({ id }) => id);
  return { ...report, ...Object.fromEntries(report.checks.map((one) => [one.id, one])), withStatus };
}

describe("the agent's roles", () => {
  it('grant exactly what the checks ask about', () => {
    const objects = parseAllDocuments(readFileSync(RBAC, 'utf8')).map((document) => document.toJS());
    const asked = [...Object.values(CAPABILITIES), diagnosticPermissions()];
    for (const [kind, scope] of Object.entries({ ClusterRole: 'cluster', Role: 'own' })) {
      const granted = objects.filter((object) => object.kind === kind).flatMap(({ rules }) => rules);
      expect(granted.map(({ apiGroups }) => apiGroups.length)).to.satisfy((counts) => counts.every((n) => n === 1));
      expect(actionsOf(granted)).to.have.deep.members(actionsOf(asked.flatMap((one) => one[scope] ?? [])));
      expect(JSON.stringify(granted)).to.not.match(/secrets|proxy|\*/);
    }
  });
});

describe('self-checks on a real API server', () => {
  needsCluster();
  let cluster, agent;
  const clientOf = async (namespace, account) =>
    (await connect({ kubeconfig: await cluster.kubeconfigFor(namespace, account) })).client;
  const until = (client, id, status, input) =>
    eventually(async () => {
      const report = await check(client, input);
      return report[id].status === status && report;
    });
  /** As a person would: pasted into a shell. */
  const runRemedy = ({ remediation }) =>
    mustRun('sh', ['-ec', remediation], {
      cwd: ROOT,
      env: {
        PATH: `${dirname(findProgram('kubectl'))}:${process.env.PATH}`,
        KUBECONFIG: cluster.kubeconfig,
        HOME: scratchFolder(),
      },
    });

  // A cluster of its own, because these tests break CRDs and register a webhook.
  before(async () => {
    cluster = await startCluster({ controllers: false });
    await cluster.kubectl(['apply', '-f', RBAC]);
    agent = await clientOf('allot', 'allot-agent');
  });
  after(() => cluster?.stop());

  it('finds CRDs that are missing or out of date, and its command repairs them', async () => {
    const missing = (await until(agent, 'agent.crds', 'fail'))['agent.crds'];
    expect(missing.message).to.include('The RightsizingPolicy CRD is not installed.');
    await runRemedy(missing);
    await until(agent, 'agent.crds', 'pass');

    const path = '/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/jvm/properties/detect';
    const patch = JSON.stringify([{ op: 'remove', path }]);
    await cluster.kubectl(['patch', 'crd', 'rightsizingpolicies.kerf.getkerf.dev', '--type=json', '-p', patch]);
    const outdated = (await check(agent))['agent.crds'];
    expect(outdated.message).to.equal('The RightsizingPolicy CRD is out of date: it lacks spec.jvm.detect.');
    await runRemedy(outdated);
    await until(agent, 'agent.crds', 'pass');
  });

  it('passes under the shipped roles, in the order of the catalog', async () => {
    const { checks, capabilities, withStatus } = await check(agent);
    expect(CHECKS).to.have.length(34);
    expect(checks.map(({ id }) => id)).to.deep.equal(
      CHECKS.filter(({ source }) => source === 'agent').map(({ id }) => id),
    );
    expect(['fail', 'unknown', 'warn'].map(withStatus)).to.deep.equal([[], [], ['webhook.healthy']]);
    expect(capabilities.map(({ granted }) => granted)).to.deep.equal(Array(7).fill(true));
  });

  it('gives an account without rights the roles that it lacks', async () => {
    const namespace = await cluster.newNamespace('on');
    const client = await clientOf(namespace, 'default');
    const { checks, capabilities, withStatus } = await check(client, { namespace });
    expect(withStatus('fail')).to.deep.equal(Object.keys(CAPABILITIES).map((name) => `rbac.${name}`));
    expect(withStatus('unknown')).to.deep.equal(['agent.crds', 'integration.argocd']);
    expect(capabilities.find(({ name }) => name === 'hpa').missing).to.deep.equal([
      '{"apiGroups":["autoscaling"],"resources":["horizontalpodautoscalers"],"verbs":["patch"]}',
    ]);

    const remedies = checks.filter(({ remediationType }) => remediationType === 'yaml').map((one) => one.remediation);
    await cluster.kubectl(['apply', '-f', '-'], { input: [...new Set(remedies)].join('---\n') });
    await eventually(async () => (await check(client, { namespace })).withStatus('pass').length === checks.length - 1);
  });

  it('reaches the kubelets only once that is asked for', async () => {
    const spec = { resourceAttributes: { resource: 'nodes', subresource: 'proxy', verb: 'get' } };
    const review = () =>
      agent.request('POST', '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews', { body: { spec } });
    expect((await review()).status.allowed).to.equal(false);
    await cluster.kubectl(['apply', '-f', join(ROOT, 'deploy/agent/optional/kubelet-metrics.yaml')]);
    await eventually(async () => (await review()).status.allowed);
  });

  it('keeps a read-only agent from counting as ready for automation', async () => {
    const { withStatus } = await check(agent, { readOnly: true });
    expect(withStatus('fail')).to.deep.equal(['rbac.resize', 'rbac.rollout', 'rbac.hpa', 'rbac.evict']);
  });

  it('tells Argo CD to ignore the agent, keeping what it ignored before', async () => {
    const key = 'resource.customizations.ignoreDifferences.all';
    const metadata = { namespace: await cluster.newNamespace(), name: 'argocd-cm' };
    const before = { managedFieldsManagers: ['kerf-like'], jqPathExpressions: [`.a["it's"]`] };
    await cluster.client.create(CONFIG_MAPS, { metadata, data: { [key]: JSON.stringify(before) } });

    const found = (await check(agent))['integration.argocd'];
    expect(found.status).to.equal('warn');
    await runRemedy(found);
    await until(agent, 'integration.argocd', 'pass');
    const [after] = parseAllDocuments((await cluster.client.get(CONFIG_MAPS, metadata)).data[key]);
    expect(after.toJS()).to.deep.equal({ ...before, managedFieldsManagers: ['kerf-like', 'kerf'] });
  });

  it('follows the webhook from missing to healthy, and names its pods', async () => {
    const input = { webhook: { configuration: 'allot', certManager: true } };
    const finding = async () => (await check(agent, input))['webhook.healthy'];
    const images = {
      a: 'example.com:5000/allot:1.2.3@sha256:ab',
      b: `example.com:5000/allot@sha256:${'c'.repeat(64)}`,
    };
    const pods = Object.entries(images).map(([name, image]) => ({
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { namespace: 'allot', name },
      spec: {
        serviceAccountName: 'allot-agent',
        containers: [
          { name: 'proxy', image: 'proxy:9' },
          { name: 'webhook', image },
        ],
      },
    }));
    // Nothing dials these addresses: they are for documentation, and no pod is created once the webhook exists.
    const slice = (ready) => ({
      apiVersion: 'discovery.k8s.io/v1',
      kind: 'EndpointSlice',
      metadata: { namespace: 'allot', name: 'webhook', labels: { 'kubernetes.io/service-name': 'allot-webhook' } },
      addressType: 'IPv4',
      endpoints: ['b', 'a'].map((name, index) => ({
        addresses: [`192.0.2.${index + 1}`],
        conditions: { ready },
        targetRef: { kind: 'Pod', name },
      })),
    });
    await cluster.apply(...pods, slice(false));

    await runRemedy(await finding());
    expect((await finding()).message).to.include('has no caBundle');
    const caBundle = readFileSync(cluster.certificate.certFile, 'base64');
    const patch = JSON.stringify([{ op: 'add', path: '/webhooks/0/clientConfig/caBundle', value: caBundle }]);
    await cluster.kubectl(['patch', 'mutatingwebhookconfiguration', 'allot', '--type=json', '-p', patch]);
    expect((await finding()).message).to.include('allot/allot-webhook has no ready endpoint');

    await cluster.apply(slice(true));
    const { components, withStatus } = await check(agent, input);
    expect(['warn', 'unknown'].map(withStatus)).to.deep.equal([['webhook.cert-manager'], []]);
    expect(components).to.deep.equal([
      { component: 'webhook', instance: 'a', version: '1.2.3' },
      { component: 'webhook', instance: 'b', version: 'sha256:cccccccccccc' },
    ]);
  });
});

describe('self-checks that need little or nothing of the cluster', () => {
  /** Answers these paths, and fails on all else. */
  function clientWith(answers = {}) {
    const fail = () => Promise.reject(new Error('No answer'));
    return { get: fail, list: fail, request: async (_, path) => answers[path] ?? fail() };
  }
  const statusOf = async (id, input, answers) => (await check(clientWith(answers), input))[id].status;

  it('run although the other checks cannot', async () => {
    const report = await check(clientWith());
    expect(report['rbac.read']).to.include({ status: 'unknown', message: 'The check could not be run: No answer' });
    expect(report.withStatus('pass')).to.include.members(['agent.version', 'agent.clock-skew']);
    expect([report.withStatus('fail'), report.capabilities]).to.deep.equal([[], []]);
  });

  it('compare versions as numbers', async () => {
    const hub = { version: 'v1.10.0', minAgentVersion: '1.9.2' };
    const expected = {
      '1.9.1': 'fail',
      '1.9.2': 'pass',
      'v1.10.7': 'pass',
      '1.11.0': 'fail',
      '2.0.0': 'fail',
      dev: 'pass',
      '3.0.0-dev.1': 'pass',
    };
    for (const [agentVersion, status] of Object.entries(expected)) {
      expect(await statusOf('agent.version', { agentVersion, hub }), agentVersion).to.equal(status);
    }
    expect(await statusOf('agent.version', { hub: undefined })).to.equal('unknown');
  });

  it('allow clocks to differ by 30 s either way', async () => {
    const statuses = [30, -31, undefined].map((clockSkew) => statusOf('agent.clock-skew', { hub: { clockSkew } }));
    expect(await Promise.all(statuses)).to.deep.equal(['pass', 'warn', 'unknown']);
  });

  it('need Kubernetes 1.33 and the subresource for resizing in place', async () => {
    const on = (gitVersion, name) =>
      statusOf('apply.in-place-resize', {}, { '/version': { gitVersion }, '/api/v1': { resources: [{ name }] } });
    const statuses = [on('v1.33.0-eks-1', 'pods/resize'), on('v1.32.9', 'pods/resize'), on('v1.33.0', 'pods')];
    expect(await Promise.all(statuses)).to.deep.equal(['pass', 'warn', 'warn']);
  });

  it('name the nodes that limit resizing, and the namespaces that no policy covers', async () => {
    const report = await check(clientWith(), {
      nodes: [
        { metadata: { name: 'plain' } },
        { metadata: { name: 'swapping' }, status: { nodeInfo: { swap: { capacity: 1 } } } },
        { metadata: { name: 'pinned', labels: { cpus: 'static' } } },
      ],
      unsupportedNodes: [{ cpus: 'static' }],
      namespaces: ['shop-web', 'shop-db', 'default', 'batch'],
      policies: [
        { name: 'a', origin: 'git', spec: { selector: { namespaces: ['shop-*'], excludeNamespaces: ['*-db'] } } },
        {
          name: 'b',
          origin: 'git',
          spec: { selector: { workloads: [{ namespace: 'batch', kind: 'CronJob', name: 'x' }] } },
        },
        { name: 'ro-global-defaults', origin: 'hub', type: 'global-default', spec: {} },
      ],
    });
    expect(report['nodes.in-place-memory'].message).to.match(/swap: swapping\..*: pinned\.$/);
    expect(report['policy.namespace-coverage'].details).to.deep.equal({ excluded: 'default, shop-db' });
  });
});
