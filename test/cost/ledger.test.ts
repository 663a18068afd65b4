import { expect } from 'chai';
import fc from 'fast-check';
import { FIGURES, periodsOf } from '../../modules/cost/domain/ledger.ts';
import { addCluster, addTeam, changeTeam } from '../identity/teams/fixtures.ts';
import { newLab } from '../leases/support/labs.ts';
import { rerun, ADMIN_TOKEN, asNewUser, expectProblem, ok } from '../support/api.ts';
import { allot } from '../support/cli.ts';
import { onEachEngine, useHub } from '../support/hub.ts';

const GIB = 2 ** 30;
const HOUR_MS = 3_600_000;
/** Midnight UTC, ten days ago, so that retention leaves the rows alone. */
const DAY_ONE = (Math.floor(Date.now() / (24 * HOUR_MS)) - 10) * 24 * HOUR_MS;
const at = (hours) => new Date(DAY_ONE + hours * HOUR_MS);
const twoDays = { from: at(0).toISOString(), to: at(48).toISOString() };
const nonZero = (row) =>
  Object.fromEntries(FIGURES.filter((figure) => row[figure]).map((figure) => [figure, row[figure]]));
const span = (from, to) => ({ started_at: at(from), ended_at: at(to) });

onEachEngine('the ledger', (newStorage, engine) => {
  const hub = useHub(newStorage);
  const read = (query, api = hub.api) => ok(api.getLedger({ query: { ...twoDays, ...query } }));

  /** Real leases, moved back in time: asked for, granted and ended at these hours. */
  async function addLeases() {
    const lab = newLab(hub);
    await lab.configure({ team: 'data' });
    const [ownTeam, noTeam] = [await lab.addClient('shop-ci', {}, { team: 'shop' }), await lab.addClient('guest')];
    await lab.addExporter('bench');
    const first = await ownTeam.take();
    const [second, withdrawn] = [await noTeam.take(), await noTeam.take()];
    await noTeam.release(withdrawn);
    // Too late for the lease that it holds.
    await ok(hub.api.updateClient({ path: lab.pathOf('shop-ci'), body: { metadata: {}, spec: { team: 'data' } } }));
    await ownTeam.release(first);
    await noTeam.release(await lab.granted(second));
    for (const [{ metadata }, asked, granted, ended] of [
      [first, 22, 22, 25],
      [second, 23, 25, 26.5],
      [withdrawn, 23.5, null, 23.75],
    ]) {
      await hub
        .db('device_leases')
        .where({ uid: metadata.uid })
        .update({ created_at: at(asked), granted_at: granted && at(granted), ended_at: at(ended) });
    }
  }

  before(async () => {
    for (const id of ['shop', 'data']) await addTeam(hub, id, { namespaces: [id] });
    await addCluster(hub, 'east', []);
    const cluster = 'east';
    const [cheap, dear] = [
      { cpu_rate: 0.04, memory_rate: 0.01 },
      { cpu_rate: 0.08, memory_rate: 0.02 },
    ];
    const usage = (cores, gibs) => ({
      cpu_requested: cores,
      cpu_used: cores / 4,
      memory_requested: gibs * GIB,
      memory_used: (gibs / 2) * GIB,
    });
    await hub.db('run_rates').insert([
      { cluster, time: at(10), ...cheap },
      { cluster, time: at(30), ...dear },
    ]);
    await hub.db('workload_periods').insert([
      { cluster, team: 'shop', ...span(-6, 30), ...usage(10, 20), ...cheap },
      { cluster, team: 'shop', ...span(30, 60), ...usage(4, 8), ...dear },
      { cluster, team: 'unassigned', ...span(12, 18), ...usage(1, 0), ...cheap },
    ]);
    const tenant = {
      cluster,
      tenant: 'etl',
      uid: crypto.randomUUID(),
      namespace: 'etl',
      team: 'data',
      cpu_millicores: 2000,
      memory_bytes: 4 * GIB,
      storage_bytes: 10 * GIB,
    };
    await hub.db('tenant_periods').insert([
      { ...tenant, ...span(0, 36), asleep: false },
      { ...tenant, ...span(36, 40), asleep: true },
    ]);
    await addLeases();
  });

  it('equals totals worked out by hand', async () => {
    const { items, total } = await read();
    expect(Object.fromEntries(items.map((row) => [row.team, nonZero(row)]))).to.deep.equal({
      // 30 h at 2 × $0.04 + 4 × $0.01, and 6 h at twice that. Waited 2 h and a quarter.
      data: {
        tenantHours: 36,
        tenantCpuCoreHours: 72,
        tenantMemoryGiBHours: 144,
        tenantStorageGiBHours: 400,
        tenantUSD: 5.04,
        deviceGrants: 1,
        deviceHours: 1.5,
        deviceWaitHours: 2.25,
        totalUSD: 5.04,
      },
      // 30 h of 10 cores and 20 GiB at $0.60, and 18 h of 4 cores and 8 GiB at $0.48.
      shop: {
        cpuRequestedCoreHours: 372,
        cpuUsedCoreHours: 93,
        memoryRequestedGiBHours: 744,
        memoryUsedGiBHours: 372,
        requestedUSD: 26.64,
        usedUSD: 8.88,
        deviceGrants: 1,
        deviceHours: 3,
        totalUSD: 26.64,
      },
      unassigned: {
        cpuRequestedCoreHours: 6,
        cpuUsedCoreHours: 1.5,
        requestedUSD: 0.24,
        usedUSD: 0.06,
        totalUSD: 0.24,
      },
    });
    expect(total).to.include({ totalUSD: 31.92, deviceHours: 4.5, cpuRequestedCoreHours: 378 });
  });

  it('splits at midnight, and its days add up to the whole', async () => {
    const { items, total } = await read({ period: 'day' });
    expect(items.map(({ team, deviceHours, deviceWaitHours }) => [team, deviceHours, deviceWaitHours])).to.deep.equal([
      ['data', 0, 1.25],
      ['shop', 2, 0],
      ['unassigned', 0, 0],
      ['data', 1.5, 1],
      ['shop', 1, 0],
    ]);
    expect(total).to.deep.equal((await read()).total);
  });

  it("shows a team's user that team alone", async () => {
    const user = await asNewUser(hub, { scope: 'teams', teamRoles: [{ team: 'data', role: 'viewer' }] });
    expect(await read({}, user)).to.deep.equal(await read({ team: 'data' }));
    expect((await read({ team: 'shop' }, user)).items).to.deep.equal([]);
  });

  it('follows runs and changes of owner, and leaves to a tenant what its quota covers', async () => {
    await addCluster(hub, 'west', ['shop/web', 'data/etl', 'sandbox/api']);
    const open = () =>
      hub.db('workload_periods').where({ cluster: 'west' }).whereRaw('ended_at > clock_timestamp()').orderBy('team');
    const sum = (rows, column) => rows.reduce((total, row) => total + row[column], 0);
    const { cpu, memory } = (await ok(hub.api.getSummary())).clusters.find(({ cluster }) => cluster === 'west');
    const first = await open();
    expect(first.map(({ team }) => team)).to.deep.equal(['data', 'shop', 'unassigned']);
    expect(sum(first, 'cpu_requested')).to.be.closeTo(cpu.requested, 1e-3);
    expect(sum(first, 'memory_used') / memory.used).to.be.closeTo(1, 1e-6);

    await changeTeam(hub, 'updateTeam', 'shop', { namespaces: ['shop', 'sandbox'] });
    const [, moved] = await open();
    expect(moved.cpu_requested).to.be.closeTo(first[1].cpu_requested + first[2].cpu_requested, 1e-9);
    const ended = await hub
      .db('workload_periods')
      .where({ cluster: 'west', team: 'unassigned' })
      .orderBy('started_at', 'desc')
      .first();
    expect(ended.ended_at).to.deep.equal(moved.started_at);

    const tenant = { cluster: 'west', tenant: 'sandbox', uid: crypto.randomUUID(), namespace: 'sandbox', team: 'shop' };
    await hub.db('tenant_periods').insert({ ...tenant, cpu_millicores: 1000, asleep: false, started_at: new Date() });
    await rerun(hub.api, 'west');
    const [, last] = await open();
    expect(last.cpu_requested).to.be.closeTo(first[1].cpu_requested, 1e-9);
    expect(last.memory_requested).to.equal(moved.memory_requested);
  });

  it('counts nothing beyond now, and refuses a range that it cannot serve', async () => {
    expect((await read({ from: at(24 * 12).toISOString(), to: at(24 * 13).toISOString() })).items).to.deep.equal([]);
    expect((await ok(hub.api.getLedger())).from).to.match(/-01T00:00:00Z$/);
    for (const query of [{ from: twoDays.to, to: twoDays.from }, { from: at(-24 * 400).toISOString() }]) {
      await expectProblem(hub.api.getLedger({ query }), 400, 'invalid_time_range');
    }
  });

  if (engine !== 'PostgreSQL') return;
  it('gives the same CSV over the API and from the command, and a table', async () => {
    const csv = await read({ format: 'csv', team: 'unassigned' });
    const [from, to] = Object.values(twoDays).map((time) => time.replace('.000', ''));
    expect(csv).to.equal(
      `team,from,to,${FIGURES.join()}\nunassigned,${from},${to},6,1.5,0,0,0.24,0.06,0,0,0,0,0,0,0,0,0.24\n`,
    );
    const run = (...more) =>
      allot(['ledger', '--from', from.slice(0, 10), '--to', to.slice(0, 10), ...more], {
        env: { ALLOT_URL: hub.url, ALLOT_TOKEN: ADMIN_TOKEN },
      });
    expect((await run('--team', 'unassigned', '-o', 'csv')).stdout).to.equal(csv);
    expect((await run()).stdout).to.match(/^\(all\) +378\.0 .* \$26\.88 +\$5\.04 +\$31\.92$/m);
  });
});

describe("the ledger's periods", () => {
  it('cover a range exactly, and begin at midnight on a Monday or on the first', () => {
    const holds = fc.property(
      fc.nat(2e9),
      fc.integer({ min: 1, max: 400 * 86_400 }),
      fc.constantFrom('day', 'week', 'month'),
      (from, length, period) => {
        const periods = periodsOf({ from, to: from + length }, period);
        expect([from, ...periods.map(({ to }) => to)]).to.deep.equal([
          ...periods.map((one) => one.from),
          from + length,
        ]);
        for (const start of periods.slice(1).map((one) => new Date(one.from * 1000))) {
          expect(start.toISOString()).to.include('T00:00:00');
          expect({ day: 1, week: start.getUTCDay(), month: start.getUTCDate() }[period]).to.equal(1);
        }
      },
    );
    fc.assert(holds, { seed: 20261225 });
  });
});
