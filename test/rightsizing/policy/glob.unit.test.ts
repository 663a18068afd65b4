import { expect } from 'chai';
import fc from 'fast-check';
import { parseGlob } from '../../../platform/domain/glob.ts';

const matchesGlob = (pattern, name) => parseGlob(pattern)?.(name) ?? false;

describe('globs', () => {
  const CASES = [
    ['shop', ['shop'], ['shops', 'Shop', '']],
    ['team-*', ['team-', 'team-a-b'], ['team', 'my-team-a', 'team-a/b']],
    ['*-*-prod', ['a-b-c-prod'], ['a-prod']],
    ['*/web', ['shop/web'], ['a/b/web']],
    ['a?c', ['abc', 'a😀c'], ['ac', 'a/c']],
    ['n[a-c0-9]', ['nb', 'n7'], ['nd', 'n-']],
    ['n[^a-c]', ['nd', 'n/'], ['nb', 'n']],
    ['[a^][\\]\\-]', ['^]', 'a-'], ['b]', 'a\\']],
    ['[z-a]', [], ['a', 'm', 'z']],
    ['a\\*.]', ['a*.]'], ['ab.]', 'a*x]']],
  ];
  for (const [pattern, matching, others] of CASES) {
    it(`reads ${pattern} as Go does`, () => {
      expect([...matching, ...others].filter((name) => matchesGlob(pattern, name))).to.deep.equal(matching);
    });
  }

  it('refuses malformed patterns', () => {
    const malformed = ['', '[', 'a[', '[]', '[^]', '[]a]', '[a-]', '[-a]', '[^-a]', '[a-b-c]', '[a', 'a\\', '[\\]'];
    expect(malformed.filter(parseGlob)).to.deep.equal([]);
  });

  it('agrees with a regular expression', () => {
    const MEANINGS = { a: 'a', b: 'b', '/': '/', '*': '[^/]*', '?': '[^/]', '[a-b]': '[ab]', '\\*': '\\*' };
    const terms = fc.array(fc.constantFrom(...Object.keys(MEANINGS), '*'), { minLength: 1, maxLength: 5 });
    const names = fc.string({ unit: fc.constantFrom('a', 'a', 'b', '/', '*'), maxLength: 6 });
    const property = fc.property(terms, names, (pattern, name) => {
      const expected = new RegExp(`^${pattern.map((term) => MEANINGS[term]).join('')}$`).test(name);
      expect(matchesGlob(pattern.join(''), name)).to.equal(expected);
    });
    fc.assert(property, { seed: 3, numRuns: 3000 });
  });

  it('finishes on a pattern that would keep a backtracking matcher busy for ever', () => {
    expect(matchesGlob(`${'a*'.repeat(100)}b`, 'a'.repeat(10_000))).to.equal(false);
  });
});
