import { expect } from 'chai';
import { watchLeases } from '../../modules/coordination/hub/watch.ts';
import { ok } from '../support/api.ts';
import { ENGINES, startTestHub } from '../support/hub.ts';
import { startLink } from '../support/link.ts';
import { eventually, needs } from '../support/programs.ts';
import { leaseOf, leasesIn } from './fixtures.ts';

const WATCHES = 200;
/** Seconds. It ends before the slow poll would look. */
const WAIT = 25;

describe('hints from another replica', () => {
  needs('postgres');
  let link, reader, writer;
  const queries = [];
  const countOf = (text) => queries.filter((sql) => sql.includes(text)).length;
  const looks = () => countOf('from "coordination_revisions"');
  before(async () => {
    const storage = await ENGINES.PostgreSQL();
    link = await startLink(storage);
    [reader, writer] = [await startTestHub(link.storage), await startTestHub(storage)];
    reader.db.on('query', ({ sql }) => queries.push(sql));
  });
  after(() => Promise.all([reader?.stop(), writer?.stop()]));

  /** Each resolves to the first Lease that it is told of, and has no end at which it would look once more. */
  async function openWatches(hub, namespace, count) {
    const filter = { namespace, fields: [], labels: {} };
    const open = async (_, index) => {
      const signal = AbortSignal.timeout(WAIT * 1000);
      const watch = { watcher: `${namespace}-${index}`, filter, duration: 3600, sendsInitialEvents: true, signal };
      const batches = watchLeases(hub.modules.coordination, watch);
      await batches.next();
      const told = batches.next().then(async ({ value }) => {
        await batches.return();
        return signal.aborted ? 'too late' : value[0].object.metadata.name;
      });
      return { told };
    };
    return (await Promise.all(Array.from({ length: count }, open))).map(({ told }) => told);
  }
  const create = (hub, namespace) => ok(leasesIn(hub.api, namespace).create(leaseOf('lock')));

  it(`wake ${WATCHES} watches, which ask the database nothing while they are idle`, async () => {
    const watches = await openWatches(reader, 'idle', WATCHES);
    await eventually(() => looks() >= 2 * WATCHES);
    queries.length = 0;
    await create(writer, 'elsewhere');
    // The hub's own passes over the lease namespaces are the clock.
    await eventually(() => countOf('"isDue"') >= 7);
    expect(looks()).to.equal(0);
    await create(writer, 'idle');
    expect(await Promise.all(watches)).to.deep.equal(Array(WATCHES).fill('lock'));
    expect(looks()).to.equal(WATCHES);
  });

  it('are made up for while the listening connection is silent, and then arrive again', async () => {
    const [watch] = await openWatches(reader, 'deaf', 1);
    link.silence(({ isListening }) => isListening);
    await create(writer, 'deaf');
    expect(await watch).to.equal('lock');
    let hasArrived = false;
    reader.platform.hints.listen('test', () => (hasArrived = true));
    await eventually(() => (writer.platform.hints.send('test', 'again'), hasArrived));
  });

  it('are sent again when the sending connection was silent', async () => {
    const [watch] = await openWatches(writer, 'mute', 1);
    link.silence(({ isNotifying }) => isNotifying);
    await create(reader, 'mute');
    expect(await watch).to.equal('lock');
  });
});
