import { expect } from 'chai';
import fc from 'fast-check';
import { teamChooser } from '../../../modules/identity/domain/ownership.ts';
import { defineTeam } from '../../../modules/identity/domain/teams.ts';

const place = (fields) => ({ cluster: 'prod-eu', namespace: 'other', owner: '', namespaceLabels: {}, ...fields });

describe('Who owns a workload', () => {
  const choose = teamChooser(
    [
      { id: 'web', namespaces: ['shop-*'], ownerValues: ['Frontend', 'shared', 'data'] },
      { id: 'data', namespaceLabels: { tier: 'batch', pii: '' }, ownerValues: ['shared'] },
      { id: 'early', namespaces: ['shop-eu', 'edge'], clusters: ['prod-*'] },
      { id: 'both', namespaces: ['lab'], namespaceLabels: { paid: 'yes' } },
      { id: 'by-label', clusters: ['*'] },
    ].map((input) => defineTeam(input)),
    'owner',
  );

  for (const [title, fields, team] of [
    [
      'its own label comes first',
      { owner: 'by-label', namespace: 'edge', namespaceLabels: { owner: 'web' } },
      'by-label',
    ],
    ["then its namespace's label", { namespace: 'edge', namespaceLabels: { owner: 'web' } }, 'web'],
    ['a label that names no team falls through', { owner: 'gone', namespaceLabels: { owner: 'web' } }, 'web'],
    ['and so does that of the namespace', { namespace: 'edge', namespaceLabels: { owner: 'gone' } }, 'early'],
    ['an alias names a team', { owner: 'Frontend' }, 'web'],
    ['an id beats an alias', { owner: 'data' }, 'data'],
    ['the first team has a shared alias', { owner: 'shared' }, 'data'],
    ['clusters do not confine the label', { owner: 'early', cluster: 'dev' }, 'early'],
    ['the first selector by id wins', { namespace: 'shop-eu' }, 'early'],
    ['clusters confine a selector', { namespace: 'shop-eu', cluster: 'dev' }, 'web'],
    ['labels alone select', { namespaceLabels: { tier: 'batch', pii: '', more: 'x' } }, 'data'],
    ['every label is needed, even an empty one', { namespaceLabels: { tier: 'batch' } }, 'unassigned'],
    ['a name does not do without the labels', { namespace: 'lab' }, 'unassigned'],
    ['clusters alone select nothing', {}, 'unassigned'],
  ]) {
    it(title, () => expect(choose(place(fields))).to.equal(team));
  }

  it('does not depend on the order of the teams, or on a team that loses', () => {
    const word = fc.constantFrom('a', 'b', 'c', 'd');
    const globs = fc.array(fc.constantFrom('a', 'b', '*', '[cd]'), { maxLength: 2 });
    const labels = fc.dictionary(fc.constantFrom('team', 'tier'), word);
    const team = fc.record({
      id: word,
      namespaces: globs,
      clusters: globs,
      namespaceLabels: labels,
      ownerValues: fc.array(word, { maxLength: 2 }),
    });
    const placement = fc.record({
      cluster: word,
      namespace: word,
      owner: fc.constantFrom('', 'a', 'x'),
      namespaceLabels: labels,
    });
    const property = fc.property(fc.uniqueArray(team, { selector: ({ id }) => id }), placement, (teams, one) => {
      const winner = teamChooser(teams, 'team')(one);
      expect(teamChooser(teams.toReversed(), 'team')(one)).to.equal(winner);
      const alone = teams.filter(({ id }) => id === winner);
      expect(teamChooser(alone, 'team')(one)).to.equal(winner);
    });
    fc.assert(property, { seed: 4, numRuns: 500 });
  });
});
