import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'yaml';
import { addSampleHistory } from '../../../apps/hub/sample/history.ts';
import { ok } from '../../support/api.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { ENGINES, startTestHub } from '../../support/hub.ts';
import { createObjects } from '../../support/objects.ts';
import { eventually, findProgram, mustRun, needs, ROOT } from '../../support/programs.ts';
import { startStore } from '../../support/stores.ts';

const fileOf = (name) => join(ROOT, 'deploy/monitoring', name);
const RULE_FILES = ['hub-alerts.yaml', 'agent-alerts.yaml'].map(fileOf);
const rulesIn = (file) => parse(readFileSync(file, 'utf8')).groups.flatMap(({ rules }) => rules);

/** Three hours of each series by the minute, while all is well and with the fault that an alert is for. */
const SERIES = {
  'allot_metrics_part_up{instance="a",part="totals"}': ['1', { AllotHubCannotReadDatabase: '0', AllotHubMissing: '_' }],
  'allot_http_request_duration_seconds_count{status="200"}': ['0+100'],
  'allot_http_request_duration_seconds_count{status="503"}': ['0+1', { AllotHubFailsRequests: '0+10' }],
  'allot_cluster_last_run_succeeded{cluster="east"}': ['1', { AllotRunsFailing: '0' }],
  'allot_cluster_agent_last_seen_timestamp_seconds{cluster="east"}': ['0+60', { AllotAgentSilent: '0' }],
  'allot_cluster_realized_through_timestamp_seconds{cluster="east"}': ['0+60', { AllotSavingsNotComputed: '-3600' }],
  'kerf_notification_deliveries_total{status="failed"}': ['3', { AllotNotificationsFailing: '3+1' }],
  'allot_lease_longest_wait_seconds{namespace="lab"}': ['600', { AllotLongWaitForDevices: '0+60' }],
  'allot_tenants{cluster="east",phase="Failed"}': ['_', { AllotTenantsFailed: '1' }],
  'allot_agent_part_running{instance="a",part="rightsizing"}': ['1'],
  'allot_agent_part_running{instance="a",part="tenants"}': ['0'],
  'allot_agent_part_leader{instance="a",part="rightsizing"}': ['1', { AllotAgentHasNoLeader: '0' }],
  'allot_agent_part_leader{instance="a",part="tenants"}': ['0'],
  'allot_agent_part_hub_reachable{instance="a",part="rightsizing"}': ['1', { AllotAgentCannotReachHub: '0' }],
  'allot_agent_part_hub_reachable{instance="standby",part="rightsizing"}': ['0'],
  'allot_agent_part_caches_current{instance="a",part="rightsizing"}': ['1', { AllotAgentCachesStale: '0' }],
};

function testOf(alert) {
  const input = Object.entries(SERIES).map(([series, [well, faults]]) => ({ series, values: faults?.[alert] ?? well }));
  const firing = {
    expr: 'count by (alertname) (ALERTS{alertstate="firing"})',
    eval_time: '3h',
    exp_samples: alert ? [{ labels: `{alertname="${alert}"}`, value: 1 }] : [],
  };
  return {
    name: alert,
    interval: '1m',
    input_series: input
      .filter(({ values }) => values !== '_')
      .map(({ series, values }) => ({ series, values: `${values}${values.includes('+') ? '' : '+0'}x180` })),
    promql_expr_test: [firing],
  };
}

describe('the alert rules and the dashboard', () => {
  needs('promtool', 'prometheus');
  const promtool = (...args) => mustRun(findProgram('promtool'), args);

  it('fire each alert for its own fault alone, and none while all is well', async () => {
    await promtool('check', 'rules', '--lint-fatal', ...RULE_FILES);
    const alerts = RULE_FILES.flatMap(rulesIn).map(({ alert }) => alert);
    const file = join(scratchFolder(), 'tests.json');
    writeFileSync(file, JSON.stringify({ rule_files: RULE_FILES, tests: [undefined, ...alerts].map(testOf) }));
    expect((await promtool('test', 'rules', file)).stdout).to.include('SUCCESS');
  });

  it('find what they ask for in the metrics of a real hub', async () => {
    const hub = await startTestHub(await ENGINES.embedded(), { sample: true });
    await hub.settled();
    await addSampleHistory(hub.modules);
    const { createCluster } = await createObjects(hub.api);
    await ok(hub.as(createCluster.agentToken.value).getClusterConfig({ path: { cluster: 'east' } }));
    await ok(hub.api.listWorkloads());
    const { value } = await ok(hub.api.createToken({ body: { role: 'metrics', description: 'x', reason: 'test' } }));
    const job = {
      job_name: 'hub',
      scrape_interval: '1s',
      authorization: { credentials: value },
      static_configs: [{ targets: [new URL(hub.url).host] }],
    };
    const store = await startStore('prometheus', [], [], { config: { scrape_configs: [job] } });

    const { panels } = JSON.parse(readFileSync(fileOf('dashboard.json'), 'utf8'));
    const queries = panels.flatMap(({ targets }) => targets.map(({ expr }) => expr));
    const metrics = rulesIn(RULE_FILES[0]).flatMap(({ expr }) => expr.match(/\b(?:allot|kerf)_\w+/g));
    for (const expression of [...queries, ...metrics]) {
      const query = expression.replaceAll('$cluster', '.*').replaceAll('$__rate_interval', '1m');
      let reply;
      const hasResult = async () => {
        reply = await (await fetch(`${store.url}/api/v1/query?${new URLSearchParams({ query })}`)).json();
        return reply.error ?? reply.data.result.length > 0;
      };
      expect(await eventually(hasResult, () => `nothing for ${query}`), query).to.equal(true);
    }
    await Promise.all([store.stop(), hub.stop()]);
  });
});
