import { expect } from 'chai';
import fc from 'fast-check';
import { withoutGeneratedParts } from '../../../platform/domain/kubernetes/generated-names.ts';

describe('generated names', () => {
  for (const [name, isRun, stem] of [
    ['migrate-x7k2m', true, 'migrate'],
    ['migrate-17', true, 'migrate'],
    ['backup-2026-03-01-04-00', true, 'backup'],
    ['backup-29012345-b4n6p', false, 'backup'],
    ['deploy-3f9c2ab-smoke', true, 'deploy-smoke'],
    ['task-123e4567-e89b-12d3-a456-426614174000', false, 'task'],
    ['runner-t3k9x2ab-project-4211-concurrent-0-ku7aeiox', false, 'runner-project-concurrent-0'],
    ['db-1', false, 'db-1'],
    ['nginx-https', false, 'nginx-https'],
    ['upgrade-postgres16', true, 'upgrade-postgres16'],
    ['x7k2m', false, 'x7k2m'],
  ]) {
    it(`takes ${name} for ${stem}`, () => expect(withoutGeneratedParts(name, { isRun })).to.equal(stem));
  }

  it('gives one name to all that generateName makes of a prefix', () => {
    const suffixes = fc.string({ unit: fc.constantFrom(...'bcdfghjklmnpqrstvwxz2456789'), minLength: 5, maxLength: 5 });
    const check = (suffix, isRun) => withoutGeneratedParts(`unit-tests-${suffix}`, { isRun }) === 'unit-tests';
    fc.assert(fc.property(suffixes, fc.boolean(), check), { seed: 1 });
  });
});
