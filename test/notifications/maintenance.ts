import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'yaml';
import { checkIfDue } from '../../modules/fleet/hub/maintenance/update-check.ts';
import { operationsGauges } from '../../modules/notifications/hub/gauges.ts';
import { expectProblem, ok } from '../support/api.ts';
import { scratchFolder } from '../support/cleanup.ts';
import { mustRun, run } from '../support/programs.ts';
import { addCluster, PRIVATE, reason, startReceiver } from './fixtures.ts';

const AWKWARD = 'a"b\'c $(touch x) `touch x` \\ #: {x}\nVALUES\ntouch x\r\u0085\u2028\u007f😀';

export function maintenanceTests(hub) {
  const configure = (options) => (hub.modules.fleet.options = options);
  const maintenance = () => ok(hub.api.getMaintenance());
  const gauge = async (name) =>
    (await operationsGauges(hub.modules.notifications)).find((one) => one.name === name).samples[0].value;

  describe('maintenance', () => {
    afterEach(() => configure({}));

    it('lists the replica, an outside pricing service once it calls, and each agent with its webhook', async () => {
      const [silent, old] = [
        await addCluster(hub.api, { name: 'a-silent' }),
        await addCluster(hub.api, { name: 'b-old' }),
      ];
      const components = [{ component: 'webhook', instance: 'hook-1', version: 'v99.0.0' }];
      await ok(
        hub.api.reportWorkloadStatus({
          path: { cluster: old },
          body: { items: [], agentVersion: '0.0.1', components },
        }),
      );
      await ok(hub.api.listMetricsBindings());
      await ok(hub.api.listMetricsBindings({ headers: { 'user-agent': 'kerf-pricing/dev (pricing-0)' } }));

      const [replica, pricing, first, second, webhook] = (await maintenance()).components;
      expect(replica).to.include({ component: 'hub', leader: true, compat: 'same' });
      expect(pricing).to.include({ component: 'pricing', instance: 'pricing-0', version: 'dev', compat: 'unknown' });
      expect(first).to.include({
        component: 'agent',
        cluster: silent,
        version: '',
        agentStatus: 'never',
        compat: 'unknown',
      });
      expect(second).to.include({ cluster: old, compat: 'older' }).and.have.property('message').that.includes(old);
      expect(webhook).to.include({ component: 'webhook', cluster: old, instance: 'hook-1', compat: 'newer' });
      expect(await gauge('kerf_hub_leader')).to.equal(1);

      await hub.db('component_check_ins').update({ last_seen_at: new Date(Date.now() - 16 * 60_000) });
      expect((await maintenance()).components.slice(0, 2).map(({ component }) => component)).to.deep.equal([
        'hub',
        'agent',
      ]);
    });

    it('checks for no update until it has a URL', async () => {
      expect((await maintenance()).update).to.include({ enabled: false, state: 'disabled', source: '' });
      await expectProblem(hub.api.checkForUpdate(), 409, 'update_check_disabled');
    });

    it('finds a newer release, asks conditionally and seldom, and keeps it through a failure', async () => {
      const release = {
        tag_name: 'v90.1.0',
        name: 'Ninety',
        html_url: 'https://example.com/90',
        published_at: '2026-01-02T03:04:05Z',
      };
      const list = [
        { tag_name: 'v91.0.0', draft: true },
        { tag_name: 'v92.0.0-rc.1' },
        { tag_name: 'v90.0.0' },
        release,
        null,
      ];
      const source = await startReceiver(
        [200, { etag: '"a"' }, JSON.stringify(list)],
        [304],
        [200, {}, '<html>'],
        [200, {}, '[]'],
      );
      configure({
        updateUrl: new URL(`${source.origin}/releases?key=${PRIVATE}`),
        chart: 'oci://example.com/charts/allot',
        chartVersion: '1.2.3',
      });
      const checkLater = async () => {
        await hub.db('update_checks').update({ started_at: new Date(Date.now() - 31_000) });
        return ok(hub.api.checkForUpdate());
      };
      expect((await maintenance()).update).to.include({ state: 'pending', source: `${source.origin}/releases` });

      await checkIfDue(hub.modules.fleet);
      const found = await ok(hub.api.checkForUpdate());
      expect(found).to.include({ state: 'update_available', latestVersion: '90.1.0', releaseName: 'Ninety' });
      await hub.db('update_checks').update({ started_at: new Date(0) });
      await checkIfDue(hub.modules.fleet);
      expect(source.requests).to.have.length(1);
      const { upgrade, chartVersion } = await maintenance();
      expect(upgrade.spokeCommand).to.include('oci://example.com/charts/allot --version 90.1.0');
      expect([upgrade.docsURL, chartVersion, await gauge('kerf_update_available')]).to.deep.equal([
        release.html_url,
        '1.2.3',
        1,
      ]);

      const unchanged = await checkLater();
      expect([unchanged.state, source.requests[1].headers['if-none-match']]).to.deep.equal(['update_available', '"a"']);
      const failed = await checkLater();
      expect(failed).to.include({ state: 'failed', latestVersion: '90.1.0', lastSuccessAt: unchanged.lastSuccessAt });
      expect(JSON.stringify([failed, hub.logs])).to.not.include(PRIVATE);
      expect(await checkLater()).to.include({ state: 'up_to_date' });
      expect(await maintenance()).to.not.have.property('upgrade');
    });
  });

  describe('install snippets', () => {
    // The name and the label's value are a boolean and a number to YAML 1.1, unless they are quoted.
    const cluster = 'no';
    const health = {
      clusterLabel: 'site',
      clusterLabelValue: '1_000',
      extraMatchers: [`a=${JSON.stringify(AWKWARD)}`, 'b\n=\n"c"'],
    };
    const snippet = (query) => ok(hub.api.getClusterInstall({ path: { cluster }, query }));
    const read = (text) => parse(text, { version: '1.1' });
    let token;
    before(async () => {
      const body = {
        name: cluster,
        environment: 'prod',
        description: AWKWARD,
        metrics: { datasourceId: 'local', ...health },
        reason,
      };
      token = (await ok(hub.api.createCluster({ body }))).agentToken.value;
    });
    afterEach(() => configure({}));

    it('keep awkward text as it is, hold no token, and say that no image is published', async () => {
      const values = await snippet({ format: 'values', webhook: true, certManager: true });
      const expected = {
        global: { mode: 'spoke', clusterName: cluster },
        agent: {
          replicas: 2,
          leaderElection: true,
          readOnly: false,
          hub: { url: hub.platform.site.url, tokenSecret: { name: 'kerf-agent-token', key: 'token' } },
          health,
        },
        webhook: { enabled: true, certManager: { enabled: true } },
      };
      expect([values.filename, read(values.content)]).to.deep.equal(['values-no.yaml', expected]);
      expect(values.content).to.not.match(/[\r\u007f\u0085\u2028]/);
      expect(values.notes.join(' ')).to.include('No image of Allot is published');
      const ignored = read(values.argocdIgnoreDifferences).data['resource.customizations.ignoreDifferences.all'];
      expect(read(ignored)).to.deep.equal({ managedFieldsManagers: ['kerf'] });

      const argocd = await snippet({ format: 'argocd', webhook: true, certManager: true });
      const { source, syncPolicy } = read(argocd.content).spec;
      expect([source.path, source.helm.valuesObject]).to.deep.equal(['deploy/helm/allot', expected]);
      expect(syncPolicy.syncOptions).to.include('RespectIgnoreDifferences=true');
      expect(JSON.stringify([values, argocd, await snippet({ format: 'helm' })])).to.not.include(token);
    });

    it('take the chart and the registry from the options', async () => {
      configure({ chart: 'oci://example.com/charts/allot', imageRegistry: 'example.com/images' });
      const { source } = read((await snippet({ format: 'argocd', certManager: true })).content).spec;
      expect(source).to.include({
        repoURL: 'example.com/charts',
        chart: 'allot',
        targetRevision: hub.platform.version,
      });
      expect(source.helm.valuesObject.global.imageRegistry).to.equal('example.com/images');
      expect(source.helm.valuesObject.webhook).to.deep.equal({ enabled: false, certManager: { enabled: false } });
    });

    it('give a script that hands helm the same values, and kubectl the token through a pipe', async () => {
      const cwd = scratchFolder();
      const chart = `./it's a $(chart)`;
      configure({ chart });
      const standIn =
        '#!/bin/sh\nprintf "%s\\n" "$@" >> arguments\ncase "$*" in *namespace\\ allot\\ --dry*) ;; *) cat >> "$(basename "$0").input";; esac\n';
      for (const name of ['helm', 'kubectl']) writeFileSync(join(cwd, name), standIn, { mode: 0o755 });
      writeFileSync(join(cwd, 'install.sh'), (await snippet({ format: 'helm' })).content);
      const install = (env) =>
        run('bash', ['install.sh'], { cwd, env: { PATH: cwd + delimiter + process.env.PATH, ...env } });
      const recorded = (file) => readFileSync(join(cwd, file), 'utf8');

      await mustRun('bash', ['-n', 'install.sh'], { cwd });
      expect((await install({})).stderr).to.include('Set ALLOT_AGENT_TOKEN');
      expect((await install({ ALLOT_AGENT_TOKEN: token })).stderr).to.include(`no chart at ${chart}`);
      writeFileSync(join(cwd, chart), '');
      expect(await install({ KERF_AGENT_TOKEN: token })).to.include({ code: 0, stderr: '' });
      expect(read(recorded('helm.input'))).to.deep.equal(read((await snippet({ format: 'values' })).content));
      expect(recorded('kubectl.input')).to.equal(token);
      expect(recorded('arguments').split('\n')).to.include(chart).and.not.include(token);
      expect(() => recorded('x')).to.throw('ENOENT');
    });

    it('are refused without a format or a cluster', async () => {
      await expectProblem(hub.api.getClusterInstall({ path: { cluster } }), 400, 'invalid_format');
      await expectProblem(
        hub.api.getClusterInstall({ path: { cluster: 'nowhere' }, query: { format: 'helm' } }),
        404,
        'cluster_not_found',
      );
    });
  });
}
