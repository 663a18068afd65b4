import { expect } from 'chai';
import { addressOf, expectStatus, grpcAt, withGrpc } from '../../leases/support/grpc.ts';
import { newLab } from '../../leases/support/labs.ts';
import { expectProblem, ok } from '../../support/api.ts';
import { serveOn } from '../../support/cli.ts';
import { ENGINES, startTestHub } from '../../support/hub.ts';
import { startLink } from '../../support/link.ts';
import { startPostgres } from '../../support/postgres.ts';
import { eventually, needs } from '../../support/programs.ts';
import { expectNothingLost, failuresOf, startWriting } from './load.ts';

/** More than the pool has connections. */
const WAITERS = 30;

describe('a replica that stops inside a lease write', () => {
  needs('postgres');

  async function expectRecovery({ asPooler, stop, resume }) {
    const storage = await ENGINES.PostgreSQL();
    const link = await startLink(storage, { asPooler });
    const [victim, survivor] = [await serveOn(link.storage), await startTestHub(storage)];
    const [stuck, other] = [newLab(survivor), newLab(survivor)];
    for (const lab of [stuck, other]) await lab.addExporter('board');
    const [client, bystander] = [await stuck.addClient('ci'), await other.addClient('ci')];
    const [held, next] = [await client.take(), await client.take()];
    const isLocked = async () =>
      !(await survivor.db('lease_namespaces').where({ name: stuck.namespace }).forUpdate().skipLocked().first());

    const stopped = link.when('insert into "config_changes"', () => stop(victim, link));
    const release = victim.api.releaseLease({ path: stuck.pathOf(held) });
    await stopped;
    const waiters = Array.from({ length: WAITERS }, () => client.ask());
    const [brief, after] = [await bystander.take({ duration: '1s' }), await bystander.take()];
    await other.ended(brief);
    await other.granted(after);
    await ok(client.getLease({ path: stuck.pathOf(held) }));
    for (const waiter of waiters) await expectProblem(waiter, 503, 'database_unavailable');
    expect(await isLocked(), 'all of that came before the lock was freed').to.equal(true);

    await eventually(() => ok(client.change(held, { spec: { duration: '2h' } })));
    resume(victim, link);
    await expectProblem(release, 503, 'database_unavailable');
    const seen = await eventually(() => ok(victim.api.getLease({ path: stuck.pathOf(held) })));
    expect([seen.status.ended, seen.spec.duration]).to.deep.equal([false, (await stuck.get(held)).spec.duration]);
    await eventually(() => ok(victim.api.releaseLease({ path: stuck.pathOf(held) })));
    await stuck.granted(next);
    expect(await victim.stop()).to.equal(0);
    await survivor.stop();
  }

  it('since it froze holds up only its namespace, for a while, and commits nothing when it thaws', () =>
    expectRecovery({
      stop: ({ pid }) => process.kill(pid, 'SIGSTOP'),
      resume: ({ pid }) => process.kill(pid, 'SIGCONT'),
    }));

  it('since it was cut off does the same, also behind a pooler', () =>
    expectRecovery({ asPooler: true, stop: (_, link) => link.cut(), resume: (_, link) => link.heal() }));
});

describe('a PostgreSQL that freezes', () => {
  needs('initdb');

  it('gets 503 and UNAVAILABLE, keeps no hub from stopping, and loses nothing', async () => {
    const postgres = await startPostgres();
    const storage = { url: new URL(postgres.url) };
    const [hub, leaving] = await Promise.all([serveOn(storage), serveOn(storage)]);
    const withJmp = await startTestHub(storage, withGrpc());
    const { token } = await newLab(withJmp).addClient('ci');
    const jmp = grpcAt(addressOf(withJmp), { authorization: `Bearer ${token}` });
    const load = startWriting(() => hub.api);
    await load.untilAcknowledged();

    const thaw = await postgres.freeze();
    const [exitCode] = await Promise.all([
      leaving.stop(),
      load.untilRefused(),
      expectStatus(jmp.dial({ leaseName: 'any' }), 'UNAVAILABLE'),
    ]);
    expect(exitCode).to.equal(0);
    expect((await fetch(`${hub.url}/healthz`)).status).to.equal(200);

    thaw();
    await load.untilAcknowledged();
    await load.stop();
    expect([...new Set(load.refusals)], failuresOf(hub)).to.deep.equal(['database_unavailable']);
    await expectNothingLost(hub.api, load);
    await Promise.all([hub.stop(), withJmp.stop()]);
    await postgres.stop();
  });
});
