import { expect } from 'chai';
import { connectToHub } from '../../platform/adapters/hub/client.ts';
import { Destinations } from '../../platform/adapters/outbound/destinations.ts';
import { exchange } from '../../platform/adapters/outbound/http.ts';
import { proxyFor } from '../../platform/adapters/outbound/proxy.ts';
import { makeCertificate } from '../support/certificates.ts';
import { useEnvironment } from '../support/environment.ts';
import { startForwardProxy } from '../support/forward-proxy.ts';
import { startProxy } from '../support/proxy.ts';

describe('the choice of a proxy', () => {
  const BOTH = { HTTPS_PROXY: 'http://secure.test:3128', HTTP_PROXY: 'http://plain.test:3128' };
  const chosen = (url, env) => proxyFor(new URL(url), env)?.url.origin;

  it('follows the scheme, with variables in either case', () => {
    expect(chosen('https://a.test', BOTH)).to.equal(BOTH.HTTPS_PROXY);
    expect(chosen('http://a.test', BOTH)).to.equal(BOTH.HTTP_PROXY);
    expect(chosen('https://a.test', { HTTPS_PROXY: '', https_proxy: 'p.test:8080' })).to.equal('http://p.test:8080');
    expect(chosen('http://a.test', { HTTPS_PROXY: BOTH.HTTPS_PROXY })).to.equal(undefined);
    expect(chosen('https://a.test', { HTTP_PROXY: BOTH.HTTP_PROXY })).to.equal(undefined);
  });

  it("is none for loopback, the cluster's names and the pod's API server", () => {
    const env = { ...BOTH, KUBERNETES_SERVICE_HOST: '10.96.0.1' };
    const names = ['localhost', 'prometheus', 'allot-hub.allot.svc', 'a.b.svc.cluster.local', 'a.b.svc.cluster.local.'];
    for (const host of [...names, '127.0.0.9', '[::1]', '10.96.0.1'])
      expect(chosen(`https://${host}`, env), host).to.equal(undefined);
    for (const host of ['prometheus.monitoring', '10.96.0.2', '[fd00::1]', 'a.svc.example.test'])
      expect(chosen(`https://${host}`, env), host).to.equal(BOTH.HTTPS_PROXY);
  });

  for (const [entry, direct, proxied] of [
    ['Corp.test', ['corp.test', 'a.b.corp.test'], ['notcorp.test', 'corp.test.other.test']],
    ['.corp.test', ['corp.test', 'a.corp.test'], ['notcorp.test']],
    ['*.corp.test', ['a.corp.test'], ['notcorp.test']],
    ['corp.test:443', ['corp.test'], ['corp.test:8443']],
    ['10.0.0.0/8', ['10.1.2.3:6443'], ['11.0.0.1', '10.example.test']],
    ['fd00::/8', ['[fd00::1]'], ['[2001:db8::1]']],
    ['fd00::1', ['[fd00::1]:8443'], ['[fd00::2]']],
    ['[fd00::1]:8443', ['[fd00::1]:8443'], ['[fd00::1]']],
    ['10.0.0.0/99,10.0.0.0/,', [], ['10.0.0.1', 'a.test']],
    ['*', ['a.test', '10.0.0.1'], []],
  ]) {
    it(`follows NO_PROXY=${entry}`, () => {
      const env = { ...BOTH, no_proxy: `first.test, ${entry}` };
      for (const host of direct) expect(chosen(`https://${host}`, env), host).to.equal(undefined);
      for (const host of proxied) expect(chosen(`https://${host}`, env), host).to.equal(BOTH.HTTPS_PROXY);
    });
  }

  it('refuses what is no proxy, without repeating it', () => {
    for (const HTTPS_PROXY of ['ftp://me:hunter2@p.test', 'http://me:hunter2#@p.test', 'http://hunter2:1/x@p.test'])
      expect(() => chosen('https://a.test', { HTTPS_PROXY })).to.throw(/^HTTPS_PROXY must be(?!.*hunter2)/);
  });
});

// No name reaches the machine's DNS: the proxy and `resolving` answer for all of them.
describe('an outbound request behind a proxy', () => {
  const setEnvironment = useEnvironment();
  let certificate, proxy, plain, secure;
  before(async () => (certificate = await makeCertificate('store', 'DNS:store.test')));
  beforeEach(async () => {
    proxy = await startForwardProxy({ login: 'me:p@ss word' });
    const intercept = ({ answer }) => answer(200, 'hello');
    [plain, secure] = [await startProxy('', { intercept }), await startProxy('', { intercept, tls: certificate })];
    const url = `http://me:p%40ss%20word@${proxy.host}`;
    setEnvironment({ HTTP_PROXY: url, HTTPS_PROXY: url });
  });

  const resolving = (address) => (_name, _options, done) =>
    address ? done(null, [{ address, family: 4 }]) : done(new Error('ENOTFOUND'));
  const named = (server, name = 'store.test') => new URL(server.url.replace('127.0.0.1', name));
  const call = (url, options, destinations = new Destinations([], resolving())) =>
    exchange(destinations, { url, tls: { ca: certificate.cert }, timeout: 30, maxBytes: 1000, ...options }).catch(
      (error) => error,
    );

  it('is forwarded over plain HTTP, to a name that only the proxy knows', async () => {
    expect(await call(named(plain), { method: 'POST', body: 'x' })).to.include({ status: 200, body: 'hello' });
    expect(proxy.calls).to.eql([`POST ${named(plain)}`]);
  });

  it("is tunnelled over HTTPS, which keeps the proxy's password from the server", async () => {
    expect(await call(named(secure))).to.include({ status: 200, body: 'hello' });
    expect(proxy.calls).to.eql([`CONNECT ${named(secure).host}`]);
    expect(secure.requests[0].headers).to.not.have.property('proxy-authorization');
  });

  it("still checks the server's certificate and name", async () => {
    expect((await call(named(secure), { tls: {} })).message).to.match(/self.signed certificate/);
    expect((await call(named(secure, 'other.test'))).message).to.include("does not match certificate's altnames");
    expect(secure.requests).to.eql([]);
  });

  it('goes directly to loopback and to what NO_PROXY names', async () => {
    setEnvironment({ NO_PROXY: '.test' });
    expect(await call(named(plain), {}, new Destinations([], resolving('127.0.0.1')))).to.include({ status: 200 });
    expect(await connectToHub({ url: new URL(plain.url) }).GET('/healthz', { parseAs: 'text' })).to.include({
      data: 'hello',
    });
    expect(proxy.calls).to.eql([]);
  });

  it('needs its own host on the allow-list, and not the proxy', async () => {
    expect(await call(named(plain), {}, new Destinations(['127.0.0.1'], resolving()))).to.include({ kind: 'refused' });
    expect(proxy.calls).to.eql([]);
    expect(await call(named(plain), {}, new Destinations(['store.test'], resolving()))).to.include({ status: 200 });
  });

  it('is refused if the name leads to a link-local address here', async () => {
    for (const server of [plain, secure]) {
      const { message } = await call(named(server), {}, new Destinations([], resolving('169.254.1.1')));
      expect(message).to.equal('store.test leads to a link-local address');
    }
    expect(proxy.calls).to.eql([]);
  });

  it('does not depend on the local DNS to answer, but heeds a late answer', async () => {
    const pending = [];
    const destinations = new Destinations([], (...question) => pending.push(question));
    expect(await call(named(plain), {}, destinations)).to.include({ status: 200 });
    resolving('169.254.1.1')(...pending[0]);
    expect(await call(named(plain), {}, destinations)).to.include({ kind: 'refused' });
  });

  it('keeps its size limit, and follows no redirect', async () => {
    for (const server of [plain, secure]) {
      expect(await call(named(server), { maxBytes: 4 })).to.include({ kind: 'too-large' });
      server.intercept = ({ answer }) => answer(302, '', { location: '/elsewhere' });
      expect(await call(named(server))).to.include({ status: 302 });
      expect(server.requests).to.have.length(2);
    }
  });

  it('keeps its time limit while the proxy says nothing', async () => {
    proxy.isStalled = true;
    for (const server of [plain, secure])
      expect(await call(named(server), { timeout: 0.1 })).to.include({ kind: 'timeout' });
  });

  it('names the proxy when that refuses, and never its password', async () => {
    setEnvironment({ HTTP_PROXY: `me:hunter2@${proxy.host}`, HTTPS_PROXY: `me:hunter2@${proxy.host}` });
    for (const server of [plain, secure]) {
      const { message } = await call(named(server));
      expect(message).to.include('407').and.include(`through the proxy ${proxy.host} that HTTP`);
      expect(message).to.not.include('hunter2');
    }
  });
});
