import { expect } from 'chai';
import fc from 'fast-check';
import { inSnapshot } from '../../../db/database.ts';
import { countFacets } from '../../../db/rightsizing/facets.ts';
import { summarize } from '../../../db/rightsizing/summary.ts';
import { listWorkloads } from '../../../db/rightsizing/workloads.ts';
import { Exclusion, Mode } from '../../../generated/models.ts';
import { EVERYTHING } from '../../../platform/domain/caller.ts';
import { sumOf, unique } from '../../../platform/domain/collections.ts';
import { ok } from '../../support/api.ts';
import { onEachEngine, useHub } from '../../support/hub.ts';
import { reason } from './fixtures.ts';

const CHOICES = {
  cluster: ['east', 'west'],
  namespace: ['shop', 'data'],
  kind: ['Deployment', 'CronJob'],
  team: ['red', 'blue', 'unassigned'],
  mode: [...Mode],
  exclusion: [...Exclusion],
  riskFlag: ['throttled', 'sidecar'],
  gpu: ['idle', 'ok'],
};
const isOff = (row, resource) => row[`${resource}_mode`] === 'off';
const isExcluded = (row) => isOff(row, 'cpu') && isOff(row, 'memory');
const VALUES = {
  cluster: (row) => [row.cluster],
  namespace: (row) => [row.namespace],
  kind: (row) => [row.kind],
  team: (row) => [row.team],
  mode: (row) => unique([row.cpu_mode, row.memory_mode]),
  exclusion: (row) => [isExcluded(row) ? 'excluded' : row.may_be_excluded_by ? 'uncertain' : 'included'],
  riskFlag: (row) => row.risk_flags,
  gpu: (row) => (row.gpu_status ? [row.gpu_status] : []),
};
const oneOf = (facet) => fc.constantFrom(...CHOICES[facet]);
const amount = (max, per) => fc.option(fc.integer({ min: 0, max }).map((units) => units / per));
const changeable = {
  team: oneOf('team'),
  cpu_mode: oneOf('mode'),
  memory_mode: oneOf('mode'),
  may_be_excluded_by: fc.constantFrom(null, null, ['by-label']),
  phase: fc.constantFrom('Pending', 'Applied'),
  risk_flags: fc.subarray(CHOICES.riskFlag),
  gpu_status: fc.option(oneOf('gpu'), { freq: 2 }),
  deleted_at: fc.constantFrom(null, null, null, new Date(0)),
  savings_cpu: fc.oneof(amount(1e6, 100), amount(1e6, -100)),
  savings_memory: amount(1e6, -100),
  ...Object.fromEntries(
    ['requested', 'used', 'recommended'].flatMap((column) => [
      [`cpu_${column}`, amount(1e6, 1000)],
      [`memory_${column}`, amount(1e6, 2 ** -20)],
    ]),
  ),
};
const place = { cluster: oneOf('cluster'), namespace: oneOf('namespace'), kind: oneOf('kind') };
const row = fc
  .record({ ...place, name: fc.constantFrom('cart', 'Search'), ...changeable })
  .map((one) => ({ ...one, id: [one.cluster, one.namespace, one.kind, one.name].join('/'), has_requests: true }));
const where = fc.record({ ...place, team: oneOf('team') }, { requiredKeys: [] });
const write = fc.oneof(
  { arbitrary: fc.record({ upsert: fc.uniqueArray(row, { minLength: 1, selector: ({ id }) => id }) }), weight: 3 },
  { arbitrary: fc.record({ where, set: fc.record(changeable, { requiredKeys: ['phase'] }) }), weight: 2 },
  fc.record({ where }),
);
const sometimes = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, arbitrary);
const filter = fc.record({
  ...Object.fromEntries(
    Object.entries(CHOICES).map(([facet, values]) => [facet, sometimes(fc.subarray(values, { minLength: 1 }))]),
  ),
  q: sometimes(fc.constantFrom('AR', 'sh', 'sea')),
  minSavings: sometimes(fc.constant(0)),
});
const scope = fc.constantFrom(EVERYTHING, { clusters: 'all', teams: ['red'] }, { clusters: ['east'], teams: 'all' });

function passes(one, { q = '', minSavings, ...facets }) {
  return (
    Object.entries(facets).every(
      ([facet, wanted]) => wanted?.some((value) => VALUES[facet](one).includes(value)) ?? true,
    ) &&
    [one.namespace, one.name].some((text) => text.toLowerCase().includes(q.toLowerCase())) &&
    (minSavings === undefined || (one.savings_total !== null && one.savings_total >= minSavings))
  );
}

function tally(values, counts = {}) {
  for (const value of values) counts[value] = (counts[value] ?? 0) + 1;
  return counts;
}

function summaryOf(rows) {
  const sum = (valueOf, digits) => Number(sumOf(rows, (one) => Number(valueOf(one))).toFixed(digits)) + 0;
  const totals = (resource) => ({
    requested: sum((one) => one[`${resource}_requested`], 6),
    used: sum((one) => one[`${resource}_used`], 6),
    recommended: sum((one) => one[`${resource}_${isOff(one, resource) ? 'requested' : 'recommended'}`], 6),
  });
  const savings = (part) => {
    const [cpu, memory] = ['cpu', 'memory'].map((resource) =>
      sum((one) => (isOff(one, resource) ? 0 : part(Number(one[`savings_${resource}`]))), 2),
    );
    return { cpu, memory, total: Number((cpu + memory).toFixed(2)) + 0 };
  };
  const modes = (column) =>
    tally(
      rows.map((one) => one[column]),
      { off: 0, audit: 0, 'auto-patch': 0 },
    );
  return {
    workloads: rows.length,
    workloadsByMode: { cpu: modes('cpu_mode'), memory: modes('memory_mode') },
    workloadsByRiskFlag: tally(rows.flatMap(VALUES.riskFlag)),
    workloadsByPhase: tally(rows.map(({ phase }) => phase)),
    cpu: totals('cpu'),
    memory: totals('memory'),
    monthlySavingsUSD: savings((usd) => usd),
    monthlySplitUSD: { savings: savings((usd) => Math.max(0, usd)), increases: savings((usd) => Math.max(0, -usd)) },
    excludedWorkloads: rows.filter(isExcluded).length,
  };
}

function facetsOf(rows, query) {
  const facet = (name) => {
    const counts = tally(rows.filter((one) => passes(one, { ...query, [name]: undefined })).flatMap(VALUES[name]));
    return Object.keys(counts)
      .sort()
      .map((value) => ({ value, count: counts[value] }));
  };
  return {
    total: rows.filter((one) => passes(one, query)).length,
    clusters: facet('cluster'),
    namespaces: facet('namespace'),
    kinds: facet('kind'),
    modes: facet('mode'),
    exclusions: facet('exclusion'),
    riskFlags: facet('riskFlag'),
    gpu: facet('gpu'),
    teams: facet('team'),
  };
}

onEachEngine('what is counted of workloads', (newStorage, engine) => {
  const hub = useHub(newStorage);
  const page = { key: Buffer.from('key') };
  before(async () => {
    for (const name of CHOICES.cluster)
      await ok(hub.api.createCluster({ body: { name, environment: 'prod', reason } }));
    for (const id of ['red', 'blue']) await ok(hub.api.createTeam({ body: { id, reason } }));
    await hub.settled();
  });

  async function expectAgreement(db, seen, query) {
    const rows = (await db('workloads').whereNull('deleted_at').orderBy(['name', 'id'])).filter((one) =>
      passes(one, { cluster: listOf(seen.clusters), team: listOf(seen.teams) }),
    );
    const { fleet, clusters, teams } = await summarize(db, seen);
    expect(fleet).to.deep.include(summaryOf(rows));
    for (const { cluster, team, ...summary } of [...clusters, ...teams]) {
      expect(summary).to.deep.include(summaryOf(rows.filter((one) => one.cluster === cluster || one.team === team)));
    }
    expect(await countFacets(db, seen, query)).to.deep.equal(facetsOf(rows, query));
    for (const asked of [query, { cluster: query.cluster, team: query.team }]) {
      const { items, total } = await listWorkloads(db, seen, { ...asked, sort: 'name' }, page);
      const ids = rows.filter((one) => passes(one, asked)).map(({ id }) => id);
      expect([total, items.map(({ id }) => id)]).to.deep.equal([ids.length, ids]);
    }
  }
  const listOf = (names) => (names === 'all' ? undefined : names);

  it('agrees with the rows after any writes, whether they are kept or rolled back', async () => {
    const property = fc.asyncProperty(write, fc.boolean(), scope, filter, async (change, isKept, seen, query) => {
      const tx = await hub.db.transaction();
      try {
        if (change.upsert) await tx('workloads').insert(change.upsert).onConflict('id').merge();
        else if (change.set)
          await tx('workloads')
            .where({ ...change.where })
            .update({ ...change.set });
        else
          await tx('workloads')
            .where({ ...change.where })
            .delete();
        await expectAgreement(tx, seen, query);
      } finally {
        await (isKept ? tx.commit() : tx.rollback());
      }
    });
    // Each run starts from what the ones before it left, so there is nothing to shrink.
    await fc.assert(property, { seed: 20261225, numRuns: engine === 'embedded' ? 25 : 120, endOnFailure: true });
  });

  if (engine !== 'PostgreSQL') return;

  it('loses nothing to writers that overlap, and writes no total for a change that moves none', async () => {
    const add = (nth) => {
      const name = `together-${nth}`;
      const fields = { cluster: 'east', namespace: 'shop', kind: 'Deployment', has_requests: true, savings_cpu: nth };
      return hub.db('workloads').insert({ id: name, name, ...fields });
    };
    await Promise.all(Array.from({ length: 30 }, (_, nth) => add(nth)));
    await inSnapshot(hub.db, (db) => expectAgreement(db, EVERYTHING, {}));

    const versions = () =>
      Promise.all(['workload_totals', 'workload_counts'].map((table) => hub.db(table).pluck('xmin').orderBy('ctid')));
    const before = await versions();
    await hub.db('workloads').update({ missed_reports: 1 });
    expect(await versions()).to.deep.equal(before);
  });

  it('finds the same whether a search matches many workloads or few', async () => {
    await hub.db.raw(`
      insert into workloads (id, cluster, namespace, kind, name, has_requests)
      select 'west/shop/Deployment/many-' || nth, 'west', 'shop', 'Deployment', 'many-' || nth, true
      from generate_series(1000, 8999) nth`);
    const search = async (q) => {
      const { total, items } = await ok(hub.api.listWorkloads({ query: { q, sort: 'name', order: 'desc', limit: 2 } }));
      return [total, ...items.map(({ name }) => name)];
    };
    expect(await search('many-')).to.deep.equal([8000, 'many-8999', 'many-8998']);
    expect(await search('many-123')).to.deep.equal([10, 'many-1239', 'many-1238']);
  });
});
