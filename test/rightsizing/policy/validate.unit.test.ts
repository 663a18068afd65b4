import { expect } from 'chai';
import fc from 'fast-check';
import { checkSpec } from '../../../modules/rightsizing/adapters/policy-schema.ts';
import { BUILT_IN } from '../../../modules/rightsizing/domain/policy/fields.ts';
import { isTimeZone } from '../../../platform/domain/time-zone.ts';

const freeze = (window) => ({ apply: { freezeWindows: [{ schedule: '@daily', duration: '1h' }, window] } });

describe('checking a policy', () => {
  const MISTAKES = [
    [{ cpu: { limit: 'keep' } }, 'spec.cpu.limit is not a field that this version of Allot knows'],
    [{ cpu: { mode: false } }, 'spec.cpu.mode must be one of off, audit, auto-patch.'],
    [{ guardrails: { cooldown: '1d' } }, 'for example "24h"'],
    [{ cpu: { limits: 'ratio' } }, 'spec.cpu.limitRatio is missing'],
    [{ cpu: { limitRatio: '2' } }, 'spec.cpu.limitRatio has no effect'],
    [{ selector: { namespaces: ['a', 'team-['] } }, 'spec.selector.namespaces[1] is not a name or a glob'],
    [{ selector: { kinds: ['CronJob', 'CronJob'] } }, 'spec.selector.kinds[1] repeats entry 0'],
    [{ selector: { matchLabels: { 'A/b': 'c' } } }, 'spec.selector.matchLabels["A/b"] is not a label key'],
    [{ hpa: { targetBounds: { minUtilization: 60, maxUtilization: 50 } } }, 'minUtilization is above maxUtilization'],
    [freeze({ schedule: '@daily' }), 'spec.apply.freezeWindows[1] needs either schedule and duration'],
    [freeze({ schedule: '0 0 * * 7', duration: '1h' }), '[1].schedule has an unknown weekday. Use 0 to 6 or sun'],
    [freeze({ schedule: '0 22-2 * * *', duration: '1h' }), '[1].schedule has a range of hours that runs backwards'],
    [freeze({ schedule: '@daily', duration: 1 }), 'spec.apply.freezeWindows[1].duration must be string'],
    [freeze({ schedule: '@daily', duration: '1h', timeZone: 'PST' }), '[1].timeZone is not an IANA time zone'],
    [null, 'spec must be object'],
  ];
  for (const [spec, message] of MISTAKES) {
    it(`says: ${message}`, () => expect(checkSpec(spec).join('\n')).to.include(message));
  }

  it('accepts the built-in values and every zone that the runtime lists', () => {
    expect(checkSpec(BUILT_IN)).to.deep.equal([]);
    const isRefused = (timeZone) => checkSpec(freeze({ schedule: '@daily', duration: '1h', timeZone })).length > 0;
    expect(Intl.supportedValuesOf('timeZone').filter(isRefused)).to.deep.equal([]);
  });

  it('takes the alias of a zone only in the letter case that the API server knows', () => {
    const aliases = ['US/Eastern', 'Asia/Kolkata', 'Etc/UTC', 'Brazil/DeNoronha', 'NZ-CHAT', 'EST5EDT'];
    const miswritten = ['US/EASTERN', 'Us/Eastern', 'Asia/KOLKATA', 'Etc/Utc', 'Brazil/Denoronha', 'Est5edt'];
    expect([...aliases, ...miswritten].filter(isTimeZone)).to.deep.equal(aliases);
  });

  it('names a field whatever it is given', () => {
    const specs = fc.dictionary(fc.constantFrom('selector', 'cpu', 'apply', 'hpa', 'other'), fc.jsonValue());
    const property = fc.property(specs, (spec) => checkSpec(spec).every((problem) => problem.startsWith('spec.')));
    fc.assert(property, { seed: 3 });
  });
});
