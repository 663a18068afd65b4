import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect } from 'chai';
import { readAhead } from '../../platform/domain/collections.ts';

describe('reading ahead', () => {
  async function* counting(produced, failAt) {
    for (const item of [1, 2, 3]) {
      if (item === failAt) throw new Error('failed');
      produced.push(item);
      yield item;
    }
  }

  it('produces one item beyond the one in use, and no more', async () => {
    const [produced, seen] = [[], []];
    for await (const item of readAhead(counting(produced))) {
      await nextTurn();
      seen.push([item, produced.at(-1)]);
    }
    expect(seen.join(' ')).to.equal('1,2 2,3 3,3');
  });

  it('throws a failure only when its item is due', async () => {
    const items = readAhead(counting([], 2));
    expect((await items.next()).value).to.equal(1);
    await nextTurn();
    expect(await items.next().catch(({ message }) => message)).to.equal('failed');
  });
});
