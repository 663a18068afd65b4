import { expect } from 'chai';
import { crc32c } from '../../platform/adapters/prometheus/remote-read/crc32c.ts';
import { Evaluation } from '../../platform/adapters/prometheus/remote-read/evaluation.ts';
import { parse } from '../../platform/adapters/prometheus/remote-read/parse.ts';
import { semanticsOf } from '../../platform/adapters/prometheus/remote-read/server.ts';

describe('a query on raw samples', () => {
  /** At second 300, from values by second. */
  function evaluate(expression, version, samples) {
    const evaluation = new Evaluation(parse(expression), { start: 300, step: 300, length: 1 }, semanticsOf(version));
    const times = Float64Array.from(Object.keys(samples), (second) => second * 1000);
    evaluation.add(0, {}, { times, values: Float64Array.from(Object.values(samples)), count: times.length });
    return evaluation.finish(0)[0]?.values[0];
  }

  it('holds the start of a range only before Prometheus 3', () => {
    const samples = { 0: 9, 150: 1, 300: 2 };
    expect(evaluate('max_over_time(a{}[300s])', '2.55.1', samples)).to.equal(9);
    expect(evaluate('max_over_time(a{}[300s])', '3.5.0', samples)).to.equal(2);
  });

  it('extrapolates a young counter back to zero only before 2.51, and later by half an interval', () => {
    const samples = { 240: 45, 300: 105 };
    expect(evaluate('rate(a{}[300s])', '2.50.1', samples)).to.be.closeTo(105 / 300, 1e-12);
    expect(evaluate('rate(a{}[300s])', '2.52.0', samples)).to.be.closeTo(90 / 300, 1e-12);
  });

  it('reads matchers whose values look like PromQL', () => {
    const value = 'x"} / or \\ [5m]';
    const { selectors } = parse(`rate(a{b=~${JSON.stringify(value)},c!=""}[300s])`);
    expect(selectors[0].matchers).to.deep.equal([
      { label: '__name__', operator: '=', value: 'a' },
      { label: 'b', operator: '=~', value },
      { label: 'c', operator: '!=', value: '' },
    ]);
  });

  for (const expression of [
    'a{}',
    'last_over_time(a{}[59999ms]) or a{}',
    'count by (b) (last_over_time(a{}[300s]))',
    'avg_over_time(a{}[300s])',
    'rate(a{}[300s] offset 60s)',
    'rate(a{}[300s]) * 2',
    'rate(a{}[300s]) / on (b) rate(c{}[300s])',
    'rate(a{}[300s]) / rate(b{}[300s]) or rate(c{}[300s])',
    'rate(a{b="\\x41"}[300s])',
    'rate(a{',
  ]) {
    it(`leaves ${expression} to the store`, () => expect(parse(expression)).to.equal(undefined));
  }
});

describe("a frame's checksum", () => {
  it('is CRC-32C', () => expect(crc32c(Buffer.from('123456789'))).to.equal(0xe3069283));
});
