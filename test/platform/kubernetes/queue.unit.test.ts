import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect } from 'chai';
import fc from 'fast-check';
import { WorkQueue } from '../../../platform/agent/queue.ts';

const HOUR = 3600;
const seed = 20261225;
const key = fc.constantFrom('a', 'b', 'c', 'd');
const step = fc.oneof(fc.record({ add: key }), fc.record({ take: fc.constant(true) }), fc.record({ finish: fc.nat() }));

describe('the work queue', () => {
  it('gives a key to one worker at a time, once for any number of adds, and loses none', () =>
    fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 60, size: 'max' }), async (steps) => {
        const queue = new WorkQueue();
        const owed = new Set();
        const active = [];
        const faults = [];
        let idle = 0;
        const take = async () => {
          idle++;
          const taken = await queue.take();
          idle--;
          if (taken === undefined) return;
          if (active.includes(taken)) faults.push(`${taken} went to two workers`);
          if (!owed.delete(taken)) faults.push(`${taken} got a needless pass`);
          active.push(taken);
        };

        for (const { add, finish } of steps) {
          if (add) {
            owed.add(add);
            queue.add(add);
          } else if (finish === undefined) void take();
          else if (active.length > 0) queue.done(active.splice(finish % active.length, 1)[0]);
          await nextTurn();
          expect(faults).to.eql([]);
          expect(queue.depth).to.equal(owed.size);
          if (idle > 0) expect(active, 'keys that wait beside an idle worker').to.include.members([...owed]);
        }
        queue.close();
        await nextTurn();
        expect(idle).to.equal(0);
      }),
      { seed, numRuns: 300 },
    ));

  it('hands out keys in the order of their first add', () =>
    fc.assert(
      fc.asyncProperty(fc.array(key), async (keys) => {
        const queue = new WorkQueue();
        for (const added of keys) queue.add(added);
        const taken = [];
        while (queue.depth > 0) taken.push(await queue.take());
        expect(taken).to.eql([...new Set(keys)]);
      }),
      { seed },
    ));

  it('backs off for each key by itself, up to a limit, until it is forgotten', () =>
    fc.assert(
      fc.property(fc.array(fc.tuple(key, fc.nat(9)), { maxLength: 60, size: 'max' }), (calls) => {
        const queue = new WorkQueue({ first: 1, longest: 8 });
        queue.close();
        const failures = {};
        for (const [failed, dice] of calls) {
          if (dice === 0) queue.forget(failed);
          failures[failed] = dice === 0 ? 0 : (failures[failed] ?? -1) + 1;
          const nominal = Math.min(2 ** failures[failed], 8);
          expect(queue.retry(failed)).to.be.within(0.75 * nominal, nominal);
        }
      }),
      { seed },
    ));

  it('keeps the earliest of several delays, and survives one too long for a timer', async () => {
    const queue = new WorkQueue();
    queue.addAfter('never', 1e9);
    for (const seconds of [HOUR, 0.02, 2 * HOUR]) queue.addAfter('soon', seconds);
    expect(queue.depth).to.equal(0);
    expect(await queue.take()).to.equal('soon');
    expect(queue.depth).to.equal(0);
    queue.close();
  });
});
