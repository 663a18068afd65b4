import { once } from 'node:events';
import { connect } from 'node:net';
import { gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { ADMIN_TOKEN, expectProblem, ok } from '../support/api.ts';
import { serveOn } from '../support/cli.ts';
import { Mi } from '../support/exporters.ts';
import { ENGINES } from '../support/hub.ts';
import { needs } from '../support/programs.ts';

const HEAP_MB = 128;
const AT_ONCE = 16;
const path = { cluster: 'east' };

describe(`a hub with ${HEAP_MB} MB of heap`, () => {
  needs('initdb');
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

  it('refuses megabytes of nesting', async () => {
    const body = `{"id":${'['.repeat(4e6)}${']'.repeat(4e6)}}`;
    const [{ detail }] = await many(() => hub.api.createTeam({ body }), 400, 'invalid_json');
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
