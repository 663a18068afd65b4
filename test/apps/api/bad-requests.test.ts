import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect } from 'chai';
import fc from 'fast-check';
import { operations } from '../../../generated/operations.ts';
import { ADMIN_TOKEN, asNewUser, expectProblem, ok } from '../../support/api.ts';
import { describeOperation, expectSchema, resolve } from '../../support/contract.ts';
import { onEachEngine, useHub } from '../../support/hub.ts';

const cluster = { name: 'east', environment: 'prod', reason: 'test' };

const AWKWARD = [
  '',
  ' ',
  '0',
  '-1',
  '1e999',
  '1e-999',
  'NaN',
  '9'.repeat(30),
  '\0',
  '%',
  "'",
  '?',
  '😀',
  '__proto__',
  '0000-01-01T00:00:00Z',
  '9999-12-31T23:59:59-23:59',
  '1970-01-01T00:00:00Z',
  '2016-12-31T23:59:60Z',
  '8784h',
  '0s',
  '10s',
  'urn:uuid:0194b1c2-0000-7000-8000-00000000000a',
];
const KNOWN = ['sample-eu', 'sample-eu/shop/Deployment/cart', '999', 'Cooldown', 'shop', 'admin', 'local', '1h'];
/** For each operation and engine. The engines get different inputs, and `make fuzz` tries more. */
const RUNS = Number(process.env.RUNS ?? 8);
const WELL_FORMED = { uuid: '0194b1c2-0000-7000-8000-00000000000A' };

/** Mostly what a schema allows, so that the handlers are reached, and often something that it does not. */
function nearly(node) {
  const schema = resolve(node);
  const awkward = fc.constantFrom(...AWKWARD);
  if (schema.properties) {
    const fields = Object.entries(schema.properties).map(([name, field]) => [name, nearly(field)]);
    return fc.record(Object.fromEntries(fields), { requiredKeys: schema.required ?? [] });
  }
  if (schema.items) return fc.array(nearly(schema.items), { maxLength: 2 });
  const valid =
    schema.enum ??
    { boolean: [true, false], integer: [1, 7], number: [-1.5, 1e308] }[schema.type] ??
    KNOWN.filter((one) => new RegExp(schema.pattern ?? '').test(one));
  if (schema.format in WELL_FORMED)
    return fc.oneof({ arbitrary: fc.constant(WELL_FORMED[schema.format]), weight: 4 }, awkward);
  if (schema.format || valid.length === 0) return awkward;
  return fc.oneof({ arbitrary: fc.constantFrom(...valid), weight: 4 }, awkward);
}

onEachEngine('bad requests', (newStorage, engine) => {
  const hub = useHub(newStorage, { sample: true });
  const raw = async (path, init) => {
    const response = await fetch(hub.url + path, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` }, ...init });
    expect(response.headers.get('content-type')).to.equal('application/problem+json');
    const body = await response.json();
    expectSchema('Problem', body);
    return { status: response.status, headers: response.headers, body };
  };

  for (const [what, body, status, code] of [
    ['broken JSON', '{"name": "a-secret', 400, 'invalid_json'],
    ['an array', '[]', 400, 'invalid_json'],
    ['null', 'null', 400, 'invalid_json'],
    ['deep nesting', `{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}`, 400, 'invalid_json'],
    ['more than 256 KiB', { ...cluster, padding: 'x'.repeat(256 * 1024) }, 413, 'body_too_large'],
    ['a blank reason', { ...cluster, reason: ' ' }, 400, 'invalid_reason'],
    ['a name in capitals', { ...cluster, name: 'A-SECRET' }, 400, 'invalid_name'],
    ['a number for text', { ...cluster, owner: 1 }, 400, 'invalid_owner'],
    ['an unknown choice', { ...cluster, policySource: 'svn' }, 400, 'invalid_policy_source'],
    ['a NUL', { ...cluster, description: 'a\0b' }, 400, 'invalid_description'],
    [
      'half a surrogate pair',
      { ...cluster, metrics: { datasourceId: 'local', clusterLabel: 'a', clusterLabelValue: '\ud800' } },
      400,
      'invalid_metrics',
    ],
  ]) {
    it(`refuses a body with ${what}, without repeating it`, async () => {
      const { detail } = await expectProblem(hub.api.createCluster({ body }), status, code);
      expect(detail).to.not.match(/a-secret/i);
    });
  }

  it('measures a compressed body after inflating it', async () => {
    const send = (body) => hub.api.createCluster({ body, headers: { 'content-encoding': 'gzip' } });
    await expectProblem(send(gzipSync(`{"a":"${'x'.repeat(9 * 2 ** 20)}"}`)), 413, 'body_too_large');
    await expectProblem(send(Buffer.from('not gzip')), 400, 'invalid_json');
    await expectProblem(
      hub.api.createCluster({ body: cluster, headers: { 'content-encoding': 'zstd' } }),
      415,
      'unsupported_encoding',
    );
  });

  it('names the parameter and its rule', async () => {
    const detail = async (query, code) => (await expectProblem(hub.api.listWorkloads({ query }), 400, code)).detail;
    expect(await detail({ limit: 501 }, 'invalid_limit')).to.equal('limit must be <= 500.');
    expect(await detail({ kind: 'a pod' }, 'invalid_kind')).to.include('for example "Deployment"');
    expect(await detail({ cluster: 'A' }, 'invalid_cluster')).to.include('for example "prod-eu"');
    expect(await detail({ sort: ['name', 'savings'] }, 'invalid_sort')).to.equal('sort must be string.');
    expect(await detail({ namespaces: 'shop' }, 'unknown_parameter')).to.include('takes: cluster, namespace,');
  });

  it('matches a path with or without a last slash, for HEAD too, and no near miss', async () => {
    const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
    expect((await fetch(`${hub.url}/v1/workloads/facets/`, { headers })).status).to.equal(200);
    expect((await fetch(`${hub.url}/v1/workloads/facets`, { headers, method: 'HEAD' })).status).to.equal(200);
    for (const path of ['/v1/workloads//history', '/v1/summary//', '/v1/Summary']) {
      await expectProblem(raw(path), 404, 'not_found');
    }
  });

  it('answers with a problem outside the contract too', async () => {
    await expectProblem(raw('/v1/workloads/sample-eu/shop/Deployment/cart'), 404, 'not_found');
    await expectProblem(raw('/v1/workloads/%E0%A4%A'), 400, 'invalid_path');
    await expectProblem(raw(`/v1/workloads?q=${'x'.repeat(20_000)}`), 431, 'headers_too_large');
    const refused = raw('/v1/admin/tokens', { method: 'PUT' });
    await expectProblem(refused, 405, 'method_not_allowed');
    expect((await refused).headers.get('allow')).to.equal('GET, POST');

    const socket = connect(new URL(hub.url).port, '127.0.0.1');
    await once(socket, 'connect');
    socket.write('NONSENSE\r\n\r\n');
    expect(await text(socket)).to.match(/^HTTP\/1.1 400 [^]*"code":"invalid_request"/);
  });

  describe('whatever is sent', () => {
    let session;
    before(async () => {
      await ok(hub.api.createTeam({ body: { id: 'shop', namespaces: ['shop'], reason: 'test' } }));
      session = await asNewUser(hub);
    });
    after(() => ok(hub.api.getSummary()));

    for (const [id, { access, passthrough }] of Object.entries(operations)) {
      it(`${id} never fails with a server error`, async () => {
        const failures = [];
        const api = access.allow.includes('session') ? session : hub.api;
        const { parameters, requestBody } = describeOperation(id);
        const part = (place) => {
          // A watch would not end.
          const own = parameters.filter((parameter) => parameter.in === place && parameter.name !== 'watch');
          const fields = own.map(({ name, schema }) => [
            name,
            place === 'path' ? nearly(schema).filter(Boolean) : nearly(schema),
          ]);
          return fc.record(Object.fromEntries(fields), {
            requiredKeys: own.filter(({ required }) => required).map(({ name }) => name),
          });
        };
        const body = requestBody
          ? nearly(Object.values(resolve(requestBody).content)[0].schema)
          : fc.constant(undefined);
        const request = fc.record({
          path: part('path'),
          query: part('query'),
          body,
          headers: fc.constant({ 'if-match': id.startsWith('delete') ? '7' : '1' }),
        });
        const seed = Number(process.env.SEED ?? 20261225) + engine.length;
        for (const one of fc.sample(request, { seed, numRuns: id === 'recompute' ? 3 : RUNS })) {
          const { status, body: reply } = await api[id](one);
          // The sample has no store for the proxy to pass a query on to.
          if (passthrough && status === 502) continue;
          if (status >= 500) failures.push(`${JSON.stringify(one)}: ${status} ${reply.detail ?? reply.message}`);
        }
        expect(failures).to.deep.equal([]);
      });
    }
  });
});
