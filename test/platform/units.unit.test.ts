import { expect } from 'chai';
import fc from 'fast-check';
import { formatQuantity, parseQuantity } from '../../platform/domain/quantity.ts';
import { round, roundUp } from '../../platform/domain/rounding.ts';
import { formatDuration, formatTime, parseDuration } from '../../platform/domain/time.ts';

const RUNS = { seed: 1, numRuns: 500 };
const resources = fc.constantFrom('cpu', 'memory');

/** Any text, and text that is close to valid. */
const textOf = (alphabet) =>
  fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...alphabet), maxLength: 8 }));

describe('quantities', () => {
  for (const [resource, text, amount] of [
    ['memory', '0.2Gi', 214_748_365],
    ['memory', '129e6', 129_000_000],
    ['memory', '131072k', 131_072_000],
    ['memory', '644245094400m', 644_245_095],
    ['memory', '1M', 1e6],
    ['memory', '1.5Ki', 1536],
    ['memory', '1Pi', 2 ** 50],
    ['memory', '1E3', 1000],
    ['memory', '0', 0],
    ['cpu', '0.5', 500],
    ['cpu', '.5', 500],
    ['cpu', '+2.', 2000],
    ['cpu', '250m', 250],
    ['cpu', '2.007', 2007], // 2.007 x 1000 is 2007.0000000000002 in floating point
    ['cpu', '1e-3', 1],
    ['cpu', '1500u', 2],
    ['cpu', '1n', 1],
  ]) {
    it(`read ${resource} ${text} as ${amount}`, () => expect(parseQuantity(text, resource)).to.equal(amount));
  }

  for (const text of ['', '.', 'Mi', '-1', '1 Gi', '1gi', '1K', '1GB', '1e', '1e3Mi', '1.2.3', 'NaN', '1\n', '8Ei']) {
    it(`refuse ${JSON.stringify(text)}`, () => expect(parseQuantity(text, 'memory')).to.equal(undefined));
  }

  for (const [resource, amount, text] of [
    ['cpu', 0, '0'],
    ['cpu', 1500, '1500m'],
    ['cpu', 2000, '2'],
    ['memory', 0, '0'],
    ['memory', 1000, '1000'],
    ['memory', 131_072_000, '125Mi'],
    ['memory', 1025 * 1024, '1025Ki'],
    ['memory', 3 * 2 ** 30, '3Gi'],
    ['memory', 2 ** 50, '1024Ti'], // the API has no larger suffix
  ]) {
    it(`print ${resource} ${amount} as ${text}`, () => expect(formatQuantity(amount, resource)).to.equal(text));
  }

  it('survive printing and reading', () => {
    const multiples = fc.tuple(fc.nat(4096), fc.constantFrom(1000, 2 ** 10, 2 ** 20, 2 ** 30, 2 ** 40));
    const amounts = fc.oneof(
      fc.maxSafeNat(),
      multiples.map(([count, unit]) => count * unit),
    );
    const property = fc.property(amounts, resources, (amount, resource) => {
      expect(parseQuantity(formatQuantity(amount, resource), resource)).to.equal(amount);
    });
    fc.assert(property, RUNS);
  });

  it('are read from any text as a whole amount or not at all', () => {
    const property = fc.property(textOf('0019.+-eEmkMGi'), resources, (text, resource) => {
      const amount = parseQuantity(text, resource);
      return amount === undefined || (Number.isSafeInteger(amount) && amount >= 0);
    });
    fc.assert(property, RUNS);
  });
});

describe('durations', () => {
  for (const [text, seconds] of [
    ['336h0m0s', 1_209_600],
    ['1h30m', 5400],
    ['1.5h', 5400],
    ['4.1h', 14_760], // 4.1 x 3600 is 14759.999999999998 in floating point
    ['1m500ms', 60.5],
    ['250us', 0.00025],
    ['250µs', 0.00025],
    ['3ns', 3e-9],
    ['0s', 0],
  ]) {
    it(`read ${text} as ${seconds} s`, () => expect(parseDuration(text)).to.equal(seconds));
  }

  for (const text of ['', '10', 'h', '7d', '-1h', '1h 30m', '1h30', ' 1h', '1H']) {
    it(`refuse ${JSON.stringify(text)}`, () => expect(parseDuration(text)).to.equal(undefined));
  }

  it('refuse a number too large to hold', () => expect(parseDuration(`${'9'.repeat(400)}h`)).to.equal(undefined));

  for (const [seconds, text] of [
    [0, '0s'],
    [59.9, '59s'],
    [300, '5m0s'],
    [3601, '1h0m1s'],
    [1_209_600, '336h0m0s'],
  ]) {
    it(`print ${seconds} s as ${text}`, () => expect(formatDuration(seconds)).to.equal(text));
  }

  it('survive printing and reading', () => {
    const property = fc.property(fc.nat(), (seconds) => {
      expect(parseDuration(formatDuration(seconds))).to.equal(seconds);
    });
    fc.assert(property, RUNS);
  });

  it('are read from any text as a length of time or not at all', () => {
    const property = fc.property(textOf('0159.-hmsnµ'), (text) => {
      const seconds = parseDuration(text);
      return seconds === undefined || (Number.isFinite(seconds) && seconds >= 0);
    });
    fc.assert(property, RUNS);
  });
});

describe('times', () => {
  it('print a fraction only when there is one', () => {
    expect([formatTime(60), formatTime(60.25)]).to.deep.equal(['1970-01-01T00:01:00Z', '1970-01-01T00:01:00.250Z']);
  });
});

describe('rounding', () => {
  it('takes a half away from zero', () => expect([round(0.125, 2), round(-0.125, 2)]).to.deep.equal([0.13, -0.13]));

  it('never gives a negative zero', () => expect([round(-0.001, 2), roundUp(0, 5)]).to.deep.equal([0, 0]));

  it('goes up for a real excess, but not for float noise', () => {
    expect([roundUp(110.001, 5), roundUp(100 * 1.1, 5)]).to.deep.equal([115, 110]);
  });
});
