import { expect } from 'chai';
import fc from 'fast-check';
import { decodeProtobuf } from '../../modules/coordination/adapters/protobuf.ts';
import { mergePatch, strategicMergePatch } from '../../modules/coordination/domain/merge-patch.ts';
import { normalizeMicroTime } from '../../modules/coordination/domain/micro-time.ts';
import { toTable } from '../../modules/coordination/domain/table.ts';
import { Problem } from '../../platform/domain/problem.ts';
import { enveloped, leaseOf } from './fixtures.ts';

const seed = Number(process.env.SEED ?? 20261225);
const plain = (value) => JSON.parse(JSON.stringify(value));

const text = fc.oneof(fc.string({ unit: 'binary', maxLength: 8 }), fc.constantFrom('__proto__', '\ufeffa'));
const int32 = fc.integer({ min: -(2 ** 31), max: 2 ** 31 - 1 });
const instant = fc.record({
  seconds: fc.integer({ min: -62e9, max: 253e9 }),
  micros: fc.integer({ min: 0, max: 999_999 }),
});
const textOf = ({ seconds, micros }, zone = 'Z') =>
  `${new Date(seconds * 1000).toISOString().slice(0, 19)}.${String(micros).padStart(6, '0')}${zone}`;

/** A Lease as JSON, and as protobuf with some fields that the decoder has to skip. */
const encodedLease = fc
  .record(
    {
      name: text,
      resourceVersion: text,
      labels: fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 3 }),
      holder: text,
      duration: int32,
      renewed: instant,
      unknown: fc.oneof(text, int32),
    },
    { requiredKeys: [] },
  )
  .map(({ name, resourceVersion, labels, holder, duration, renewed, unknown }) => {
    const entries = (labels ?? []).map(([key, value]) => [
      11,
      [
        [1, key],
        [2, value],
      ],
    ]);
    const time = renewed && [
      [1, renewed.seconds],
      [2, renewed.micros * 1000],
    ];
    const bytes = enveloped('Lease', [
      [1, [[1, name], [17, unknown], [6, resourceVersion], ...entries]],
      [
        2,
        [
          [1, holder],
          [2, duration],
          // Go's zero time, which is none.
          [3, []],
          [4, time],
          [99, unknown],
        ],
      ],
    ]);
    const spec = { holderIdentity: holder, leaseDurationSeconds: duration, renewTime: renewed && textOf(renewed) };
    return { bytes, json: leaseOf(name, spec, { resourceVersion, labels: labels && Object.fromEntries(labels) }) };
  });

describe('the protobuf decoder', () => {
  it('gives what the JSON would', () => {
    const same = ({ bytes, json }) => void expect(plain(decodeProtobuf(bytes, 'Lease'))).to.deep.equal(plain(json));
    fc.assert(fc.property(encodedLease, same), { seed, numRuns: 500 });
  });

  it('reads a damaged body or refuses it with 400, and never fails otherwise', () => {
    const damage = fc.record({
      at: fc.nat(),
      removed: fc.constantFrom(0, 1, 1, 5, 1000),
      inserted: fc.uint8Array({ maxLength: 6 }),
    });
    const outcomes = new Set();
    const survives = ({ bytes }, damages) => {
      const damaged = [...bytes];
      // Half of the changes keep the length, so that they get past the envelope.
      for (const { at, removed, inserted } of damages)
        damaged.splice(at % damaged.length, removed, ...(removed === 1 ? [inserted[0] ?? 0xff] : inserted));
      try {
        outcomes.add(decodeProtobuf(Uint8Array.from(damaged), 'Lease').kind);
      } catch (error) {
        expect(error).to.be.instanceOf(Problem);
        outcomes.add(error.status);
      }
    };
    fc.assert(fc.property(encodedLease, fc.array(damage, { minLength: 1, maxLength: 3 }), survives), {
      seed,
      numRuns: 5000,
    });
    expect([...outcomes]).to.have.members(['Lease', 400]);
  });

  for (const [what, body] of [
    ['another kind', enveloped('Pod', [])],
    ['a number for a name', enveloped('Lease', [[1, [[1, 7]]]])],
    ['broken UTF-8', enveloped('Lease', [[1, [[1, Uint8Array.of(0xff)]]]])],
    ['the year 10000', enveloped('Lease', [[2, [[4, [[1, 253402300800]]]]]])],
    ['negative nanoseconds', enveloped('Lease', [[2, [[4, [[2, -1]]]]]])],
    ['a length beyond the end', enveloped('Lease', Uint8Array.of(0x0a, 0xff, 0xff, 0xff, 0xff, 0x0f))],
    ['groups nested without end', enveloped('Lease', new Uint8Array(100_000).fill(0x7b))],
  ]) {
    it(`refuses ${what}`, () => {
      expect(() => decodeProtobuf(body, 'Lease')).to.throw(Problem);
    });
  }
});

describe('a MicroTime', () => {
  it('keeps its instant to the microsecond, in any zone', () => {
    const zones = fc.constantFrom(['Z', 0], ['+05:45', 20_700], ['-23:59', -86_340]);
    const kept = (time, [zone, offset]) =>
      normalizeMicroTime(textOf({ ...time, seconds: time.seconds + offset }, zone)) === textOf(time);
    fc.assert(fc.property(instant, zones, kept), { seed });
  });

  it('must exist', () => {
    const times = [
      '2025-02-29T00:00:00.000000Z',
      '2026-01-01T24:00:00.000000Z',
      '2026-01-01T00:00:00.000000+25:00',
      '9999-12-31T23:59:59.000000-01:00',
      '',
    ];
    for (const time of times) expect(normalizeMicroTime(time), time).to.equal(undefined);
  });
});

describe('a merge patch', () => {
  it('changes nothing the second time, and leaves its target alone', () => {
    const json = fc.json({ maxDepth: 3, stringUnit: fc.constantFrom('a', 'b', '__proto__') });
    const holds = (targetText, patchText, merge) => {
      const [target, patch] = [JSON.parse(targetText), JSON.parse(patchText)];
      const once = merge(target, patch);
      expect(merge(once, patch)).to.deep.equal(once);
      expect(target).to.deep.equal(JSON.parse(targetText));
    };
    fc.assert(fc.property(json, json, fc.constantFrom(mergePatch, strategicMergePatch), holds), { seed });
  });
});

describe('the table of Leases', () => {
  it('gives each age in a unit that suits it, and none below zero', () => {
    const ageAfter = (seconds) =>
      toTable([leaseOf('a', {}, { creationTimestamp: '1970-01-01T00:00:00Z' })], {}, seconds).rows[0].cells[2];
    expect([-5, 119, 120, 47.9 * 3600, 72 * 3600].map(ageAfter)).to.deep.equal(['0s', '119s', '2m', '47h', '3d']);
  });
});
