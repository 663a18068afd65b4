import { gzipSync } from 'node:zlib';
import { expect } from 'chai';
import fc from 'fast-check';
import { SourceError } from '../../../platform/domain/problem.ts';
import { size } from '../../support/stores.ts';
import { open, REQUESTS_HEADER, rows, USAGE_HEADER } from './helpers.ts';

const USAGE = [USAGE_HEADER, ...rows(14)].join('\n');
const REQUESTS = `${REQUESTS_HEADER}\napi,1,2Gi\n`;
const PIECES = ['"', ',', ';', '\t', '\n', '\r', '-', 'e9', '1e999', 'NaN', '\0', '\ufeff', '__proto__', '99999999'];

const edit = fc.tuple(fc.nat(), fc.nat(12), fc.oneof(fc.constantFrom(...PIECES), fc.uint8Array({ maxLength: 3 })));
const edits = fc.array(edit, { maxLength: 4 });

function damaged(content, changes) {
  return changes.reduce((bytes, [place, removed, added]) => {
    const at = place % (bytes.length + 1);
    return Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + removed)]);
  }, Buffer.from(content));
}

describe('damaged usage files', () => {
  it('give advice in valid quantities, or an error for the user', async () => {
    const outcomes = { sized: 0, refused: 0 };
    const property = fc.asyncProperty(edits, edits, fc.boolean(), async (inUsage, inRequests, isPacked) => {
      try {
        const usage = damaged(isPacked ? gzipSync(USAGE) : USAGE, inUsage);
        const { source, lastSample } = await open(usage, damaged(REQUESTS, inRequests.slice(2)));
        for (const { containers, monthlySavingsUSD } of (await size(source, lastSample + 300)).items) {
          expect(Object.values(containers[0].recommended.requests).join(' ')).to.match(/^(\d+(m|[KMGTPE]i)? ?)+$/);
          expect(monthlySavingsUSD.total).to.be.a('number');
        }
        outcomes.sized++;
      } catch (error) {
        if (!(error instanceof SourceError)) throw error;
        outcomes.refused++;
      }
    });
    await fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 400) });
    expect(Math.min(outcomes.sized, outcomes.refused)).to.be.above(0);
  });
});
