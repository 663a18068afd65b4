import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'csv-parse/sync';
import { launchChromium, needsChromium } from '../../support/chromium.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { allot, BUILT } from '../../support/cli.ts';
import { expectSchema } from '../../support/contract.ts';
import { needs, run } from '../../support/programs.ts';

const START = Date.UTC(2026, 0, 1) / 1000;
const HOSTILE = '=cmd|<b>*x*';

describe('allot report on a usage file', () => {
  const cwd = scratchFolder();
  const FILES = ['--usage', 'usage.csv', '--requests', 'requests.csv'];
  const report = (...flags) => allot(['report', ...FILES, '--strategy', 'percentile', ...flags], { cwd });
  const json = async (...flags) => JSON.parse((await report('--format', 'json', ...flags)).stdout);

  before(() => {
    const day = (name, namespace, cpu, memory) =>
      Array.from({ length: 288 }, (_, step) => `${name},${namespace},${START + step * 300},${cpu},${memory}`);
    const rows = [
      day('cache', 'data', 0.4, '400Mi'),
      day('web', 'shop', 0.2, '200Mi'),
      day(HOSTILE, 'shop', 1, '100Mi'),
    ].flat();
    writeFileSync(
      join(cwd, 'usage.csv'),
      ['series,namespace,timestamp,cpu_cores,memory_bytes', ...rows, `web,shop,${START},lots,1Gi`].join('\n'),
    );
    const requests = ['cache,1,1Gi,2', 'web,4,2Gi,', `${HOSTILE},500m,116Mi,`];
    writeFileSync(
      join(cwd, 'requests.csv'),
      ['series,cpu_request_cores,memory_request_bytes,cpu_limit_cores', ...requests].join('\n'),
    );
  });

  it('prints a table by savings with totals and risks, and warnings apart', async () => {
    const { code, stdout, stderr } = await report();
    const lines = stdout.split('\n').map((line) => line.split(/ {2,}/));
    expect(code).to.equal(0);
    expect(lines[0]).to.deep.equal([
      'Cluster default: 3 workloads, production profile, percentile strategy, 23.9 hours of history (it reads up to 14 days) until 2026-01-01T23:55:00Z',
    ]);
    // 3.77 cores x 0.02675 x 730 = 73.62, and 1816Mi / 1024 x 0.0066875 x 730 = 8.66.
    expect(lines[3]).to.deep.equal([
      'shop/web',
      'Deployment',
      'main',
      '4 → 230m',
      '2Gi → 232Mi',
      '$82.28',
      '23.9 hours',
      '27%',
      'low-confidence',
    ]);
    expect(lines.slice(4, 6).map((cells) => cells.slice(4, -3))).to.deep.equal([
      ['1Gi → 460Mi', '$13.23'],
      ['116Mi (keep)', '$0.00', '$12.69'],
    ]);
    expect(stdout).to.include('Total savings: $95.51 a month\nNeeded increases: $12.69 a month');
    expect(stdout).to.include('CPU: 5.5 cores requested, 1.84 recommended, 1.6 used');
    expect(stderr).to.match(/^warning: usage.csv, line 866: cpu_cores "lots" [^\n]*\n$/);
  });

  it('shows each limit that changes, and says what is held back', async () => {
    const rows = ['cache,1,256Mi,256Mi', 'web,4,2Gi,2Gi'];
    writeFileSync(
      join(cwd, 'pairs.csv'),
      ['series,cpu_request_cores,memory_request_bytes,memory_limit_bytes', ...rows].join('\n'),
    );
    const table = async (...flags) => (await report('--requests', 'pairs.csv', ...flags)).stdout;
    expect(await table())
      .to.match(/MEMORY REQUEST +MEMORY LIMIT/)
      .and.match(/cache .* 256Mi → 612Mi +256Mi → 612Mi/)
      .and.include('Held back (ShortHistory) in shop/web: The memory limit of main is not lowered on less than 7 days')
      .and.not.include('CPU LIMIT');
    expect(await table('--memory-limit-equals-request')).to.match(/web .* 2Gi → 308Mi +2Gi → 308Mi/);
  });

  it('sizes adaptively and adds no limit by default', async () => {
    const { items } = JSON.parse((await allot(['report', ...FILES, '--format', 'json'], { cwd })).stdout);
    expect(items[0].strategyName).to.equal('adaptive');
    expect(items[0].containers[0].recommended).to.deep.equal({
      requests: { cpu: '205m', memory: '272Mi' },
      limits: {},
    });
  });

  it('prints a RecommendationList with explanations', async () => {
    const list = await json('--cluster', 'lab');
    expectSchema('RecommendationList', list);
    expect(list.cluster).to.equal('lab');
    expect(list.items[0].containers[0].explanation.cpu).to.include({ statistic: 'p95', base: '200m', margin: 0.15 });
  });

  it('prints CSV in which no name is a formula', async () => {
    const rows = parse((await report('--format', 'csv')).stdout, { columns: true });
    expect(rows.map(({ name }) => name)).to.deep.equal(['web', 'cache', `'${HOSTILE}`]);
    expect(rows[2]).to.include({
      cpu_request: '500m',
      recommended_cpu_request: '1150m',
      monthly_savings_usd: '-12.69',
    });
  });

  it('prints Markdown in which no name is markup', async () => {
    const { stdout } = await report('--format', 'markdown');
    expect(stdout).to.include('| shop/=cmd\\|&#60;b&#62;\\*x\\* | Deployment |').and.include('- Total savings: $95.51');
  });

  it('narrows what is sized and what is shown', async () => {
    const names = async (...flags) => (await json(...flags)).items.map(({ workload }) => workload.name);
    expect(await names('-n', 'data')).to.deep.equal(['cache']);
    expect(await names('--min-saving', '0')).to.deep.equal(['web', 'cache']);
    expect((await report('--limit', '1')).stdout)
      .to.include('1 of 3 workloads')
      .and.include('$95.51')
      .and.not.include('cache');
    for (const until of ['2026-01-01T02:00:00+01:00', '2026-01-01 01:00', `${START + 3600}`]) {
      expect((await json('--until', until)).items[0].dataCoverage.samples).to.equal(13);
    }
  });

  it('takes a profile, limit rules and prices', async () => {
    const flags =
      '-n data --profile dev --cpu-limits ratio --cpu-limit-ratio 1.5 --keep-memory-limits --cpu-price 1 --memory-price 0';
    const [{ containers, monthlySavingsUSD }] = (await json(...flags.split(' '))).items;
    expect(containers[0].recommended).to.deep.equal({
      requests: { cpu: '440m', memory: '440Mi' },
      limits: { cpu: '660m' },
    });
    expect(monthlySavingsUSD).to.deep.equal({ cpu: 408.8, memory: 0, total: 408.8 });
  });

  describe('as a page', () => {
    needsChromium();

    it('has totals, the ranking and charts, needs nothing else, and keeps names as text', async () => {
      const page = await (await launchChromium()).newPage();
      const requests = [];
      page.on('request', (request) => requests.push(request.url()));
      await page.setContent((await report('--format', 'html')).stdout);

      const { items } = await json();
      const names = items.map(({ workload }) => `${workload.namespace}/${workload.name}`);
      expect(names).to.include(`shop/${HOSTILE}`);
      expect(await page.locator('td:first-child').allTextContents()).to.deep.equal(names);
      const [, savings] = /Total savings: (\S+)/.exec((await report()).stdout);
      expect(await page.locator('dd').first().innerText()).to.include(savings);
      expect(await page.getByRole('img').count()).to.equal(2 * items.length);
      expect(await page.locator('.usage').first().boundingBox()).to.satisfy(({ width, height }) => width * height > 0);
      expect([await page.locator('script, b').count(), requests]).to.deep.equal([0, []]);
    });
  });

  it('prefers the file to a store that is set in the environment', async () => {
    expect(
      (await allot(['report', ...FILES], { cwd, env: { ALLOT_PROMETHEUS_URL: 'http://127.0.0.1:1' } })).code,
    ).to.equal(0);
  });

  for (const [flags, code, message] of [
    [['--usage', 'absent.csv'], 1, 'absent.csv: There is no such file'],
    [[...FILES, '-n', 'nowhere'], 1, 'no series in nowhere'],
    [['--kubeconfig', 'absent'], 1, 'Without a cluster, give either --prometheus-url <url> or --usage <file>'],
    [[...FILES, '--context', 'prod'], 2, '--usage reads no cluster'],
    [['--kubeconfig', 'absent', '--prometheus-bearer-token', 'hunter2'], 2, 'credentials go with --prometheus-url'],
    [['--prometheus-url', 'http://127.0.0.1:1', '--prometheus-auth', 'sigv4'], 2, '--prometheus-sigv4-region'],
    [[...FILES, '--prometheus-url', 'http://127.0.0.1:1'], 2, 'either --prometheus-url'],
    [[...FILES, '--format', 'xml'], 2, 'table, json, csv, markdown'],
    [[...FILES, '--until', '2026-02-30'], 2, 'Give a time such as'],
    [[...FILES, '--cpu-limits', 'ratio'], 2, '--cpu-limit-ratio go together'],
    [[...FILES, '--keep-memory-limits', '--memory-limit-equals-request'], 2, 'cannot be used with'],
    [[...FILES, '--profil', 'dev'], 2, 'Did you mean --profile'],
    [['--prometheus-url', 'user:hunter2@localhost:9090'], 2, 'must be a URL such as http://localhost:9090'],
    [['--prometheus-url', 'http://127.0.0.1:1', '--prometheus-header', 'hunter2'], 2, 'must be "Name: value"'],
    [['--prometheus-url', 'http://127.0.0.1:1', '--matcher', 'a=1'], 2, 'Give one label matcher'],
  ]) {
    it(`exits ${code} for ${flags.filter((flag) => !FILES.includes(flag)).join(' ') || 'no input'}`, async () => {
      const result = await allot(['report', ...flags], { cwd });
      expect([result.code, result.stdout]).to.deep.equal([code, '']);
      expect(result.stderr)
        .to.include(message)
        .and.not.match(/hunter2|\n +at /);
    });
  }

  describe('on a terminal', () => {
    needs('script');
    it('draws a progress bar, and clears it before the report', async () => {
      const { stdout } = await run(
        'script',
        ['-qec', [process.execPath, BUILT, 'report', ...FILES].join(' '), '/dev/null'],
        { cwd },
      );
      const [progress] = stdout.split('Cluster default');
      expect(progress).to.match(/\[#{30}\] 3 of 3 workloads/);
      expect(progress.endsWith('\r\x1b[K')).to.equal(true);
    });
  });
});
