import { once } from 'node:events';
import http from 'node:http';
import { connect } from 'node:net';
import { gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { ADMIN_TOKEN, expectProblem, ok } from '../../support/api.ts';
import { serveOn } from '../../support/cli.ts';
import { Mi } from '../../support/exporters.ts';
import { ENGINES } from '../../support/hub.ts';
import { needs } from '../../support/programs.ts';

const HEAP_MB = 128;
const AT_ONCE = 16;
const path = { cluster: 'east' };

describe(`a hub with ${HEAP_MB} MB of heap`, () => {
  needs('postgres');
  let hub;
  const many = (call, ...problem) =>
    Promise.all(Array.from({ length: AT_ONCE }, () => expectProblem(call(), ...problem)));

  before(async () => {
    const env = { NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` };
    hub = await serveOn(await ENGINES.PostgreSQL(), [], { env });
    await ok(hub.api.createCluster({ body: { name: 'east', environment: 'prod', reason: 'test' } }));
  });
  afterEach(() => ok(hub.api.getSummary()));
  after(() => hub?.stop());

  it('refuses a body that is announced as too large before any of it is sent', async () => {
    const socket = connect(Number(new URL(hub.url).port), '127.0.0.1');
    const headers = `Host: hub\r\nAuthorization: Bearer ${ADMIN_TOKEN}\r\nContent-Length: ${1024 * Mi}`;
    socket.write(`POST /v1/admin/teams HTTP/1.1\r\n${headers}\r\n\r\n`);
    expect(String(await once(socket, 'data'))).to.match(/^HTTP\/1.1 413 /);
    socket.destroy();
  });

  it('refuses bodies that inflate beyond the limit', async () => {
    const request = { headers: { 'content-encoding': 'gzip' }, body: gzipSync(Buffer.alloc(256 * Mi, ' ')) };
    await many(() => hub.api.createTeam(request), 413, 'body_too_large');
  });

  for (const [encoding, encode] of Object.entries({ identity: Buffer.from, gzip: gzipSync })) {
    it(`refuses a body of unknown length (${encoding}) while it is still being sent`, async () => {
      const headers = { authorization: `Bearer ${ADMIN_TOKEN}`, 'content-encoding': encoding };
      const upload = http.request(`${hub.url}/v1/admin/teams`, { method: 'POST', headers });
      upload.write(encode(' '.repeat(300 * 1024)));
      const [{ statusCode }] = await once(upload, 'response');
      expect(statusCode).to.equal(413);
      upload.destroy();
    });
  }

  it('gives each operation the limit that the contract declares, to the byte', async () => {
    const padded = (fields, bytes) => JSON.stringify(fields).padEnd(bytes);
    const team = { id: 'padded', reason: 'test' };
    const { detail } = await expectProblem(
      hub.api.createTeam({ body: padded(team, 256 * 1024 + 1) }),
      413,
      'body_too_large',
    );
    expect(detail).to.include('256 KiB');
    await ok(hub.api.createTeam({ body: padded(team, 256 * 1024) }));
    await expectProblem(hub.api.reportEvents({ path, body: padded({ items: [] }, 8 * Mi + 1) }), 413, 'body_too_large');
    await ok(hub.api.reportWorkloadStatus({ path, body: padded({ items: [] }, 8 * Mi) }));
  });

  it('refuses 8 MB of empty objects without parsing them, also where 8 MB are allowed', async () => {
    const listOf = (item, length) => `[${Array(length).fill(item).join()}]`;
    for (const items of [listOf('{}', 2.6e6), listOf(listOf('{}', 2600), 1000)]) {
      const body = `{"items":${items}}`;
      // Parsed, one would not fit into the heap.
      await expectProblem(hub.api.createTeam({ body }), 413, 'body_too_large');
      await expectProblem(hub.api.reportEvents({ path, body }), 413, 'body_too_large');
    }
  });

  it("takes an agent's densest report: as many pod groups as there may be, without requests", async () => {
    const containers = ['a', 'b', 'c'].map((name) => ({ name, requests: {}, limits: {} }));
    const podGroups = Array(50_000).fill({ nodePool: 'p', count: 1, containers });
    const capacity = { observedAt: new Date().toISOString(), nodePools: [], nodes: [], podGroups };
    await ok(hub.api.reportWorkloadStatus({ path, body: { items: [], capacity } }));
  });

  it('refuses megabytes of nesting', async () => {
    const body = `{"id":${'['.repeat(4e6)}${']'.repeat(4e6)}}`;
    const [{ detail }] = await many(() => hub.api.reportEvents({ path, body }), 400, 'invalid_json');
    expect(detail).to.include('at most 32 levels');
  });

  it('takes brackets in a text for text', async () => {
    await ok(hub.api.createTeam({ body: { id: 'shop', reason: `\\"${'[{'.repeat(50)}` } }));
  });

  it('refuses batches of a hundred times the limit', async () => {
    const body = JSON.stringify({ items: Array(100_000).fill({ id: 'a' }) });
    await many(() => hub.api.reportEvents({ path, body }), 413, 'batch_too_large');
  });

  it('takes little from a stranger, and only a few tries', async () => {
    const stranger = hub.as(null);
    const login = (password) => stranger.login({ body: { username: 'admin', password } });
    await many(() => login('x'.repeat(70_000)), 413, 'body_too_large');
    const replies = await Promise.all(Array.from({ length: 200 }, () => login('a wrong password')));
    const limited = replies.filter(({ status, headers }) => status === 429 && headers.has('retry-after'));
    expect(limited.length).to.be.at.least(180);
    expect(replies.filter(({ status }) => status === 401)).to.have.length(200 - limited.length);
  });
});
