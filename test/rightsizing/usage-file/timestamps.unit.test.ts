import { expect } from 'chai';
import fc from 'fast-check';
import { readTimestamp } from '../../../modules/rightsizing/adapters/usage-file/timestamps.ts';
import { T0 } from './helpers.ts';

const RUNS = { seed: 20240131, numRuns: 500 };
const times = fc.integer({ min: Date.UTC(1990, 0, 2) / 1000, max: Date.UTC(2099, 11, 30) / 1000 });
const iso = (time) => new Date(time * 1000).toISOString().slice(0, 19);

describe('timestamps in a usage file', () => {
  for (const text of [
    '1706702400',
    '1706702400.0',
    '1,706,702,400',
    '1.7067024e+09',
    '1706702400000',
    '1706702400000000',
    '1706702400000000000',
    '45322.5',
    '45322,5',
    '2024-01-31T12:00:00Z',
    '2024-01-31T12:00:00.000Z',
    '2024-01-31 12:00',
    '2024-01-31T17:30:00+05:30',
    '2024-01-31 07:00:00-05',
    '2024-01-31 13:00:00 +0100 CET',
    '2024-01-31 12:00:00 UTC',
    '20240131T120000Z',
    '2024/01/31 12:00:00',
    '31.01.2024 12:00',
    '31 Jan 2024 12:00',
    '31-JAN-24 12:00',
    'January 31st, 2024 at 12:00 PM',
    'Wed, 31 Jan 2024 12:00:00 GMT',
    'Wed Jan 31 12:00:00 UTC 2024',
    'Wed Jan 31 12:00:00 2024',
    'Wed Jan 31 01:00:00 PM +0100 2024',
  ]) {
    it(`reads ${text}`, () => expect(readTimestamp(text)).to.deep.equal([T0, T0]));
  }

  it('reads a date without a time as its midnight, and 12 AM too', () => {
    expect(readTimestamp('2024-01-31')[0]).to.equal(T0 - 12 * 3600);
    expect(readTimestamp('Jan 31, 2024, 12:00 a.m.')[0]).to.equal(T0 - 12 * 3600);
  });

  it('gives each order of day and month that makes a date', () => {
    expect(readTimestamp('31/01/2024 12:00')).to.deep.equal([T0, undefined]);
    expect(readTimestamp('1/31/24 12:00')).to.deep.equal([undefined, T0]);
    expect(readTimestamp('01/02/2024')).to.deep.equal([Date.UTC(2024, 1, 1) / 1000, Date.UTC(2024, 0, 2) / 1000]);
  });

  it('reads nothing from what is no time, or no certain one', () => {
    const impossible = ['', '0', '300', '2024-02-30', '2024-13-01', '2024-01-31 25:00', '2024-01-31 13:00 PM'];
    const uncertain = ['12:00', '20240131', '24-01-31', '2024-01-31 12:00 CST', '31 Foo 2024', '0024-01-31'];
    for (const text of [...impossible, ...uncertain]) {
      expect(readTimestamp(text), text).to.deep.equal([undefined, undefined]);
    }
  });

  it('reads back any time as seconds, as milliseconds and as an HTTP date', () => {
    const property = fc.property(times, (time) => {
      for (const text of [`${time}`, `${time}000`, new Date(time * 1000).toUTCString()]) {
        expect(readTimestamp(text), text).to.deep.equal([time, time]);
      }
    });
    fc.assert(property, RUNS);
  });

  it('reads back any time at any offset', () => {
    const property = fc.property(times, fc.integer({ min: -48, max: 56 }), (time, quarters) => {
      const offset = (quarters < 0 ? '-' : '+') + iso(Math.abs(quarters) * 900).slice(11, 16);
      expect(readTimestamp(iso(time + quarters * 900) + offset)).to.deep.equal([time, time]);
    });
    fc.assert(property, RUNS);
  });

  it('reads back what British and American locales print', () => {
    const property = fc.property(times, (time) => {
      const printed = (locale) => new Date(time * 1000).toLocaleString(locale, { timeZone: 'UTC' });
      expect(readTimestamp(printed('en-GB'))[0]).to.equal(time);
      expect(readTimestamp(printed('en-US'))[1]).to.equal(time);
    });
    fc.assert(property, { ...RUNS, numRuns: 200 });
  });

  it('gives a time or nothing for any text', () => {
    const texts = fc.string({ unit: fc.constantFrom('2024', '01', '31', '12', 'Jan', 'PM', ...'-/.,: TZ+e') });
    const property = fc.property(texts, (text) => readTimestamp(text).every((time) => time === undefined || time > 0));
    fc.assert(property, RUNS);
  });
});
