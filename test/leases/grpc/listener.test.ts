import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, writeFileSync } from 'node:fs';
import http2 from 'node:http2';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { mock } from 'node:test';
import { deflateSync, gzipSync } from 'node:zlib';
import { BinaryWriter } from '@bufbuild/protobuf/wire';
import { status } from '@grpc/grpc-js';
import { expect } from 'chai';
import { keepAlive } from '../../../modules/leases/adapters/tunnels/relay.ts';
import { ARRIVE_WITHIN, FLOW_WINDOW } from '../../../modules/leases/domain/tunnels.ts';
import { generatedCertificate, suppliedCertificate } from '../../../modules/leases/hub/grpc/certificates.ts';
import { grpcFlags } from '../../../modules/leases/hub/grpc/flags.ts';
import { advertisedHost, TlsListener } from '../../../modules/leases/hub/grpc/listener.ts';
import { Transport } from '../../../modules/leases/hub/grpc/transport.ts';
import { ensureAuthority } from '../../../modules/leases/hub/tunnels/authority.ts';
import { Tunnel } from '../../../modules/leases/hub/tunnels/tunnel.ts';
import { createAuthority } from '../../../platform/adapters/certificates/issue.ts';
import { DAY } from '../../../platform/domain/time.ts';
import { Secrets } from '../../../platform/hub/secrets.ts';
import { makeCertificate } from '../../support/certificates.ts';
import { scratchFolder } from '../../support/cleanup.ts';
import { eventually } from '../../support/programs.ts';
import { addressOf, expectStatus, grpcAt } from '../support/grpc.ts';
import { sharedHub } from './lab.ts';

const now = Math.floor(Date.now() / 1000);
const failureOf = (promise) =>
  promise.then(
    () => 'no failure',
    (error) => error.message,
  );

describe('the gRPC port', () => {
  let hub;
  before(async () => (hub = await sharedHub()));

  it('answers health checks without a token', async () => {
    const grpc = grpcAt(addressOf(hub));
    expect(await grpc.check()).to.deep.equal({ status: 1 });
    expect(await grpc.watch({ service: 'jumpstarter.v1.RouterService' }).next()).to.deep.equal({ status: 1 });
    await expectStatus(grpc.check({ service: 'other' }), 'NOT_FOUND');
    await expectStatus(grpc.check(Buffer.from([0x0a, 0x7f])), 'INVALID_ARGUMENT', 'no valid request for Check');
  });

  describe('to a peer that frames its own calls', () => {
    const CHECK = '/grpc.health.v1.Health/Check';
    const frame = (message, isCompressed = false, length = message.length) => {
      const prefix = Buffer.from([Number(isCompressed), 0, 0, 0, 0]);
      prefix.writeUInt32BE(length, 1);
      return Buffer.concat([prefix, message]);
    };
    /** A Check of this many bytes, in a field that the hub does not know. */
    const padded = (size) =>
      Buffer.from(
        new BinaryWriter()
          .tag(9, 2)
          .bytes(Buffer.alloc(size - 4))
          .finish(),
      );
    const other = Buffer.from('\n\x05other');

    async function call(chunks, headers = {}) {
      const session = http2.connect(`https://${hub.modules.leases.grpc.endpoint}`, { ca: hub.modules.leases.grpc.ca });
      const stream = session.request({
        ':method': 'POST',
        ':path': CHECK,
        'content-type': 'application/grpc',
        ...headers,
      });
      const reply = {};
      stream.on('response', (head) => (reply.head = head)).on('trailers', (tail) => (reply.tail = tail));
      const ended = once(stream.resume(), 'end');
      for (const chunk of chunks) await new Promise((resolve) => stream.write(chunk, resolve));
      stream.end();
      await ended;
      session.destroy();
      return { ...reply, status: status[(reply.tail ?? reply.head)['grpc-status']] };
    }

    const gzip = { 'grpc-encoding': 'gzip' };
    for (const [what, expected, chunks, headers] of [
      ['a request that comes byte by byte', 'NOT_FOUND', [...frame(other)].map((byte) => Buffer.from([byte]))],
      ['a gzipped request', 'NOT_FOUND', [frame(gzipSync(other), true)], gzip],
      ['a deflated request', 'NOT_FOUND', [frame(deflateSync(other), true)], { 'grpc-encoding': 'deflate' }],
      ['a request of 1 MiB', 'OK', [frame(padded(2 ** 20))]],
      ['a longer one, before it has come', 'RESOURCE_EXHAUSTED', [frame(other, false, 2 ** 20 + 1)]],
      ['one that inflates to more', 'RESOURCE_EXHAUSTED', [frame(gzipSync(padded(2 ** 20 + 1)), true)], gzip],
      ['one that does not inflate', 'INVALID_ARGUMENT', [frame(other, true)], gzip],
      ['one that is cut short', 'INVALID_ARGUMENT', [frame(other).subarray(0, -1)]],
      ['no request', 'INVALID_ARGUMENT', []],
      ['an unknown compression', 'UNIMPLEMENTED', [frame(other, true)], { 'grpc-encoding': 'snappy' }],
      ['an unknown method', 'UNIMPLEMENTED', [frame(other)], { ':path': '/no.Such/Method' }],
      ['a call with the longest deadline', 'OK', [frame(padded(2 ** 15))], { 'grpc-timeout': '99999999H' }],
    ]) {
      it(`answers ${what} with ${expected}`, async () => {
        const reply = await call(chunks, headers);
        expect(reply.status).to.equal(expected);
        expect(reply.tail === undefined, 'a refusal is one block of headers').to.equal(expected !== 'OK');
      });
    }

    it('ends a stream at its deadline', async () => {
      const watch = { ':path': '/grpc.health.v1.Health/Watch', 'grpc-timeout': '50m' };
      expect((await call([frame(Buffer.alloc(0))], watch)).status).to.equal('DEADLINE_EXCEEDED');
    });

    it('refuses what is not gRPC', async () => {
      expect((await call([], { 'content-type': 'text/plain' })).head[':status']).to.equal(415);
    });
  });

  it('opens a window wide enough for uploads over a long distance', async () => {
    const session = http2.connect(`https://${hub.modules.leases.grpc.endpoint}`, { ca: hub.modules.leases.grpc.ca });
    await eventually(() => session.state.remoteWindowSize === FLOW_WINDOW);
    expect(session.remoteSettings.initialWindowSize).to.equal(FLOW_WINDOW);
    session.destroy();
  });

  it('stores its authority sealed, and keeps it through a start with another secrets key', async () => {
    const authority = await ensureAuthority(hub.modules.leases);
    expect(authority.cert).to.equal(hub.modules.leases.grpc.ca);
    expect(JSON.stringify(await hub.db('grpc_authorities'))).to.not.include('PRIVATE KEY');

    const key = Buffer.alloc(32, 1);
    const other = await ensureAuthority({ ...hub.modules.leases, pageKey: key, secrets: new Secrets(key) });
    expect(other.cert).to.not.equal(authority.cert);
    expect(hub.logs.findLast(({ level }) => level === 50).msg).to.include('another --secrets-key-file');
    expect(await ensureAuthority(hub.modules.leases)).to.deep.equal(authority);
  });
});

describe('a peer that stays silent', () => {
  afterEach(() => mock.timers.reset());

  it('loses its connection within half a minute', async () => {
    const silent = createServer((socket) => socket.on('error', () => undefined).resume()).listen(0, '127.0.0.1');
    await once(silent, 'listening');
    const session = http2.connect(`http://127.0.0.1:${silent.address().port}`);
    await once(session, 'connect');
    mock.timers.enable({ apis: ['setInterval'] });
    keepAlive(session);
    mock.timers.tick(10_000);
    expect(session.destroyed).to.equal(false);
    mock.timers.tick(20_000);
    mock.timers.reset();
    expect(session.destroyed).to.equal(true);
    silent.close();
  });

  it('is asked to leave after five minutes without a call, but not during one', async () => {
    const transport = new Transport();
    const arrived = new Promise((resolve) => transport.serve('/a.B/C', resolve));
    const server = createServer((socket) => transport.accept(socket)).listen(0, '127.0.0.1');
    await once(server, 'listening');
    mock.timers.enable({ apis: ['setTimeout'] });
    const session = http2.connect(`http://127.0.0.1:${server.address().port}`);
    session.request({ ':path': '/a.B/C', 'content-type': 'application/grpc' }).resume();
    const wire = await arrived;
    const served = wire.stream.session;
    mock.timers.tick(600_000);
    expect(served.closed).to.equal(false);
    wire.finish({ code: 'OK', details: '' });
    await once(wire.stream, 'close');
    mock.timers.tick(299_000);
    expect(served.closed).to.equal(false);
    mock.timers.tick(1000);
    mock.timers.reset();
    expect(served.closed).to.equal(true);
    session.destroy();
    server.close();
  });

  it('leaves a tunnel to close by itself, which gives the exporter longer than the client', async () => {
    mock.timers.enable({ apis: ['setTimeout'] });
    const [abandoned, waiting] = [new Tunnel(), new Tunnel()];
    const joined = waiting.join('client', { stream: new PassThrough(), signal: new AbortController().signal });
    mock.timers.tick(ARRIVE_WITHIN.client * 1000);
    expect([abandoned.closed.aborted, waiting.closed.aborted]).to.deep.equal([true, false]);
    mock.timers.tick(ARRIVE_WITHIN.exporter * 1000);
    mock.timers.reset();
    expect(await failureOf(joined)).to.equal('The exporter did not open its side of the tunnel in time.');
  });
});

describe('the address for gRPC', () => {
  const api = { host: '127.0.0.1', port: 8080 };

  it('moves to a free port only when no flag names one', async () => {
    expect(grpcFlags.read({ listen: api }).grpc).to.deep.include({ listen: { ...api, port: 8082 }, mayMove: true });
    expect(grpcFlags.read({ listen: { ...api, port: 0 } }).grpc.listen.port).to.equal(0);
    for (const flag of ['grpcListen', 'grpcAdvertise', 'grpcPeerAddress']) {
      expect(grpcFlags.read({ listen: api, [flag]: api }).grpc.mayMove).to.equal(false);
    }

    const taken = createServer().listen(0, '127.0.0.1');
    await once(taken, 'listening');
    const listen = { host: '127.0.0.1', port: taken.address().port };
    const listener = new TlsListener();
    expect(await failureOf(listener.listen({ listen }))).to.include('Choose another address with --grpc-listen');
    expect(await listener.listen({ listen, mayMove: true })).to.not.equal(listen.port);
    listener.stopAccepting();
    taken.close();
  });

  it('is advertised under a name that others can dial', () => {
    const [listen, url] = [{ host: '0.0.0.0', port: 8082 }, new URL('https://allot.example.com')];
    expect(advertisedHost({ listen }, url)).to.equal('allot.example.com');
    expect(advertisedHost({ listen: api }, url)).to.equal('127.0.0.1');
    expect(advertisedHost({ listen, advertise: { host: 'lab.example.com' } }, url)).to.equal('lab.example.com');
  });
});

describe('the certificate for gRPC', () => {
  it('is renewed long before it ends, under the same authority', async () => {
    const authority = await createAuthority({ from: now, until: now + 1000 * DAY });
    const source = generatedCertificate(authority, ['lab.example.com']);
    const first = await source(now);
    expect(await source(now + DAY)).to.deep.equal(first);

    const renewed = new X509Certificate((await source(now + 31 * DAY)).cert);
    expect(Date.parse(new X509Certificate(first.cert).validTo) / 1000).to.equal(now + 90 * DAY);
    expect(Date.parse(renewed.validTo) / 1000).to.equal(now + 121 * DAY);
    expect(renewed.verify(new X509Certificate(authority.cert).publicKey)).to.equal(true);
    expect(renewed.checkHost('lab.example.com')).to.equal('lab.example.com');
  });

  it('follows supplied files, and never hands out a key as the authority', async () => {
    const [old, renewed] = [await makeCertificate('old'), await makeCertificate('renewed')];
    const source = suppliedCertificate(old, '127.0.0.1');
    expect((await source(now)).ca).to.equal(old.cert);
    for (const file of ['certFile', 'keyFile']) copyFileSync(renewed[file], old[file]);
    expect((await source(now)).cert).to.equal(renewed.cert);

    const caFile = join(scratchFolder(), 'both.pem');
    writeFileSync(caFile, (old.key + old.cert).replaceAll('\n', '\r\n'));
    expect((await suppliedCertificate({ ...renewed, caFile }, '127.0.0.1')(now)).ca).to.equal(old.cert);
  });

  it('is refused at start when jmp would refuse it', async () => {
    const [files, other] = [await makeCertificate('one'), await makeCertificate('other')];
    const refusal = (changes, host = '127.0.0.1', time = now) =>
      failureOf(suppliedCertificate({ ...files, ...changes }, host)(time));
    expect(await refusal({}, 'lab.example.com')).to.match(/not valid for lab.example.com.*IP Address:127.0.0.1/);
    expect(await refusal({}, undefined, now + 2 * DAY)).to.include('expired at');
    expect(await refusal({ keyFile: other.keyFile })).to.include('must be a matching');
    expect(await refusal({ certFile: join(scratchFolder(), 'absent') })).to.include('Cannot read --grpc-tls-cert');
    expect(await refusal({ caFile: files.keyFile })).to.include('holds no PEM certificate');
    expect(() => grpcFlags.read({ listen: {}, grpcTlsCert: 'tls.crt' }).grpc).to.throw('needs both');
  });
});
