import { expect } from 'chai';
import { DEFAULT_SETTINGS, gridsFor, profilesWith } from '../../../modules/rightsizing/domain/sizing/profiles.ts';
import { sizeCluster } from '../../../modules/rightsizing/shared/size-cluster.ts';
import { DAY } from '../../../platform/domain/time.ts';
import { open, read, refusal, REQUESTS_HEADER, rows, T0, USAGE_HEADER } from './helpers.ts';

const REFINED_HEADER = `${USAGE_HEADER},namespace,kind,container`;
const at = (seconds, cells, name = 'api') => `${name},${T0 + seconds},${cells}`;
const size = (source, until, namespaces = []) =>
  sizeCluster(source, {
    until,
    namespaces,
    now: until,
    settings: DEFAULT_SETTINGS,
    profiles: profilesWith('production', 'percentile'),
  });

describe('a usage file as a source', () => {
  it('is sized', async () => {
    const usage = [USAGE_HEADER, ...rows(14 * 288 + 1, () => '200m,400Mi')];
    const { source, lastSample } = await open(usage, [REQUESTS_HEADER, 'api,1,1Gi']);
    const { workloads, warnings } = await size(source, lastSample);
    const [container] = workloads[0].advice.recommendation.containers;
    expect(lastSample).to.equal(T0 + 14 * DAY);
    expect(container.current.requests).to.deep.equal({ cpu: '1', memory: '1Gi' });
    expect(container.recommended.requests).to.deep.equal({ cpu: '230m', memory: '460Mi' });
    expect(warnings).to.deep.equal([]);
  });

  it('refines a series by namespace, kind and container', async () => {
    const { workloads, samples, warnings } = await read([
      REFINED_HEADER,
      at(0, '1,1Gi,shop,statefulset,app', ' My DB '),
      at(0, '2,1Gi,shop,STATEFULSET,backup', 'My DB'),
      at(0, '3,1Gi,,,', '007'),
      at(0, '4,1Gi,shop,a pod,app'),
    ]);
    expect(workloads).to.have.length(2);
    expect(Object.entries(samples).map(([key, { cpu }]) => [key, cpu[0][1]])).to.deep.equal([
      ['shop/StatefulSet/My DB/app', 1],
      ['shop/StatefulSet/My DB/backup', 2],
      ['default/Deployment/007/main', 3],
    ]);
    expect(warnings.join()).to.include('line 5: kind "a pod" is not a kind.');
  });

  it('takes the mean CPU and the peak memory of a step, in any order of rows, and leaves gaps', async () => {
    const { api } = await read([USAGE_HEADER, at(900, '4,4M'), at(300, '1,3M'), at(1, '2,1M'), at(0, '0,0')]);
    expect(api.cpu.flat()).to.deep.equal([0, 0, 300, 1.5, 900, 4]);
    expect(api.memory.flat()).to.deep.equal([300, 3e6, 900, 4e6]);
  });

  describe('with rows further apart than five minutes', () => {
    const every = (seconds, jitter = 0) =>
      Array.from({ length: Math.floor((14 * DAY) / seconds) + 1 }, (_, row) =>
        at(row * seconds + (row % 3) * jitter, '200m,400Mi'),
      );
    const adviceFor = async (lines, header = USAGE_HEADER) => {
      const { source, lastSample } = await open([header, ...lines]);
      return (await size(source, lastSample)).workloads[0].advice.recommendation;
    };

    for (const [seconds, jitter] of [
      [420, 0],
      [900, 0],
      [900, 7],
      [3600, 0],
      [6 * 3600, 0],
    ]) {
      it(`is one pod with the confidence of its span, every ${seconds} s give or take ${jitter}`, async () => {
        expect(await adviceFor(every(seconds, jitter))).to.deep.include({
          averageReplicas: 1,
          confidence: 1,
          riskFlags: [],
        });
      });
    }

    it('keeps a real gap', async () => {
      const lines = every(900).filter((_, row) => row < 96 || row >= 8 * 96);
      expect((await adviceFor(lines)).averageReplicas).to.equal(0.5);
    });

    it('takes the rows of a CronJob for its runs', async () => {
      const lines = every(900).map((line) => `${line},CronJob`);
      expect((await adviceFor(lines, `${USAGE_HEADER},kind`)).averageReplicas).to.equal(0.333);
    });

    it('lets a row stand for the time before it', async () => {
      const { api } = await read([USAGE_HEADER, at(0, '1,1M'), at(600, '2,'), at(1200, '3,3M')]);
      expect(api.cpu.flat()).to.deep.equal([0, 1, 300, 2, 600, 2, 900, 3, 1200, 3]);
      expect(api.memory.flat()).to.deep.equal([0, 1e6, 900, 3e6, 1200, 3e6]);
    });
  });

  it('counts a row without memory as a running pod, and two containers as one', async () => {
    const lines = ['app', 'proxy'].flatMap((name) => rows(24, (row) => `0.5,${row % 2 ? 0 : '1Gi'},,,${name}`));
    const { source, lastSample } = await open([REFINED_HEADER, ...lines]);
    expect((await size(source, lastSample)).workloads[0].advice.recommendation.averageReplicas).to.equal(1);
  });

  it('gives the plan the limits of the requests file', async () => {
    const requests = [`${REQUESTS_HEADER},cpu_limit_cores,memory_limit_bytes`, 'api,4,2Gi,4,2Gi'];
    const { source, lastSample } = await open([USAGE_HEADER, ...rows(2 * 288, () => '1.5,400Mi')], requests);
    const [{ recommended }] = (await size(source, lastSample)).workloads[0].advice.recommendation.containers;
    expect(recommended).to.deep.equal({ requests: { cpu: '2', memory: '2Gi' }, limits: { cpu: '2', memory: '2Gi' } });
  });

  it('counts rows with the same time once, by their maximum', async () => {
    const usage = [USAGE_HEADER, at(60, ',5M'), at(120, '1,1M'), at(60, '3,2M'), at(60, '2,')];
    const { api, warnings } = await read(usage);
    expect(api).to.deep.equal({ cpu: [[300, 2]], memory: [[300, 5e6]] });
    expect(warnings.join()).to.include('Merged 2 rows');
  });

  it('takes an empty, NaN or infinite cell for no sample', async () => {
    const usage = [USAGE_HEADER, at(0, ',1M'), at(300, '1,NaN'), at(600, '+Inf,-inf'), at(0, ',', 'idle')];
    const { samples, lastSample, warnings } = await read(usage);
    expect(samples).to.deep.equal({ 'default/Deployment/api/main': { cpu: [[300, 1]], memory: [[0, 1e6]] } });
    expect(lastSample).to.equal(T0 + 300);
    expect(warnings).to.deep.equal([]);
  });

  it('reads nothing after `until`, even within its step', async () => {
    const usage = [USAGE_HEADER, at(60, '1,1M'), at(61, '9,9M'), at(61, '1,1M', 'new')];
    const { samples } = await read(usage, undefined, { until: T0 + 60 });
    expect(samples).to.deep.equal({ 'default/Deployment/api/main': { cpu: [[300, 1]], memory: [[300, 1e6]] } });
  });

  it('lists a series however long ago it ended, in the namespaces asked for', async () => {
    const usage = [REFINED_HEADER, at(0, '1,1M,shop,,'), at(0, '1,1M,blog,,')];
    const { samples } = await read(usage, undefined, { until: T0 + 99 * DAY, namespaces: ['shop'] });
    expect(samples).to.have.all.keys('shop/Deployment/api/main');
  });

  it('has no signals but CPU and memory', async () => {
    const { source } = await open([USAGE_HEADER, ...rows(1)]);
    const { workloads } = await source.readInventory({ until: T0, namespaces: [] });
    const usage = await source.readUsage({ workloads, until: T0, grids: gridsFor('production', T0) });
    expect(usage.of(workloads[0]).containers.get('main')).to.have.all.keys('cpu', 'memory');
  });

  it('joins the two Unicode spellings of a name, and warns about names that only nearly match', async () => {
    const names = ['caf\u00e9', 'cafe\u0301', 'api', 'API'];
    const { workloads, warnings } = await read([USAGE_HEADER, ...names.map((name, i) => at(i, '1,1M', name))]);
    expect(workloads.map(({ name }) => name)).to.deep.equal(['caf\u00e9', 'api', 'API']);
    expect(warnings.join()).to.include('nearly match: "api" and "API"');
  });

  it('warns about sparse samples, but not about jitter or one gap', async () => {
    const spaced = (...times) => read([USAGE_HEADER, ...times.map((seconds) => at(seconds, '1,1M'))]);
    expect((await spaced(0, 3600, 7200)).warnings.join()).to.match(/more than 5 minutes apart.*api every 1h0m0s/);
    expect((await spaced(0, 301, 602, 9000)).warnings).to.deep.equal([]);
  });

  it('warns about a last sample far from the others', async () => {
    const { warnings } = await read([USAGE_HEADER, ...rows(5), 'api,2024-12-31T12:00:00Z,1,1M']);
    expect(warnings.join()).to.include('The last sample, at 2024-12-31T12:00:00Z, comes long after');
  });

  it('explains an empty result by its period and its namespaces', async () => {
    const { source } = await open([USAGE_HEADER, ...rows(2)]);
    const period = 'from 2024-01-31T12:00:00Z to 2024-01-31T12:05:00Z';
    expect(await refusal(size(source, T0 - DAY))).to.include(`at or before 2024-01-30T12:00:00Z. They run ${period}`);
    expect(await refusal(size(source, T0 + 30 * DAY))).to.include(`ends at 2024-03-01T12:00:00Z. They run ${period}`);
    expect(await refusal(size(source, T0, ['shop']))).to.include(
      `usage.csv has no series in shop. Its samples run ${period}, in these namespaces: default.`,
    );
  });
});
