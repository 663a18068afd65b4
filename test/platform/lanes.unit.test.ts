import { expect } from 'chai';
import { Lanes } from '../../platform/hub/lanes.ts';

describe('lanes', () => {
  it('get past tasks that hang or throw, and run one at a time for a key', async () => {
    const [started, failed] = [[], []];
    const lanes = new Lanes({ atOnce: 1, slowAfter: 0.01, onError: (_, key) => failed.push(key) });
    let release;
    const start = (key, outcome) => lanes.start(key, () => (started.push(key), outcome()));
    start('hangs', () => new Promise((resolve) => (release = resolve)));
    start('throws', () => Promise.reject(new Error('broken')));
    start('hangs', async () => undefined);
    start('works', async () => release());
    await lanes.settled();
    expect([started, failed]).to.deep.equal([['hangs', 'throws', 'works'], ['throws']]);
  });
});
