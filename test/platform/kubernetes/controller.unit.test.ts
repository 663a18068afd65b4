import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect } from 'chai';
import { KubeError } from '../../../platform/adapters/kubernetes/client.ts';
import { Controller } from '../../../platform/agent/controller.ts';
import { withConditions } from '../../../platform/domain/kubernetes/conditions.ts';
import { eventually } from '../../support/programs.ts';
import { failureOf, gate, recordingLog } from './helpers.ts';

const DONE = { kind: 'done' };

describe('a controller', () => {
  let stopping, logged;
  beforeEach(() => {
    stopping = new AbortController();
    logged = recordingLog();
  });
  afterEach(() => stopping.abort());

  const run = (keys, reconcile, workers = 2) => {
    const controller = new Controller({ name: 'test', workers, reconcile, log: logged.log });
    for (const key of keys) controller.enqueue(key);
    return { controller, finished: controller.run(stopping.signal) };
  };

  it('retries an error loudly and a conflict quietly, and starts afresh after a good pass', async () => {
    const script = [new Error('one'), new Error('two'), { kind: 'after', seconds: 0.01 }, new Error('three')];
    script.push(new KubeError(409, 'Conflict', 'outdated'), { kind: 'stalled', message: 'bad spec' });
    run(['key'], async () => {
      const next = script.shift();
      if (next instanceof Error) throw next;
      return next;
    });
    await eventually(() => logged.at('warn').length);

    const errors = logged.at('error');
    expect(errors.map(({ err }) => err.message)).to.eql(['one', 'two', 'three']);
    expect(errors[1].retryIn).to.be.above(Math.max(errors[0].retryIn, errors[2].retryIn));
    expect(logged.at('debug')[0].retryIn).to.be.below(errors[0].retryIn);
    expect(logged.at('warn')[0]).to.include({ controller: 'test', key: 'key', reason: 'bad spec' });
    expect(new Set(logged.entries.map(({ pass }) => pass)).size).to.equal(5);
  });

  it('when stopped, finishes the passes in flight and starts no other', async () => {
    const { opened, open } = gate();
    const [began, ended] = [[], []];
    const { controller, finished } = run(['a', 'b', 'c'], async (key) => {
      began.push(key);
      await opened;
      ended.push(key);
      return DONE;
    });
    await eventually(() => began.length === 2);
    expect(controller.depth).to.equal(1);
    stopping.abort();
    setTimeout(open, 20);
    await finished;
    expect(ended).to.eql(['a', 'b']);
    expect(began).to.eql(ended);
    expect((await failureOf(controller.run(stopping.signal))).message).to.include('has run before');
  });

  it('lets other work run between passes that never wait', async () => {
    let passes = 0;
    const keys = Array.from({ length: 100 }, (_, index) => String(index));
    run(keys, async () => ++passes && DONE, 1);
    await nextTurn();
    expect(passes).to.be.below(keys.length);
    await eventually(() => passes === keys.length);
  });
});

describe('conditions', () => {
  it('keep their time while their status stays, and go when no longer wanted', () => {
    const lastTransitionTime = '2020-01-01T00:00:00Z';
    const existing = ['Same', 'Flipped', 'Gone'].map((type) => ({ type, status: 'True', lastTransitionTime }));
    const wanted = [
      { type: 'Same', status: 'True', reason: 'Another' },
      { type: 'Flipped', status: 'False' },
      { type: 'New', status: 'True' },
    ];
    expect(withConditions(existing, wanted, 60.7)).to.eql([
      { ...wanted[0], lastTransitionTime },
      { ...wanted[1], lastTransitionTime: '1970-01-01T00:01:00Z' },
      { ...wanted[2], lastTransitionTime: '1970-01-01T00:01:00Z' },
    ]);
  });
});
