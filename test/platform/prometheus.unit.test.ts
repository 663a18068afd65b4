import { expect } from 'chai';
import fc from 'fast-check';
import { clusterNameFor } from '../../modules/fleet/domain/binding.ts';
import { extractPoints } from '../../platform/adapters/prometheus/points.ts';
import { readReply } from '../../platform/adapters/prometheus/replies.ts';
import { toSamples } from '../../platform/adapters/prometheus/samples.ts';
import { halve, prefixesOf } from '../../platform/adapters/prometheus/selection.ts';
import { escapeRegex, formatMatcher, parseMatcher } from '../../platform/domain/matchers.ts';
import { expectSchema } from '../support/contract.ts';

const holds = (...property) => fc.assert(fc.property(...property), { seed: 20261225, numRuns: 300 });
const anyText = fc.string({ unit: 'grapheme' });
const podName = fc.stringMatching(/^[ab0.-]{1,5}$/);

describe('label matchers', () => {
  it('keep any value as one value', () => {
    holds(
      fc.constantFrom('=', '!=', '=~', '!~'),
      fc.oneof(anyText, fc.constant('a"} or up{b="\\')),
      (operator, value) => {
        expect(parseMatcher(formatMatcher({ label: 'region', operator, value }))).to.deep.equal({
          label: 'region',
          operator,
          value,
        });
      },
    );
  });

  for (const text of ['a="1",b="2"', 'a="1"} or up{a="1"', 'a=1', '__name__="up"', '{a="1"}', 'a="\\q"', '']) {
    it(`refuse ${JSON.stringify(text)}`, () => expect(parseMatcher(text)).to.equal(undefined));
  }

  it('match a name literally once it is escaped', () => {
    holds(anyText, (text) => new RegExp(`^${escapeRegex(text)}$`, 'u').test(text));
  });
});

describe('splitting a selection', () => {
  const matches = ({ namespaces, podPrefixes, podEndings }, namespace, pod) =>
    (namespaces?.includes(namespace) ?? true) &&
    (podPrefixes?.some((prefix) => pod.startsWith(prefix)) ?? true) &&
    (podEndings?.some((ending) => new RegExp(`^${ending}$`).test(pod)) ?? true);
  const leaves = (selection, depth) =>
    (depth > 0 && halve(selection)?.flatMap((half) => leaves(half, depth - 1))) || [selection];

  it('leaves every wanted pod in exactly one part', () => {
    holds(fc.array(fc.array(podName, { minLength: 1 }), { minLength: 1, maxLength: 6 }), fc.nat(7), (groups, depth) => {
      const parts = leaves({ cluster: [], namespaces: ['x', 'y', 'z'], podPrefixes: prefixesOf(groups) }, depth);
      for (const pod of groups.flat()) expect(parts.filter((part) => matches(part, 'y', pod))).to.have.length(1);
    });
  });
});

describe("a store's reply", () => {
  const point = fc.oneof(
    fc.tuple(fc.integer({ min: -600, max: 6000 }), fc.oneof(fc.double().map(String), anyText)),
    fc.jsonValue(),
  );
  const series = fc.record({
    metric: fc.oneof(fc.dictionary(anyText, anyText), fc.jsonValue()),
    values: fc.array(point, { maxLength: 4 }),
  });
  const reply = fc.record({
    status: fc.constant('success'),
    data: fc.record({ result: fc.array(series, { maxLength: 2 }) }),
  });
  const withWarnings = fc.record({
    status: fc.constant('success'),
    warnings: fc.oneof(fc.jsonValue(), fc.constant([{ toString: 1 }])),
  });

  it('gives a named failure, or measurements in order, whatever it holds', () => {
    holds(fc.oneof(anyText, fc.json(), reply.map(JSON.stringify), withWarnings.map(JSON.stringify)), (body) => {
      const outcome = readReply({ status: 200, headers: {}, body });
      if (!Array.isArray(outcome)) return void expect(outcome.cause).to.be.a('string');
      for (const { indexes, values } of outcome.map((one) => toSamples(one, { start: 0, step: 300, length: 10 }, 0))) {
        expect([...indexes].every((index, at) => index < 10 && index > (indexes[at - 1] ?? -1))).to.equal(true);
        expect([...values].every((value) => Number.isFinite(value) && value >= 0)).to.equal(true);
      }
    });
  });

  const value = fc.oneof(
    fc.double().map(String),
    fc.double({ min: 0.001, max: 1e9 }).map(String),
    fc.stringMatching(/^\d{1,20}(\.\d{1,25})?$/),
    fc.constantFrom('+Inf', '-0', '1.', '.5', '1.2.3', '9007199254740991', '9007199254740993', '0.9007199254740993'),
  );
  const time = fc.integer({ min: 0, max: 2e12 }).map((milliseconds) => milliseconds / 1000);
  const trap = fc.constantFrom('"values":[[1,"2"]]', '\\', ']]');
  const matrixOf = (metric, pair) =>
    fc
      .array(fc.record({ metric, values: fc.array(pair, { minLength: 1, maxLength: 150 }) }), { maxLength: 3 })
      .map((result) => ({ status: 'success', data: { result } }));
  const matrix = matrixOf(fc.record({ pod: fc.oneof(anyText, trap) }), fc.tuple(time, value));
  const read = (body) => readReply({ status: 200, headers: {}, body });

  it('has, when it is read the fast way, the numbers that JSON.parse and Number give', () => {
    const long = Array.from({ length: 200 }, (_, index) => [index, `${index / 7}`]);
    const longMatrix = { status: 'success', data: { result: [{ metric: {}, values: long }] } };
    holds(fc.oneof({ arbitrary: matrix, weight: 20 }, fc.constant(longMatrix)), (sent) => {
      expect(extractPoints(JSON.stringify(sent)).points).to.have.length(sent.data.result.length);
      expect(read(JSON.stringify(sent))).to.deep.equal(
        sent.data.result.map(({ metric, values }) => ({
          labels: metric,
          times: Float64Array.from(values, ([time]) => time),
          values: Float64Array.from(
            values,
            ([, value]) => ({ '+Inf': Infinity, '-Inf': -Infinity })[value] ?? Number(value),
          ),
        })),
      );
    });
  });

  it('reads the same however it is laid out', () => {
    const labels = fc.dictionary(fc.constantFrom('values', 'a"values'), trap);
    holds(fc.oneof(reply, matrix, matrixOf(labels, fc.tuple(time, anyText))), (sent) => {
      expect(read(JSON.stringify(sent))).to.deep.equal(read(JSON.stringify(sent, null, 1)));
    });
  });

  it('is asked for again wherever it was cut', () => {
    holds(matrix.map(JSON.stringify), fc.nat(), (body, cut) => {
      expect(read(body.slice(0, 1 + (cut % (body.length - 1))))).to.include({ remedy: 'retry' });
    });
  });
});

describe('a cluster name made from a label value', () => {
  it('is valid and not taken', () => {
    holds(fc.array(fc.oneof(anyText, fc.string({ minLength: 70, maxLength: 80 }), fc.constant('Prod'))), (values) => {
      const names = [];
      for (const value of values) names.push(clusterNameFor(value, names));
      for (const name of names) expectSchema('ClusterName', name);
      expect(new Set(names).size).to.equal(values.length);
    });
  });
});
