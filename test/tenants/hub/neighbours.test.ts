// Trouble in one namespace or cluster stays there.
import { expect } from 'chai';
import { makeJobDue } from '../../../db/jobs.ts';
import { lockTenantsOf } from '../../../db/tenants/clusters.ts';
import { EXPIRY_JOB } from '../../../modules/tenants/hub/changing.ts';
import { EVERYTHING } from '../../../platform/domain/caller.ts';
import { newLab } from '../../leases/support/labs.ts';
import { expectProblem, ok } from '../../support/api.ts';
import { ENGINES, onEachEngine, useHub } from '../../support/hub.ts';
import { eventually, needs } from '../../support/programs.ts';
import { addCluster, inSeconds, QUOTA } from './fixtures.ts';

const expiring = () => ({ resources: QUOTA, expiresAt: inSeconds(2) });
const untilExpired = (cluster) => eventually(async () => (await cluster.config()).tombstones.length === 1);

describe('locks that stay taken', () => {
  needs('postgres');
  const hub = useHub(ENGINES.PostgreSQL);

  it('on a cluster and on more namespaces than the pool has connections hold up no expiry elsewhere', async () => {
    const [stuck, other] = [await addCluster(hub, 'a-stuck'), await addCluster(hub, 'other')];
    const labs = Array.from({ length: 13 }, () => newLab(hub));
    for (const lab of labs) await lab.addExporter('board');
    const clients = await Promise.all(labs.map((lab) => lab.addClient('ci')));
    const [lab, client] = [labs.pop(), clients.pop()];
    await ok(stuck.create(hub.api, 'brief', expiring()));
    const overdue = await Promise.all(clients.map((one) => one.take({ duration: '2s' })));

    const holder = await hub.db.transaction();
    await holder.raw('set local idle_in_transaction_session_timeout = 0');
    await lockTenantsOf(holder, EVERYTHING, stuck.name);
    await makeJobDue(holder, EXPIRY_JOB);
    await holder('lease_namespaces').whereNot({ name: lab.namespace }).forUpdate();
    try {
      const waiters = clients.flatMap((one, index) => [one.ask(), stuck.create(hub.api, `waiter-${index}`)]);
      await ok(other.create(hub.api, 'brief', expiring()));
      await lab.ended(await client.take({ duration: '2s' }));
      await untilExpired(other);
      for (const waiter of waiters) await expectProblem(waiter, 503, 'database_unavailable');
    } finally {
      await holder.rollback();
    }
    await untilExpired(stuck);
    await Promise.all(labs.map((one, index) => one.ended(overdue[index])));
  });
});

onEachEngine('one cluster', (newStorage) => {
  const hub = useHub(newStorage);

  it('whose tenants cannot be expired keeps no other from it', async () => {
    const [broken, other] = [await addCluster(hub, 'a-broken'), await addCluster(hub, 'other')];
    await hub.db.raw(`alter table tenants add constraint fault check (cluster <> 'a-broken' or deleted_at is null)`);
    for (const cluster of [broken, other]) await ok(cluster.create(hub.api, 'brief', expiring()));
    await untilExpired(other);
    expect(hub.logs.some(({ cluster, err }) => cluster === broken.name && err?.code === '23514')).to.equal(true);
  });
});
