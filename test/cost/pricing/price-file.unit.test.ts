import { expect } from 'chai';
import fc from 'fast-check';
import { parse } from 'yaml';
import { readPriceFile } from '../../../modules/cost/adapters/pricing/price-file.ts';
import { offersIn, PriceFileFault } from '../../../modules/cost/domain/pricing/price-file.ts';
import { failureOf, fileWith, PRICE_FILE } from './fixtures.ts';

describe('a price file', () => {
  const read = (content) => readPriceFile(fileWith(content));

  it('gives each offer the size of its type', async () => {
    expect((await read(PRICE_FILE))[1]).to.deep.include({
      region: 'eu-west-1',
      instanceType: 'm5.large',
      vcpu: 2,
      memoryGiB: 8,
      onDemand: 0.12,
      spot: 0.06,
      spotByZone: [['eu-west-1b', 0.048]],
    });
  });

  for (const [form, content] of Object.entries({
    'JSON with tabs': JSON.stringify(parse(PRICE_FILE), null, '\t'),
    'UTF-16 with CRLF': Buffer.from(`\ufeff${PRICE_FILE.replaceAll('\n', '\r\n')}`, 'utf16le'),
    'prices in quotes': PRICE_FILE.replace(/0\.\d+/g, '"$&"'),
    anchors: `base: &base { onDemand: 0.1 }\n${PRICE_FILE.replace('{ onDemand: 0.1 }', '{ <<: *base }')}`,
  })) {
    it(`means the same as ${form}`, async () => {
      expect(await read(content)).to.deep.equal(await read(PRICE_FILE));
    });
  }

  for (const [from, to, message] of [
    ['onDemand: 0.16', 'ondemand: 0.16', 'line 10: regions.eu-west-1.r5.large.ondemand is not a known field'],
    ['0.16', '-1', 'line 10: regions.eu-west-1.r5.large.onDemand must be a number from 0'],
    ['0.16', '"$0.16"', 'such as 0.096, and is "$0.16"'],
    ['0.16', '0,16', 'r5.large.16 is not a known field'],
    ['{ onDemand: 0.16 }', '0.16', 'r5.large must be a mapping'],
    ['{ onDemand: 0.16 }', '{}', 'r5.large has no price'],
    ['vcpu: 4, ', '', 'line 5: instanceTypes.g5.xlarge needs vcpu and memoryGiB'],
    ['    r5.large', '    c5.large', 'line 10: This is not one valid YAML or JSON document (Map keys must be unique)'],
    ['regions:', 'currency: EUR\nregions:', 'line 6: currency must be USD'],
    ['regions:', 'region:', 'The file has no prices'],
  ]) {
    it(`is refused with ${JSON.stringify(to)} for ${JSON.stringify(from)}`, async () => {
      expect(await failureOf(read(PRICE_FILE.replace(from, to)))).to.include(message);
    });
  }

  it('is refused when it is empty or missing', async () => {
    expect(await failureOf(read(''))).to.include('is empty');
    expect(await failureOf(readPriceFile(`${fileWith('')}.gone`))).to.include('It cannot be read (ENOENT');
  });

  it('yields prices or a fault, whatever stands where a price should', () => {
    fc.assert(
      fc.property(fc.jsonValue(), fc.constantFrom('onDemand', 'spot', 'spotByZone'), (value, field) => {
        try {
          const [{ onDemand, spot, spotByZone }] = offersIn({ regions: { r: { t: { [field]: value } } } });
          return (onDemand ?? spot ?? spotByZone[0][1]) >= 0;
        } catch (error) {
          return error instanceof PriceFileFault;
        }
      }),
      { seed: 61, numRuns: 300 },
    );
  });
});
