import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect } from 'chai';
import { parse, parseAllDocuments, stringify } from 'yaml';
import { ADMIN_TOKEN, apiAt, ok, PASSWORD, signIn } from '../../support/api.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { needsCluster, startCluster } from '../../support/cluster.ts';
import { ENGINES, startTestHub } from '../../support/hub.ts';
import { eventually, findProgram, GO_TUNING, mustRun, needs, ROOT, run } from '../../support/programs.ts';
import { startStore } from '../../support/stores.ts';
import { getObject, NAMESPACE, runDeployment, secretValue } from './pods.ts';

const CHART = join(ROOT, 'deploy/helm/allot');
const AGENT_TOKEN = 'an-agent-token-for-tests-of-the-chart-0123456789';
const PATH = [dirname(findProgram('helm') ?? ''), dirname(findProgram('kubectl') ?? ''), process.env.PATH].join(
  delimiter,
);
const HOME = scratchFolder();

function helm(args, values, env = {}) {
  const flags = ['--namespace', NAMESPACE, ...(values ? ['--values', '-'] : [])];
  return run('helm', [...args, ...flags], {
    input: JSON.stringify(values ?? {}),
    env: { PATH, HOME, ...GO_TUNING, ...env },
  });
}

/** Leaves a release that has neither the Secret nor the value that names one. */
function chartWithoutToken() {
  const chart = scratchFolder();
  cpSync(CHART, chart, { recursive: true });
  const values = parse(readFileSync(join(chart, 'values.yaml'), 'utf8'));
  delete values.monitoring.tokenSecret;
  writeFileSync(join(chart, 'values.yaml'), stringify(values));
  writeFileSync(join(chart, 'templates/monitoring.yaml'), '');
  return chart;
}

describe('the chart', () => {
  needs('helm');
  const render = (values) => helm(['template', 'allot', CHART, '--kube-version', '1.34.0'], values);
  const objectsOf = async (values) => {
    const { stdout, stderr } = await render(values);
    expect(stderr).to.equal('');
    return parseAllDocuments(stdout).map((document) => document.toJS());
  };

  it('runs a hub alone by default, with no right in the cluster and no secret of its own', async () => {
    expect((await helm(['lint', '--strict', CHART, '--kube-version', '1.34.0'])).code).to.equal(0);
    const kinds = (await objectsOf({})).map(({ kind }) => kind);
    expect(new Set(kinds)).to.have.all.keys(
      'ServiceAccount',
      'ConfigMap',
      'PersistentVolumeClaim',
      'Service',
      'Deployment',
    );
  });

  it('carries the alerts and the dashboard', async () => {
    const on = { enabled: true };
    const monitoring = { serviceMonitor: on, prometheusRule: on, dashboard: on };
    const objects = await objectsOf({ global: { mode: 'all', clusterName: 'east' }, monitoring });
    const { groups } = objects.find(({ kind }) => kind === 'PrometheusRule').spec;
    expect(groups.map(({ name }) => name)).to.deep.equal(['allot-hub', 'allot-agent']);
    const { data } = objects.find(({ metadata }) => metadata.name === 'allot-dashboard');
    expect(JSON.parse(data['allot.json']).title).to.equal('Allot');
    expect(objects.filter(({ kind }) => kind === 'ServiceMonitor')).to.have.length(2);
  });

  it("makes a token for the hub's ServiceMonitor alone, unless one is named", async () => {
    const serviceMonitor = { enabled: true };
    const credentials = { name: 'own', key: 'token' };
    const named = await objectsOf({ monitoring: { serviceMonitor, tokenSecret: { name: 'own' } } });
    const [endpoint] = named.find(({ kind }) => kind === 'ServiceMonitor').spec.endpoints;
    expect(endpoint.authorization).to.deep.equal({ type: 'Bearer', credentials });
    expect(JSON.stringify(named.find(({ kind }) => kind === 'Deployment'))).to.include('"name":"own"');
    const spoke = await objectsOf({
      global: { mode: 'spoke', clusterName: 'east' },
      agent: { hub: { url: 'https://allot.example.test' } },
      monitoring: { serviceMonitor },
    });
    expect([...named, ...spoke].map(({ kind }) => kind)).to.not.include('Secret');
  });

  for (const [values, message] of [
    [{ hub: { replica: 2 } }, 'replica'],
    [{ hub: { replicas: 2 } }, 'the embedded database serves one replica'],
    [{ hub: { database: { urlSecret: { name: 'db' } } } }, 'PostgreSQL needs a key'],
    [{ hub: { service: { type: 'LoadBalancer' } } }, 'plain HTTP would carry tokens'],
    [{ hub: { extraArgs: ['--database-url=postgres://a:hunter2@b/c'] } }, 'ALLOT_DATABASE_URL is a secret'],
    [{ hub: { prometheus: { url: 'https://a:hunter2@b' } } }, 'the password would show'],
    [{ global: { mode: 'spoke', clusterName: 'east' } }, 'agent.hub.url'],
  ]) {
    it(`refuses values with: ${message}`, async () => {
      const { code, stderr } = await render(values);
      expect(code).to.equal(1);
      expect(stderr).to.include(message).and.not.include('hunter2');
    });
  }
});

describe('the chart on a real API server', () => {
  needs('helm', 'postgres', 'prometheus');
  needsCluster();
  let cluster;
  const mustHelm = async (args, values) => {
    const { code, stderr } = await helm(args, values, { KUBECONFIG: cluster.kubeconfig });
    expect(code, stderr).to.equal(0);
  };
  const secret = (name, stringData) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name, namespace: NAMESPACE },
    stringData,
  });
  const may = (account, ...what) =>
    cluster.kubectl(['auth', 'can-i', ...what, `--as=system:serviceaccount:${NAMESPACE}:${account}`]).then(
      () => true,
      () => false,
    );
  async function expectRightsSuffice(api, name) {
    const checks = await eventually(async () => {
      const all = (await ok(api.getClusterReadiness({ path: { cluster: name } }))).checks;
      const own = all.filter(({ id }) => /^(?:rbac|crd)\./.test(id));
      return own.every(({ status }) => status !== 'unknown') && own;
    });
    expect(checks).to.not.have.length(0);
    expect(checks.filter(({ status }) => status === 'fail')).to.deep.equal([]);
  }

  before(async () => {
    cluster = await startCluster({ controllers: false });
    await Promise.all([NAMESPACE, 'lab'].map(cluster.newNamespace));
    await cluster.kubectl(['label', 'namespace', NAMESPACE, 'pod-security.kubernetes.io/enforce=restricted']);
    await cluster.apply(
      secret('allot-admin', { token: ADMIN_TOKEN, password: PASSWORD }),
      secret('kerf-agent-token', { token: AGENT_TOKEN }),
    );
  });
  after(() => cluster?.stop());

  it('installs hub, agent and tenant controller, whose command lines run under their own accounts', async () => {
    await cluster.apply(
      secret('database', { url: (await ENGINES.PostgreSQL()).url.href, 'secrets.key': 'k'.repeat(32) }),
    );
    const hubValues = {
      replicas: 2,
      database: { urlSecret: { name: 'database' } },
      secretsKeySecret: { name: 'database' },
      ingress: { enabled: true, host: 'allot.example.test' },
      config: { teams: [{ id: 'shop', namespaces: ['shop'] }] },
    };
    await mustHelm(['install', 'allot', CHART], {
      global: { mode: 'all', clusterName: 'east' },
      hub: hubValues,
      agent: { leaseNamespaces: ['lab'], clusterDefaults: { cpu: { mode: 'audit' } } },
      webhook: { enabled: true },
      tenants: { enabled: true },
    });

    const hub = await runDeployment(cluster, 'allot-hub');
    const url = `http://${hub.addresses.http}`;
    const services = { [`allot-hub.${NAMESPACE}.svc:8080`]: hub.addresses.http };
    const agents = await Promise.all(
      ['allot-agent', 'allot-tenants'].map((name) => runDeployment(cluster, name, services)),
    );
    await ok((await signIn(url, 'admin')).getTeam({ path: { teamId: 'shop' } }));
    await expectRightsSuffice(apiAt(url), 'east');
    await eventually(async () => (await ok(apiAt(url).listTenantClusters())).items.length > 0);
    for (const pod of [...agents, hub]) expect(await pod.stop(), pod.stderr).to.equal(0);
  });

  it('has pods that pass the restricted standard, and a disruption budget for each kind', async () => {
    for (const name of ['allot-hub', 'allot-agent', 'allot-tenants']) {
      const { metadata, spec } = (await getObject(cluster, 'deployment', name)).spec.template;
      const input = JSON.stringify({ apiVersion: 'v1', kind: 'Pod', metadata: { ...metadata, name }, spec });
      await cluster.kubectl(['create', '--dry-run=server', '-n', NAMESPACE, '-f', '-'], { input });
      const { selector } = (await getObject(cluster, 'poddisruptionbudget', name)).spec;
      expect(metadata.labels).to.include(selector.matchLabels);
    }
  });

  it("gives the hub no right, and the agent no Secret but a lab's", async () => {
    const rights = await Promise.all([
      may('allot-hub', 'list', 'pods'),
      may('allot-agent', 'get', 'secret/allot-admin', '-n', NAMESPACE),
      may('allot-agent', 'create', 'namespaces'),
      may('allot-agent', 'get', 'secrets', '-n', 'lab'),
      may('allot-agent', 'patch', 'deployments', '-A'),
    ]);
    expect(rights).to.deep.equal([false, false, false, true, true]);
  });

  it('takes the right to change workloads from a read-only agent, and keeps its CRDs and data when it goes', async () => {
    await mustHelm(['upgrade', 'allot', CHART], {
      global: { mode: 'all', clusterName: 'east' },
      agent: { readOnly: true },
    });
    expect(await may('allot-agent', 'patch', 'deployments', '-A')).to.equal(false);
    const hub = await runDeployment(cluster, 'allot-hub');
    await hub.stop();

    await mustHelm(['uninstall', 'allot']);
    const left = await cluster.kubectl([
      'get',
      'crds,deployments,persistentvolumeclaims',
      '-n',
      NAMESPACE,
      '-o',
      'name',
    ]);
    expect(
      left
        .trim()
        .split('\n')
        .map((name) => name.split(/[./]/)[0]),
    ).to.deep.equal([...Array(7).fill('customresourcedefinition'), 'persistentvolumeclaim']);
  });

  it('is scraped with a token that it makes and keeps, also in a release from before tokens', async () => {
    const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
    await cluster.apply({
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: 'servicemonitors.monitoring.coreos.com' },
      spec: {
        group: 'monitoring.coreos.com',
        scope: 'Namespaced',
        names: { kind: 'ServiceMonitor', plural: 'servicemonitors' },
        versions: [{ name: 'v1', served: true, storage: true, schema }],
      },
    });
    await eventually(() => cluster.kubectl(['get', 'servicemonitors']).then(() => true));
    const values = { global: { mode: 'all', clusterName: 'east' }, monitoring: { serviceMonitor: { enabled: true } } };
    const endpoint = async () => (await getObject(cluster, 'servicemonitor', 'allot-hub')).spec.endpoints[0];
    const token = async () => secretValue(cluster, (await endpoint()).authorization.credentials);

    /** With the job that the Prometheus Operator makes of the ServiceMonitor. */
    async function expectScraped() {
      const hub = await runDeployment(cluster, 'allot-hub');
      const { port, scheme, honorLabels, authorization } = await endpoint();
      const job = {
        job_name: 'hub',
        scrape_interval: '1s',
        scheme,
        honor_labels: honorLabels,
        authorization: { type: authorization.type, credentials: await token() },
        static_configs: [{ targets: [hub.addresses[port]] }],
      };
      const store = await startStore('prometheus', [], [], { config: { scrape_configs: [job] } });
      const query = new URLSearchParams({ query: 'kerf_cluster_readiness_state{cluster="east"}' });
      await eventually(async () => (await (await fetch(`${store.url}/api/v1/query?${query}`)).json()).data.result[0]);
      expect((await apiAt(`http://${hub.addresses.http}`, await token()).listClusters()).status).to.equal(401);
      await Promise.all([store.stop(), hub.stop()]);
    }

    await mustHelm(['install', 'allot', CHART], values);
    const first = await token();
    await mustHelm(['upgrade', 'allot', CHART], values);
    expect(await token()).to.equal(first);
    await expectScraped();
    await mustHelm(['uninstall', 'allot']);

    await mustHelm(['install', 'allot', chartWithoutToken()], values);
    await mustHelm(['upgrade', 'allot', CHART, '--reuse-values']);
    expect(await token())
      .to.have.length(48)
      .and.not.equal(first);
    await expectScraped();
    await mustHelm(['uninstall', 'allot']);
  });

  it("is installed by the hub's own script, twice over", async () => {
    const hub = await startTestHub(await ENGINES.PostgreSQL());
    const metrics = { datasourceId: 'local', clusterLabel: 'cluster', extraMatchers: ['region="eu"'] };
    const body = { name: 'west', environment: 'prod', metrics, reason: 'test' };
    const { agentToken } = await ok(hub.api.createCluster({ body }));
    const query = { format: 'helm' };
    const script = join(scratchFolder(), 'install.sh');
    writeFileSync(script, (await ok(hub.api.getClusterInstall({ path: { cluster: 'west' }, query }))).content);
    const env = { PATH, HOME, ...GO_TUNING, KUBECONFIG: cluster.kubeconfig, ALLOT_AGENT_TOKEN: agentToken.value };
    for (let runs = 0; runs < 2; runs++) await mustRun('bash', [script], { cwd: ROOT, env });

    const agent = await runDeployment(cluster, 'allot-agent');
    await expectRightsSuffice(hub.api, 'west');
    await Promise.all([agent.stop(), hub.stop()]);
  });
});
