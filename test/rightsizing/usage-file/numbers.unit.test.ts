import { expect } from 'chai';
import fc from 'fast-check';
import { DECLARED, readNumber, SAMPLES } from '../../../modules/rightsizing/adapters/usage-file/amounts.ts';

const RUNS = { seed: 20240131, numRuns: 500 };
const plain = (text) => readNumber(text, Number);

describe('numbers in a usage file', () => {
  for (const [text, withPoint, withComma] of [
    ['12', 12, 12],
    ['0.125', 0.125, undefined],
    ['0,125', undefined, 0.125],
    ['.5', 0.5, undefined],
    ['1.234', 1.234, 1234],
    ['1,234', 1234, 1.234],
    ['1234.567', 1234.567, undefined],
    ['1,234.5', 1234.5, undefined],
    ['1.234.567', undefined, 1234567],
    ['1\u00a0234,5', undefined, 1234.5],
    ["1'234'567", 1234567, 1234567],
    ['12,34,567', 1234567, undefined],
    ['1.234E+03', 1234, undefined],
    ['1,234E+03', undefined, 1234],
    ['１２', 12, 12],
  ]) {
    it(`reads ${text} as ${withPoint} with a decimal point and ${withComma} with a decimal comma`, () => {
      expect(plain(text)).to.deep.equal([withPoint, withComma]);
    });
  }

  it('reads nothing from what is no amount', () => {
    for (const text of ['', '.', '-1', '1.2.3', '1,23,4', '1 2', '0x10', '12%', '5 cores', '1e999', '512MB', '1mi']) {
      expect(readNumber(text, SAMPLES.memory.valueOf), text).to.deep.equal([undefined, undefined]);
      expect(readNumber(text, SAMPLES.cpu.valueOf), text).to.deep.equal([undefined, undefined]);
    }
  });

  it('reads a Kubernetes quantity as Kubernetes does, whatever the decimal mark of the file', () => {
    expect(readNumber('1.125Gi', DECLARED.memory.valueOf)).to.deep.equal([1207959552, 1207959552]);
    expect(readNumber('512 MiB', SAMPLES.memory.valueOf)).to.deep.equal([2 ** 29, 2 ** 29]);
  });

  it('keeps the fraction of a millicore in a sample, and rounds it up in a request', () => {
    for (const text of ['0.0015', '1.5m', '1500u', '1500000n']) {
      expect(readNumber(text, SAMPLES.cpu.valueOf)[0], text).to.equal(0.0015);
      expect(readNumber(text, DECLARED.cpu.valueOf)[0], text).to.equal(2);
    }
  });

  it('reads back what a locale prints, under that locale’s decimal mark', () => {
    const formats = Object.entries({ 'en-US': 0, 'en-IN': 0, 'de-CH': 0, 'de-DE': 1, 'fr-FR': 1 }).map(
      ([locale, mark]) => ({ format: new Intl.NumberFormat(locale, { maximumFractionDigits: 6 }), mark }),
    );
    const property = fc.property(fc.nat(), fc.nat(6), fc.constantFrom(...formats), (digits, decimals, locale) => {
      const value = digits / 10 ** decimals;
      expect(plain(locale.format.format(value))[locale.mark]).to.equal(value);
    });
    fc.assert(property, RUNS);
  });

  it('reads back what JavaScript prints', () => {
    const property = fc.property(fc.double({ min: 0, max: 1e15, noNaN: true }), (value) => {
      expect(readNumber(String(value), SAMPLES.cpu.valueOf)[0]).to.equal(value);
    });
    fc.assert(property, RUNS);
  });

  it('gives a measurement or nothing for any text', () => {
    const texts = fc.string({ unit: fc.constantFrom(..."0123456789.,' +-eEmMGiB") });
    const property = fc.property(texts, fc.constantFrom(SAMPLES.cpu, SAMPLES.memory), (text, { valueOf }) =>
      readNumber(text, valueOf).every((value) => value === undefined || (value >= 0 && Number.isFinite(value))),
    );
    fc.assert(property, RUNS);
  });
});
