import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { scratchFolder } from '../../support/cleanup.ts';
import { allot } from '../../support/cli.ts';
import { DAY, distinct, Gi, HOUR, Mi, pod, recentStep } from '../../support/exporters.ts';
import { needs } from '../../support/programs.ts';
import { startStore } from '../../support/stores.ts';

const END = recentStep();
const START = END - 8 * DAY;
/** One core and 1Gi for a week. On the next day, two cores for six hours and 1.5Gi for the same. */
const isBusy = (time) => time > END - 6 * HOUR;
const cpuAt = (time) => (isBusy(time) ? 2 : 1);
const memoryAt = (time) => (isBusy(time) ? 1.5 * Gi : Gi);
const ONE_DAY = ['--profile', 'dev', '--days', '1'];

describe('allot backtest', () => {
  const cwd = scratchFolder();
  const backtest = (...flags) => allot(['backtest', ...flags], { cwd });
  const scoresOf = async (...flags) => {
    const { stdout, stderr } = await backtest(...flags, ...ONE_DAY, '--format', 'json');
    expect(stderr).to.equal('');
    return Object.fromEntries(JSON.parse(stdout).rules.map((score) => [score.rule, score]));
  };

  before(() => {
    const times = Array.from({ length: (END - START) / 300 + 1 }, (_, step) => START + step * 300);
    const rows = times.map((time) => `web,${time},${cpuAt(time)},${memoryAt(time)}`);
    writeFileSync(join(cwd, 'usage.csv'), ['series,timestamp,cpu_cores,memory_bytes', ...rows].join('\n'));
  });

  it('scores each rule on days that it has not seen', async () => {
    const { krr, vpa, percentile, adaptive } = await scoresOf('--usage', 'usage.csv');
    expect(krr).to.include({ cpuReserved: 1, cpuTimeAbove: 0.25, cpuDemandAbove: 6, memoryDaysAbove: 1 });
    expect(krr.memoryReserved).to.be.closeTo(1.15 * Gi, 1);
    expect(percentile).to.include({ cpuReserved: 1.1, memoryReserved: 1128 * Mi });
    expect(percentile.relativeToKrr.cpuDemandAbove).to.be.closeTo(0.9, 1e-9);
    // The end of the histogram's bucket, which is 5 % wide, and 15 % on top.
    expect(vpa.cpuReserved).to.be.within(1.15, 1.15 * 1.06);
    expect(adaptive.cpuReserved).to.equal(1.01);
  });

  it('prints a table with the ratios, also as Markdown', async () => {
    const { code, stdout } = await backtest('--usage', 'usage.csv', ...ONE_DAY);
    expect(code).to.equal(0);
    expect(stdout).to.match(/^KRR's rule +1\.00 cores \(1\.00\) +25\.00% \(1\.00\) +6\.0 core-h \(1\.00\)/m);
    const markdown = await backtest('--usage', 'usage.csv', ...ONE_DAY, '--format', 'markdown');
    expect(markdown.stdout).to.match(/^\| percentile +\| +1\.10 cores/m);
  });

  it('warns when there is less to learn from than the profile reads, and fails when there is nothing', async () => {
    const short = await backtest('--usage', 'usage.csv', '--days', '2');
    expect(short.code).to.equal(0);
    expect(short.stderr).to.include('at most 6.0 days of usage to learn from');
    const nothing = await backtest('--usage', 'usage.csv', '--days', '9');
    expect([nothing.code, nothing.stdout]).to.deep.equal([1, '']);
    expect(nothing.stderr).to.include('Give fewer --days or --periods');
    expect((await backtest('--usage', 'usage.csv', '--days', '0')).code).to.equal(2);
  });

  it('counts the workloads that it leaves out, also where a container has a slash in its name', async () => {
    const times = Array.from({ length: (END - START) / 300 + 1 }, (_, step) => START + step * 300);
    const rows = times.flatMap((time) => [
      ...['app', 'app/helper'].map((container) => `shop,web,${container},${time},1,${Gi}`),
      ...(time < END - DAY ? [`shop,retired,app,${time},1,${Gi}`] : []),
    ]);
    const header = 'namespace,series,container,timestamp,cpu_cores,memory_bytes';
    writeFileSync(join(cwd, 'retired.csv'), [header, ...rows].join('\n'));
    const { stderr } = await backtest('--usage', 'retired.csv', ...ONE_DAY);
    expect(stderr).to.include('or none in it: 1 workload.');
  });

  it('agrees with what allot report --strategy advises on the day before', async () => {
    const flags = ['--profile', 'dev', '--until', `${END - DAY}`, '--format', 'json', '--strategy', 'adaptive'];
    const [item] = JSON.parse((await allot(['report', '--usage', 'usage.csv', ...flags], { cwd })).stdout).items;
    expect([item.strategyName, item.containers[0].recommended.requests.cpu]).to.deep.equal(['adaptive', '1010m']);
  });

  describe('on a Prometheus', () => {
    needs('prometheus');

    it('gives the figures of the file, for each of the pods', async () => {
      const podNamed = (name) =>
        pod({
          namespace: 'shop',
          name,
          owner: 'Deployment/web',
          containers: [{ cpu: cpuAt, memory: memoryAt, requests: { cpu: 4, memory: 4 * Gi } }],
          from: START - HOUR,
          to: END,
        });
      const store = await startStore('prometheus', distinct(podNamed('web-a'), podNamed('web-b')));
      const { krr, percentile } = await scoresOf('--prometheus-url', store.url, '--until', `${END}`);
      await store.stop();
      expect(krr.cpuReserved).to.be.closeTo(2, 1e-6);
      expect(krr.cpuTimeAbove).to.be.closeTo(0.25, 0.005);
      expect(percentile).to.include({ cpuReserved: 2.2, memoryReserved: 2 * 1128 * Mi, memoryDaysAbove: 1 });
    });
  });
});
