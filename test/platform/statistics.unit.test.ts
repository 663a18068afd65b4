import { expect } from 'chai';
import fc from 'fast-check';
import { describe as statisticsOf } from '../../platform/domain/statistics.ts';

describe('a quantile', () => {
  it('is that of the sorted values, whatever was asked before, and leaves them as they were', () => {
    const value = fc.oneof(fc.nat(3), fc.double({ min: 0, max: 1e12, noNaN: true }));
    const shares = fc.array(fc.double({ min: 0, max: 1, noNaN: true }));
    const property = fc.property(fc.array(value, { minLength: 1, size: 'medium' }), shares, (all, asked) => {
      const values = Float64Array.from(all);
      const [statistics, sorted] = [statisticsOf(values), values.toSorted()];
      for (const share of [...asked, 0.5, 0, 1]) {
        const rank = share * (all.length - 1);
        const [below, above] = [sorted[Math.floor(rank)], sorted[Math.ceil(rank)]];
        expect(statistics.quantile(share)).to.equal(below + (above - below) * (rank % 1));
      }
      expect([...values]).to.deep.equal(all);
    });
    fc.assert(property, { seed: 4, numRuns: 500 });
  });
});
