import { expect } from 'chai';
import fc from 'fast-check';
import { changeTimes, endOf, normalizeTimes } from '../../../modules/leases/domain/times.ts';
import { formatSelector, parseSelector } from '../../../platform/domain/kubernetes/selector-text.ts';
import { selects } from '../../../platform/domain/kubernetes/selectors.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { labelSets, selectorTexts } from './selectors.ts';

const seed = 20261225;

describe('selector text', () => {
  it('is printed as Kubernetes prints it', () => {
    expect(formatSelector(parseSelector(' z == 1,b!=x , a in ( y,x ),!c, d'))).to.equal(
      'a in (x,y),b notin (x),!c,d,z=1',
    );
  });

  it('selects the same after being printed', () => {
    const holds = fc.property(selectorTexts, labelSets, (text, labels) => {
      const selector = parseSelector(text);
      expect(selects(parseSelector(formatSelector(selector)), labels)).to.equal(selects(selector, labels));
    });
    fc.assert(holds, { seed });
  });

  for (const [text, words] of [
    ['a=1,a=2', 'two values for "a"'],
    ['a=1,', 'term ""'],
    ['a>1', 'key "a>1"'],
    ['a in (x', 'term "a in (x"'],
    ['a=b c', 'term "a=b c"'],
    ['a=-', 'value "-"'],
    ['a,'.repeat(100), 'at most 64 terms'],
    ['('.repeat(5000), 'at most 4096 characters'],
  ]) {
    it(`refuses ${text.slice(0, 12)}`, () => {
      expect(() => parseSelector(text)).to.throw(Problem, words);
    });
  }

  it('is read or refused, whatever it is', () => {
    const noise = fc.string({
      unit: fc.constantFrom(...'ab=!(), \n/', ' in ', ' notin ', '__proto__', '\0'),
      maxLength: 12,
    });
    const holds = fc.property(noise, (text) => {
      let printed;
      try {
        printed = formatSelector(parseSelector(text));
      } catch (error) {
        return error instanceof Problem;
      }
      return formatSelector(parseSelector(printed)) === printed;
    });
    fc.assert(holds, { seed, numRuns: 3000 });
  });
});

describe("a lease's times", () => {
  it('give the same window from any two', () => {
    const holds = fc.property(fc.nat(2e9), fc.integer({ min: 1, max: 1e6 }), (beginTime, duration) => {
      const endTime = beginTime + duration;
      for (const given of [
        { beginTime, duration },
        { beginTime, endTime },
        { endTime, duration },
        { beginTime, endTime, duration },
      ]) {
        const times = normalizeTimes(given);
        expect([times.beginTime, times.duration, endOf(times, 0)]).to.deep.equal([beginTime, duration, endTime]);
      }
    });
    fc.assert(holds, { seed });
  });

  it('are refused when they are too few or contradict each other', () => {
    for (const given of [
      {},
      { beginTime: 1 },
      { endTime: 9 },
      { duration: 0 },
      { beginTime: 9, endTime: 9 },
      { beginTime: 1, endTime: 9, duration: 5 },
    ]) {
      expect(() => normalizeTimes(given), JSON.stringify(given)).to.throw(Problem);
    }
  });

  it('keep their start when only the duration or only the end changes', () => {
    const window = { beginTime: 100, endTime: 200, duration: 100 };
    expect(changeTimes(window, { duration: 150 })).to.deep.equal({ beginTime: 100, endTime: 250, duration: 150 });
    expect(changeTimes(window, { endTime: 250 })).to.deep.equal({ beginTime: 100, endTime: 250, duration: 150 });
    expect(changeTimes(window, { beginTime: 300 })).to.deep.equal({ beginTime: 300, endTime: 400, duration: 100 });
    const granted = { duration: 100, grantedAt: 100 };
    expect(changeTimes(granted, { endTime: 250 })).to.deep.equal({ beginTime: undefined, endTime: 250, duration: 150 });
    expect(() => changeTimes(granted, { beginTime: 120 })).to.throw('cannot change after the grant');
  });
});
