import { expect } from 'chai';
import fc from 'fast-check';
import { merge, valueAt, withValueAt } from '../../../web/kit/merge.ts';

const PATHS = [['a'], ['b'], ['group', 'c'], ['group', 'd'], ['group', 'inner', 'constructor']];
const leaves = fc.array(fc.constantFrom(undefined, 'x', 'y', 0, false, [], ['x']), { minLength: 5, maxLength: 5 });
const objectOf = (values) =>
  PATHS.reduce((whole, path, i) => (values[i] === undefined ? whole : withValueAt(whole, path, values[i])), {});

describe("the merge of a form's edits", () => {
  it('takes each field from the side that changed it, and reports those that both changed', () => {
    const property = fc.property(leaves, leaves, leaves, (base, mine, theirs) => {
      const { value, clashes } = merge(...[base, mine, theirs].map(objectOf));
      expect(PATHS.map((path) => valueAt(value, path))).to.deep.equal(
        mine.map((own, i) => (own === base[i] ? theirs[i] : own)),
      );
      const contested = PATHS.filter((_, i) => new Set([base[i], mine[i], theirs[i]]).size === 3);
      expect(clashes.map(({ path }) => path)).to.have.deep.members(contested);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  it('takes a field that was typed into and emptied again for untouched', () => {
    expect(merge({}, { note: '' }, { note: 'theirs' })).to.deep.equal({ value: { note: 'theirs' }, clashes: [] });
  });
});
