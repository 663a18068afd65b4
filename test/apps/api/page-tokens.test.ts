import { expect } from 'chai';
import fc from 'fast-check';
import { readPage } from '../../../db/paging.ts';
import { ENGINES, useHub } from '../../support/hub.ts';
import { needs } from '../../support/programs.ts';

const RUNS = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 40) };
const ORDER = [
  { expression: 'value collate "C"', direction: 'desc' },
  { expression: 'ordinality', direction: 'asc' },
];

describe('a page token', () => {
  needs('postgres');
  const hub = useHub(ENGINES.PostgreSQL);
  const read = (texts, limit, token) => {
    const rows = hub.db.raw('jsonb_array_elements_text(?::jsonb) with ordinality', [JSON.stringify(texts)]);
    return readPage(hub.db.select('ordinality').from(rows), ORDER, {
      limit,
      continue: token,
      key: hub.platform.pageKey,
    });
  };

  it('leads through every row once, whatever text the rows are sorted by', async () => {
    const text = fc.oneof(fc.constantFrom('', "'", '?', '\\', '.'), fc.string({ unit: 'grapheme' }));
    const property = fc.asyncProperty(fc.array(text), fc.integer({ min: 1, max: 3 }), async (texts, limit) => {
      const seen = [];
      for (let page = { continue: '' }; page.continue !== undefined; seen.push(...page.items))
        page = await read(texts, limit, page.continue);
      expect(seen)
        .to.deep.equal((await read(texts)).items)
        .and.have.length(texts.length);
    });
    await fc.assert(property, RUNS);
  });

  it('is refused after any change', async () => {
    const token = (await read(['a', 'b'], 1)).continue;
    const edits = [fc.nat(token.length), fc.nat(3), fc.string({ unit: 'binary', maxLength: 3 })];
    const property = fc.asyncProperty(...edits, async (at, removed, added) => {
      const changed = token.slice(0, at) + added + token.slice(at + removed);
      fc.pre(changed !== token);
      expect(await read(['a', 'b'], 1, changed).catch(({ code }) => code)).to.equal('invalid_continue');
    });
    await fc.assert(property, { ...RUNS, numRuns: 20 * RUNS.numRuns });
  });
});
