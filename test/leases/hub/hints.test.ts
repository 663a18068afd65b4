import { expect } from 'chai';
import { ok } from '../../support/api.ts';
import { ENGINES, startTestHub } from '../../support/hub.ts';
import { eventually, needs } from '../../support/programs.ts';
import { newLab } from '../support/labs.ts';

/** Seconds. It ends before the slow poll would look. */
const WAIT = 25;

describe('hints from another replica', () => {
  needs('postgres');
  let reader, writer;
  const queries = [];
  const countOf = (text) => queries.filter((sql) => sql.includes(text)).length;
  before(async () => {
    const storage = await ENGINES.PostgreSQL();
    [reader, writer] = [await startTestHub(storage), await startTestHub(storage)];
    reader.db.on('query', ({ sql }) => queries.push(sql));
  });
  after(() => Promise.all([reader?.stop(), writer?.stop()]));

  it("wake an agent's long poll for a namespace that is bound to its cluster, and for a confirmed epoch", async () => {
    const [name, path] = ['east', { cluster: 'east' }];
    const { agentToken } = await ok(writer.api.createCluster({ body: { name, environment: 'prod', reason: 'test' } }));
    const poll = (more) => reader.as(agentToken.value).listClusterLeaseNamespaces({ path, ...more });
    for (const change of [
      () => newLab(writer).configure({ cluster: name }),
      () => ok(writer.api.confirmClusterEpoch({ path, body: { reason: 'test' } })),
    ]) {
      const headers = { 'if-none-match': (await poll()).headers.get('etag') };
      queries.length = 0;
      const waiting = poll({ headers, query: { wait: WAIT } });
      await eventually(() => countOf('from "epoch"') >= 2);
      const hinted = new Promise((resolve) => reader.platform.hints.listen('cluster', resolve));
      await change();
      expect([await hinted, (await waiting).status]).to.deep.equal([name, 200]);
    }
  });
});
