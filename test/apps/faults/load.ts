import { expect } from 'chai';
import { allPages, ok } from '../../support/api.ts';
import { eventually } from '../../support/programs.ts';

const WRITERS = 6;

/** Creates tokens side by side until it is stopped. `refusals` has the code of each, or `unreachable`. */
export function startWriting(currentApi) {
  const load = { acknowledged: [], refusals: [] };
  let isStopped = false;
  const write = async () => {
    while (!isStopped) {
      const body = { role: 'ui', description: 'load'.repeat(40), reason: 'test' };
      const reply = await currentApi()
        .createToken({ body })
        .catch((error) => ({ body: { code: error instanceof TypeError ? 'unreachable' : error.message } }));
      if (reply.status === 201) load.acknowledged.push(reply.body.token.id);
      else await new Promise((resolve) => setTimeout(resolve, 50, load.refusals.push(reply.body.code)));
    }
  };
  const writers = Array.from({ length: WRITERS }, write);
  const untilMore = (list, count) => {
    const goal = list.length + count;
    return eventually(
      () => list.length >= goal,
      () => `${load.acknowledged.length} writes, and the refusals ${[...new Set(load.refusals)].join()}`,
    );
  };
  return Object.assign(load, {
    untilAcknowledged: (count = 30) => untilMore(load.acknowledged, count),
    untilRefused: () => untilMore(load.refusals, WRITERS),
    stop: () => ((isStopped = true), Promise.all(writers)),
  });
}

/** Every acknowledged write is stored, and none is stored without its audit entry. */
export async function expectNothingLost(api, { acknowledged }) {
  const stored = (await ok(api.listTokens())).items.filter(({ role }) => role === 'ui').map(({ id }) => id);
  const audit = await allPages(api.queryConfigAudit, { query: { action: 'TokenCreated', limit: 500 } });
  const storedIds = new Set(stored);
  expect(acknowledged.filter((id) => !storedIds.has(id))).to.deep.equal([]);
  const audited = audit.filter(({ after }) => after.role === 'ui').map(({ target }) => target.id);
  expect(audited.sort()).to.deep.equal(stored.sort());
}

/** The different errors that a built hub has logged. */
export function failuresOf({ stderr }) {
  return [...new Set(stderr.match(/(?<="err":\{)"type".*?(?=,"stack")/g))].join('\n');
}
