import { fileURLToPath } from 'node:url';
import { expect } from 'chai';
import { needsCluster } from '../../../support/cluster.ts';
import { mustRun, needs } from '../../../support/programs.ts';

const SCENARIO = fileURLToPath(import.meta.url).replace(/report\.test(?=\.\w+$)/, 'scenario');

describe('allot report with a kubeconfig, on a real API server and a real Prometheus behind its proxy', () => {
  needsCluster();
  needs('prometheus', 'unshare', 'ip');
  let runs;
  before(async () => {
    const inNamespace = ['--map-root-user', '--net', process.execPath, ...process.execArgv, SCENARIO];
    runs = JSON.parse((await mustRun('unshare', inNamespace)).stdout);
  });

  it('needs no arguments, and says which store it chose', () => {
    const { code, stdout, stderr } = runs.asAdmin;
    expect(code, stderr).to.equal(0);
    expect(stderr)
      .to.include('Reading Prometheus at monitoring/prometheus-operated:9090, through https://127.0.0.1:')
      .and.include('chooses another: monitoring/thanos-query:9090')
      .and.not.include('warning');
    expect(stdout).to.include(': 3 workloads,');
  });

  it("reads heap flags from a template, and from an operator's pods", () => {
    const rowOf = (name) => runs.asAdmin.stdout.split('\n').find((line) => line.startsWith(name));
    expect(rowOf('shop/orders')).to.include('jvm-fixed-heap');
    expect(rowOf('data/kafka')).to.include('jvm-fixed-heap');
    expect(rowOf('shop/web')).not.to.include('jvm-fixed-heap');
  });

  it('sizes the one namespace that someone may read, with the HPA that the metrics hide', () => {
    const { code, stdout, stderr } = runs.asDeveloper;
    expect(code, stderr).to.equal(0);
    expect(stderr).to.include('only shop is sized').and.not.include('warning');
    const items = Object.fromEntries(JSON.parse(stdout).items.map((item) => [item.workload.name, item]));
    expect(items).to.have.all.keys('web', 'orders');
    expect(items.web.hpa).to.include({ name: 'frontend-hpa', currentTarget: 80, recommendedTarget: 90 });
    expect(items.orders.riskFlags).not.to.include('hpa-coupled');
    expect(items.orders.facts.jvm[0].maxHeap).to.equal('2Gi');
  });

  it('names the right that is missing', () => {
    expect(runs.withoutRight.code).to.equal(1);
    expect(runs.withoutRight.stderr).to.include('Check that you may get services/proxy in monitoring');
  });

  it('says what to install where there is no store', () => {
    expect(runs.withoutStore.code).to.equal(1);
    expect(runs.withoutStore.stderr).to.include('Found no Prometheus').and.include('kube-prometheus-stack');
  });
});
