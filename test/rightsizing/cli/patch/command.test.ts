import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parseReport } from '../../../../modules/rightsizing/cli/patch/input.ts';
import { ADMIN_TOKEN, ok } from '../../../support/api.ts';
import { allot, BUILT } from '../../../support/cli.ts';
import { ENGINES, useHub } from '../../../support/hub.ts';
import { mustRun, run } from '../../../support/programs.ts';
import {
  autoscaler,
  containerAdvice,
  deployment,
  folderOf,
  recommendation,
  requests,
  textsIn,
  utilization,
  yaml,
} from './builders.ts';

const WEB = yaml(deployment(requests('1')));
const ADVICE = containerAdvice(requests('300m'));
const reportOf = (...items) => JSON.stringify({ cluster: 'prod', items });
const REPORT = reportOf(recommendation(ADVICE), recommendation(ADVICE, { workload: { name: 'api' } }));

describe('allot patch with a report', () => {
  const patch = (cwd, ...flags) =>
    allot(['patch', 'deploy', '--report', 'report.json', ...flags], { cwd, env: { ALLOT_URL: 'not used' } });

  it('fails --check until it has written, and says what it did', async () => {
    const cwd = folderOf({ 'deploy/web.yaml': WEB, 'deploy/bad.yaml': '[', 'report.json': REPORT });
    const check = await patch(cwd, '--check');
    expect([check.code, textsIn(cwd)['deploy/web.yaml']]).to.deep.equal([1, WEB]);
    expect(check.stdout).to.include('Matched 1 workload. Would change 1 value in 1 file.');

    const { code, stdout } = await patch(cwd);
    expect(code).to.equal(0);
    expect(stdout).to.match(/^web\.yaml +shop\/Deployment\/web +app +requests\.cpu +1 → 300m$/m);
    expect(stdout).to.include('Left alone:\n  bad.yaml: ').and.include('without a manifest:\n  shop: Deployment/api\n');
    expect((await patch(cwd, '--check')).code).to.equal(0);
  });

  it('fails --check when nothing matched', async () => {
    const release = { apiVersion: 'helm.toolkit.fluxcd.io/v2', kind: 'HelmRelease', metadata: { name: 'web' } };
    const { code, stdout } = await patch(folderOf({ 'deploy/web.yaml': release, 'report.json': REPORT }), '--check');
    expect(code).to.equal(1);
    expect(stdout).to.include('Nothing matched').and.not.include('Nothing to change');
  });

  it('passes over large unrelated files in a small heap', async () => {
    const rows = Array.from({ length: 150_000 }, (_, id) => ({ id, at: [1, 2] }));
    const cwd = folderOf({
      'deploy/web.yaml': WEB,
      'deploy/schema.json': JSON.stringify({ example: { kind: 'Deployment' }, rows }),
      'deploy/data.yaml': rows.map(({ id }) => `- {id: ${id}, at: [1, 2]}\n`).join(''),
      'report.json': REPORT,
    });
    const env = { NODE_OPTIONS: '--max-old-space-size=256' };
    const { code, stdout, stderr } = await allot(['patch', 'deploy', '--report', 'report.json'], { cwd, env });
    expect(code, stderr).to.equal(0);
    expect(stdout).to.include('Changed 1 value').and.not.include('Left alone');
  });

  it('prints a diff that git applies, with the same result', async () => {
    const files = {
      'deploy/my äpp.yaml': `\ufeff${WEB.replaceAll('\n', '\r\n')}`,
      'deploy/api/api.yaml': WEB.replace('web', 'api').trimEnd(),
      'report.json': REPORT,
    };
    const [cwd, written] = [folderOf(files), folderOf(files)];
    const [{ stdout }] = await Promise.all([patch(cwd, '--diff'), patch(written)]);
    expect(textsIn(cwd)).to.deep.equal(files);
    const diff = join(folderOf({}), 'changes.diff');
    writeFileSync(diff, stdout);
    await mustRun('git', ['apply', diff], { cwd });
    expect(textsIn(cwd)).to.deep.equal(textsIn(written)).and.not.deep.equal(files);
  });

  it('takes what allot report prints through a pipe', async () => {
    const rows = Array.from({ length: 288 }, (_, step) => `web,shop,app,${1767225600 + step * 300},0.2,200Mi`);
    const cwd = folderOf({
      'deploy/web.yaml': WEB,
      'usage.csv': ['series,namespace,container,timestamp,cpu_cores,memory_bytes', ...rows].join('\n'),
    });
    const pipe =
      '"$@" report --usage usage.csv --strategy percentile --format json | "$@" patch deploy --report - --min-confidence 0';
    const { code, stderr } = await run('sh', ['-c', pipe, 'sh', process.execPath, BUILT], { cwd });
    expect(code, stderr).to.equal(0);
    expect(textsIn(cwd)['deploy/web.yaml']).to.include('cpu: "230m"').and.include('memory: "232Mi"');
  });

  it('names what is wrong with the command line', async () => {
    const cwd = folderOf({ 'report.json': REPORT });
    for (const [flags, status, message] of [
      [[], 2, '--report FILE, or a hub'],
      [['--url', 'http://127.0.0.1'], 2, 'Set ALLOT_TOKEN'],
      [['--report', 'report.json', '--cluster', 'dev'], 2, 'is for the cluster prod'],
      [['--report', 'report.json'], 1, 'Cannot read deploy'],
    ]) {
      const { code, stderr } = await allot(['patch', 'deploy', ...flags], { cwd });
      expect(stderr).to.include(message);
      expect(code).to.equal(status);
    }
  });

  it('reads a report that PowerShell saved, and refuses anything else', () => {
    expect(parseReport(Buffer.from(`\ufeff${REPORT}`, 'utf16le')).items).to.have.length(2);
    for (const [text, message] of [
      ['', 'is empty'],
      [REPORT.slice(0, 50), 'is not JSON'],
      [REPORT.replace('300m', '1\\nkind: Pod'), '/items/0/containers/0/recommended/requests/cpu'],
      [reportOf(recommendation(ADVICE), recommendation(ADVICE)), 'more than one recommendation'],
    ]) {
      expect(() => parseReport(Buffer.from(text))).to.throw(message);
    }
  });
});

describe('allot patch with a hub', () => {
  const hub = useHub(ENGINES.embedded, { sample: true });
  const patch = (cwd, token, ...flags) =>
    allot(['patch', '.', ...flags], { cwd, env: { ALLOT_URL: hub.url, ALLOT_TOKEN: token } });

  it('needs only a read-only token, also for the target of an HPA', async () => {
    const { value: token } = await ok(
      hub.api.createToken({ body: { description: 'CI', role: 'ui', reason: 'to patch' } }),
    );
    const { items } = await ok(hub.api.listWorkloads({ query: { riskFlag: 'hpa-coupled' } }));
    const details = await Promise.all(items.map(({ id }) => ok(hub.api.getWorkload({ path: { id } }))));
    const { cluster, namespace, name, recommendation } = details.find(
      (one) => one.recommendation.hpa.recommendedTarget,
    );
    const { containers, hpa } = recommendation;
    const podSpec = { containers: containers.map(({ name, current }) => ({ name, resources: current })) };
    const scaled = (percent) =>
      autoscaler(
        { scaleTargetRef: { kind: 'Deployment', name }, metrics: [utilization(hpa.metric, percent)] },
        { name: hpa.name, namespace },
      );
    const cwd = folderOf({
      'app.yaml': deployment({}, { metadata: { name, namespace }, podSpec }),
      'hpa.yaml': scaled(hpa.currentTarget),
    });

    expect((await patch(cwd, token)).stderr)
      .to.include('several clusters')
      .and.include(cluster);
    const { code, stdout, stderr } = await patch(cwd, token, '--cluster', cluster);
    expect(code, stderr).to.equal(0);
    expect(textsIn(cwd)['hpa.yaml'], stdout).to.equal(yaml(scaled(hpa.recommendedTarget)));
    expect(textsIn(cwd)['app.yaml']).to.include(containers[0].recommended.requests.cpu);
  });

  it('knows the manifest of a workload that the agent has resized', async () => {
    const { items } = await ok(hub.api.listWorkloads({ query: { kind: 'Deployment' } }));
    const { cluster, namespace, kind, name, containers, modes } = items.find(
      (row) => row.containers?.length === 1 && row.riskFlags.length === 0 && !row.containers[0].current.limits?.cpu,
    );
    const [{ name: container, current, recommended }] = containers;
    const resources = { ...current, requests: { ...current.requests, cpu: '17' } };
    const podSpec = { containers: [{ name: container, resources }] };
    const cwd = folderOf({ 'app.yaml': deployment({}, { metadata: { name, namespace }, podSpec }) });
    expect((await patch(cwd, ADMIN_TOKEN, '--cluster', cluster)).stdout).to.include('was edited since');

    const original = { sizes: [{ container, resource: 'cpu', request: '17' }] };
    const status = { workload: { namespace, kind, name }, modes, phase: 'Applied', original };
    await ok(hub.api.reportWorkloadStatus({ path: { cluster }, body: { items: [status] } }));
    expect((await patch(cwd, ADMIN_TOKEN, '--cluster', cluster)).stdout).to.include(`17 → ${recommended.requests.cpu}`);
  });

  it('explains a refused token without showing it', async () => {
    const { code, stderr } = await patch(folderOf({}), 'not-a-token-of-this-hub');
    expect(code).to.equal(1);
    expect(stderr).to.include('401').and.not.include('not-a-token-of-this-hub');
  });
});
