import { expect } from 'chai';
import { pricingFlags } from '../../../modules/cost/hub/flags.ts';
import { apiAt, ok } from '../../support/api.ts';
import { allot, serve } from '../../support/cli.ts';
import { newDataDir } from '../../support/hub.ts';
import { eventually, needs } from '../../support/programs.ts';
import { AWS_ENVIRONMENT, startPriceApis } from './aws.ts';
import { failureOf, fileWith, folderWith, lineItem, PRICE_FILE, reportOf } from './fixtures.ts';
import { fleetStore } from './fleet.ts';

describe('allot report --prices', () => {
  needs('prometheus');
  const report = async (args, cluster = 'eks') =>
    allot(['report', '--prometheus-url', (await fleetStore()).url, '--cluster', cluster, '--format', 'json', ...args], {
      env: AWS_ENVIRONMENT,
    });

  it('prices nodes and GPUs from a file, and names the nodes that it lacks', async () => {
    const { stdout, stderr } = await report(['--prices', fileWith(PRICE_FILE)]);
    const train = JSON.parse(stdout).items.find(({ workload }) => workload.name === 'train');
    expect(train.pricing).to.include({ source: 'metrics', cpuCoreHourUSD: 0.069 });
    expect(train.gpu.monthlyCostUSD).to.equal(759.2);
    expect(stderr).to.include('warning: No price for 1 node: z1d.large in eu-west-1.');
  });

  it('asks AWS', async () => {
    const { stdout } = await report(['--prices', 'aws', '--aws-endpoint-url', (await startPriceApis()).url]);
    expect(JSON.parse(stdout).items[0].pricing.rateSources).to.deep.equal([
      { source: 'list', nodes: 2 },
      { source: 'spot', nodes: 1 },
    ]);
  });

  it('fails when no node has a price', async () => {
    const { code, stderr } = await report(['--prices', fileWith(PRICE_FILE)], 'arn:other');
    expect(stderr).to.include('No price for 1 node: m5.4xlarge');
    expect(code).to.equal(1);
  });

  it('does not go with a usage file', async () => {
    const { code, stderr } = await allot(['report', '--usage', 'usage.csv', '--prices', fileWith(PRICE_FILE)]);
    expect(stderr).to.include('A usage file has no nodes');
    expect(code).to.equal(2);
  });
});

describe('the pricing options of allot serve', () => {
  needs('prometheus');

  it('bring a price file, AWS and a cost report into recommendations', async () => {
    const [store, aws, dataDir] = await Promise.all([fleetStore(), startPriceApis(), newDataDir()]);
    const cur = folderWith({ 'r.csv': reportOf([lineItem()]) });
    const args = [
      '--data-dir',
      dataDir,
      '--prometheus-url',
      store.url,
      '--price-file',
      fileWith(PRICE_FILE),
      '--cur',
      cur,
    ];
    const hub = await serve([...args, '--aws-prices', '--aws-endpoint-url', aws.url], { env: AWS_ENVIRONMENT });
    const sources = await eventually(async () => {
      const { items } = await ok(apiAt(hub.url, hub.token).listRecommendations({ path: { cluster: 'eks' } }));
      return items[0].pricing.curPeriod && items[0].pricing.rateSources;
    });
    await hub.stop();
    expect(sources).to.deep.equal([
      { source: 'cur', nodes: 2 },
      { source: 'spot', nodes: 1 },
      { source: 'static', nodes: 1 },
    ]);
  });

  for (const [flags, message] of [
    [() => ({ priceFile: fileWith('regions: 3') }), 'line 1: regions must be a mapping'],
    [() => ({ cur: 'https://127.0.0.1/bills' }), '--cur must be a folder, or a place on S3'],
    [() => ({ cur: 's3://' }), '--cur must be a folder, or a place on S3'],
    [() => ({ curMaxAge: 90_000 }), '--cur-max-age goes with --cur'],
    [() => ({ awsEndpointUrl: 'http://me:pw@127.0.0.1' }), 'cannot hold a user or a password'],
  ]) {
    it(`are refused with "${message}"`, async () => {
      expect(await failureOf(pricingFlags.read(flags(), {}))).to.include(message);
    });
  }
});
