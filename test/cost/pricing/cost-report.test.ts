import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect } from 'chai';
import fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { readSpotPrices } from '../../../modules/cost/adapters/aws/spot-prices.ts';
import { readCostReport } from '../../../modules/cost/adapters/pricing/cost-report.ts';
import { Amortiser } from '../../../modules/cost/domain/pricing/cost-report.ts';
import { Destinations } from '../../../platform/adapters/outbound/destinations.ts';
import { DAY, HOUR } from '../../support/exporters.ts';
import { needs } from '../../support/programs.ts';
import { startMoto, startSlowS3, useMadeUpCredentials } from './aws.ts';
import { COLUMNS, failureOf, folderWith, lineItem, reportOf } from './fixtures.ts';

const NOW = Date.parse('2026-01-10T00:00:00Z') / 1000;
const AT = NOW - 2 * DAY;
const ACCESS = { destinations: new Destinations(['127.0.0.1']) };
const item = (fields) => lineItem({ at: AT, ...fields });

/** Four hours on demand, reserved and under a plan for 0.32 in all, and an hour of spot. The rest must not count. */
const MONTH = [
  item(),
  item({ type: 'DiscountedUsage', cost: 0, reserved: 0.06 }),
  item({ type: 'SavingsPlanCoveredUsage', hours: 2, cost: 0.24, plan: 0.14, at: AT + HOUR }),
  item({ usageType: 'EU-SpotUsage:m5.large', operation: 'RunInstances:SV002', hours: 0.5, cost: 0.02 }),
  item({ type: 'SavingsPlanNegation', hours: 2, cost: -0.24 }),
  item({ type: 'RIFee', usageType: 'EU-HeavyUsage:m5.large', hours: 744, cost: 40 }),
  item({ type: 'Tax', cost: 5 }),
  item({ usageType: 'EU-UnusedBox:m5.large', cost: 7 }),
  item({ usageType: 'EU-EBS:VolumeUsage.gp3', cost: 7 }),
  item({ product: 'ElasticMapReduce', cost: 7 }),
  item({ operation: 'RunInstances:0002', cost: 7 }),
  item({ at: NOW - 31 * DAY, cost: 7 }),
];
const EXPECTED = ['m5.large eu-west-1 on-demand 0.0800', 'm5.large eu-west-1 spot 0.0400'];

const summary = ({ rates }) =>
  rates.map(
    ({ instanceType, region, capacityType, hourlyUSD }) =>
      `${instanceType} ${region} ${capacityType} ${hourlyUSD.toFixed(4)}`,
  );
const read = (files, below = '') => readCostReport(join(folderWith(files), below), NOW, ACCESS);
const priced = (cost, at = AT) => gzipSync(reportOf([item({ cost, at })]));

function parquetOf(items, options) {
  const types = {
    start: 'TIMESTAMP',
    end: 'TIMESTAMP',
    hours: 'DOUBLE',
    cost: 'DOUBLE',
    reserved: 'DOUBLE',
    plan: 'DOUBLE',
  };
  const columnData = Object.entries(COLUMNS['CUR 2.0']).map(([key, name]) => ({
    name,
    type: types[key] ?? 'STRING',
    data: items.map((one) => (types[key] === 'TIMESTAMP' ? new Date(one[key]) : (one[key] ?? null))),
  }));
  return Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 5, ...options }));
}

/** December at 0.1 and January at 0.3, beside versions and months that must not be read. */
const VERSIONED = {
  'cur/r/20251101-20251201/r-Manifest.json': 'never read',
  'cur/r/20251201-20260101/r-Manifest.json': JSON.stringify({ reportKeys: ['cur/r/20251201-20260101/v1/r-1.csv.gz'] }),
  'cur/r/20251201-20260101/v1/r-1.csv.gz': priced(0.1, NOW - 20 * DAY),
  'cur/r/20260101-20260201/r-Manifest.json': JSON.stringify({ reportKeys: ['cur/r/20260101-20260201/v2/r-1.csv.gz'] }),
  'cur/r/20260101-20260201/v1/r-1.csv.gz': priced(9),
  'cur/r/20260101-20260201/v1/r-Manifest.json': JSON.stringify({
    reportKeys: ['cur/r/20260101-20260201/v1/r-1.csv.gz'],
  }),
  'cur/r/20260101-20260201/v2/r-1.csv.gz': priced(0.3),
  'cur/r/20260101-20260201/v2/r-RedshiftManifest.json': '{}',
};
const EXPORTED = {
  'x/e/metadata/BILLING_PERIOD=2026-01/e-Manifest.json': JSON.stringify({
    dataFiles: ['s3://bills/x/e/data/BILLING_PERIOD=2026-01/e-00001.snappy.parquet'],
  }),
  'x/e/data/BILLING_PERIOD=2026-01/e-00001.snappy.parquet': parquetOf(MONTH),
  'x/e/data/BILLING_PERIOD=2026-01/e-00002.snappy.parquet': parquetOf([item({ cost: 9 })]),
};

describe('a cost report', () => {
  for (const [form, content] of Object.entries({
    'legacy CSV': reportOf(MONTH),
    'gzipped CUR 2.0': gzipSync(reportOf(MONTH, COLUMNS['CUR 2.0'])),
    'CSV with a byte-order mark and CRLF': `\ufeff${reportOf(MONTH).replaceAll('\n', '\r\n')},,,\r\n`,
    'CSV with mixed line ends': reportOf(MONTH).replace('\n', '\r\n'),
    Parquet: parquetOf(MONTH),
    'Parquet with gzip': parquetOf(MONTH, { codec: 'GZIP', compressors: { GZIP: (bytes) => gzipSync(bytes) } }),
  })) {
    it(`is amortised from ${form}`, async () => {
      const result = await read({ 'report.csv': content });
      expect(summary(result)).to.deep.equal(EXPECTED);
      expect(result.period).to.deep.equal({ start: AT, end: AT + 2 * HOUR });
    });
  }

  it('gives the mean by hours, however the hours are cut into lines', () => {
    const lines = fc.array(fc.record({ hours: fc.integer({ min: 1, max: 100 }), unblendedCost: fc.nat(100) }), {
      minLength: 1,
    });
    fc.assert(
      fc.property(lines, (all) => {
        const amortiser = new Amortiser(NOW);
        for (const line of all) amortiser.add((column) => ({ ...item(), ...line })[column]);
        const sum = (field) => all.reduce((total, line) => total + line[field], 0);
        expect(amortiser.result().rates[0].hourlyUSD).to.be.closeTo(sum('unblendedCost') / sum('hours'), 1e-9);
      }),
      { seed: 61 },
    );
  });

  for (const below of ['', 'cur/r']) {
    it(`counts the current version of each recent month, from the folder "${below}"`, async () => {
      expect(summary(await read(VERSIONED, below))).to.deep.equal(['m5.large eu-west-1 on-demand 0.2000']);
    });
  }

  it('leaves out a part that an overwritten export no longer lists', async () => {
    expect(summary(await read(EXPORTED))).to.deep.equal(EXPECTED);
  });

  it('can be a single file', async () => {
    expect(summary(await read({ 'a.csv': reportOf(MONTH), 'b.csv': 'other' }, 'a.csv'))).to.deep.equal(EXPECTED);
  });

  const without = (pattern) => Object.fromEntries(Object.entries(VERSIONED).filter(([path]) => !pattern.test(path)));
  const one = (fields, columns) => ({ 'r.csv': reportOf([item(), item(fields)], columns) });
  for (const [title, files, message] of [
    ['versions without manifests', without(/Manifest/), 'holds several versions of the report, and no manifest'],
    [
      'a missing part',
      without(/v2\/r-1/),
      'r-Manifest.json: It names cur/r/20260101-20260201/v2/r-1.csv.gz, which is not there',
    ],
    [
      'a manifest that names a file outside',
      { 'r-Manifest.json': '{"reportKeys":["../other.csv"]}' },
      'which is not there',
    ],
    ['another kind of manifest', { 'r-Manifest.json': 'null' }, 'no list of reportKeys or dataFiles'],
    ['no files', { 'notes.txt': 'x' }, 'There is no CSV or Parquet file'],
    [
      'a truncated gzip',
      { 'r.csv.gz': gzipSync(reportOf(MONTH)).subarray(0, 300) },
      'r.csv.gz: unexpected end of file',
    ],
    ['a truncated row', { 'r.csv': reportOf([item()]).slice(0, -7) }, 'r.csv: Row 2 has 11 cells and the header 13'],
    ['a zip archive', { 'r.csv.zip': 'PK\x03\x04' }, 'It is a zip archive'],
    ['other columns', { 'r.csv': 'Service,Cost\nEC2,1\n' }, 'The header lacks lineItem/LineItemType'],
    [
      'a decimal comma',
      one({ cost: '0,12' }),
      'Row 3: lineItem/UnblendedCost must be a number such as 0.096, and is "0,12"',
    ],
    ['an ambiguous date', one({ start: '01/08/2026' }), 'Row 3: lineItem/UsageStartDate must be a time'],
    ['a damaged type of line', one({ type: 'Usage.' }), 'LineItemType must be a word such as Usage'],
    ['another currency', one({ currency: 'CNY' }), 'must be USD, and is "CNY"'],
    [
      'reserved hours without their cost',
      one({ type: 'DiscountedUsage' }),
      'reservation/EffectiveCost must be a number',
    ],
    [
      'only old usage',
      { 'r.csv': reportOf([item({ at: NOW - 40 * DAY })]) },
      'no usage of Linux EC2 instances since 2025-12-11',
    ],
  ]) {
    it(`is refused with ${title}`, async () => {
      expect(await failureOf(read(files))).to.include(message);
    });
  }
});

describe('AWS as moto plays it', () => {
  needs('moto_server');
  useMadeUpCredentials();
  let moto;
  before(async () => {
    moto = await startMoto();
    for (const [path, body] of Object.entries({
      '': undefined,
      ...VERSIONED,
      ...EXPORTED,
      'cur/r2/x-Manifest.json': '{}',
    })) {
      const headers = { 'content-type': 'application/octet-stream' };
      expect((await fetch(`${moto.url}/bills/${path}`, { method: 'PUT', headers, body })).status).to.equal(200);
    }
  });
  after(() => moto?.stop());

  it('lists a report in pages, through throttling', async () => {
    const s3 = await startSlowS3(moto.url);
    const result = await readCostReport('s3://bills/cur/r', NOW, { ...ACCESS, endpoint: s3.url });
    expect(summary(result)).to.deep.equal(['m5.large eu-west-1 on-demand 0.2000']);
    expect(s3.calls.filter(({ searchParams }) => searchParams.has('list-type'))).to.have.length(4 + 1);
    expect(s3.calls.filter(({ pathname }) => /20251101|20260201\/v1/.test(pathname))).to.deep.equal([]);
  });

  it('serves Parquet by ranges', async () => {
    expect(summary(await readCostReport('s3://bills/x/', NOW, { ...ACCESS, endpoint: moto.url }))).to.deep.equal(
      EXPECTED,
    );
  });

  it('names a bucket that does not exist', async () => {
    const message = await failureOf(readCostReport('s3://none', NOW, { ...ACCESS, endpoint: moto.url }));
    expect(message).to.match(/at s3:\/\/none: AWS s3:ListBucket failed: .*NoSuchBucket/);
  });

  it('gives spot prices', async () => {
    const offers = await readSpotPrices('eu-west-1', NOW, { ...ACCESS, endpoint: moto.url });
    expect(offers.find(({ instanceType }) => instanceType === 'm5.large').spotByZone[0][1]).to.be.above(0);
  });
});
