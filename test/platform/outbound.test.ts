import { gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { DestinationRefused, Destinations } from '../../platform/adapters/outbound/destinations.ts';
import { get } from '../../platform/adapters/outbound/http.ts';
import { startProxy } from '../support/proxy.ts';

// The refusals are checked on the decision alone, so that no test could open a socket to these addresses.
describe('outbound destinations', () => {
  const check = (allowed, url) => () => new Destinations(allowed).check(new URL(url));

  for (const host of ['169.254.1.1', '0xa9fe0101', '[fe80::1]', '[::ffff:169.254.1.1]', '[fd00:ec2::254]']) {
    it(`refuse the link-local ${host}, even when it is listed`, () => {
      expect(check([], `http://${host}/`)).to.throw(DestinationRefused, 'link-local');
      expect(check(['0.0.0.0/0', '::/0'], `http://${host}/`)).to.throw(DestinationRefused, 'link-local');
    });
  }

  it('refuse a name that resolves to a link-local address', async () => {
    const outcome = (addresses) =>
      new Promise((resolve) => {
        const resolver = (_name, _options, done) =>
          done(
            null,
            addresses.map((address) => ({ address, family: 4 })),
          );
        new Destinations([], resolver).lookup('store.test', { all: true }, resolve);
      });
    expect(await outcome(['127.0.0.1', '169.254.1.1'])).to.be.instanceOf(DestinationRefused);
    expect(await outcome(['127.0.0.1'])).to.equal(null);
  });

  it('follow the allow-list', () => {
    const allowed = ['Store.test', '*.metrics.test', '127.0.0.0/24', '[::1]'];
    for (const host of ['store.test:9090', 'a.b.metrics.test', '127.0.0.9', '[::1]'])
      expect(check(allowed, `http://${host}`)).to.not.throw();
    for (const host of ['store.test.other.test', 'evilmetrics.test', '127.0.1.1', 'store.test@other.test']) {
      expect(check(allowed, `http://${host}`)).to.throw(DestinationRefused, '--outbound-allow');
    }
  });
});

describe('an outbound request', () => {
  const failure = (allowed, url) =>
    get(new Destinations(allowed), { url: new URL(url), timeout: 30, maxBytes: 1000 }).catch((error) => error);

  it('is not sent to a host outside the list', async () => {
    const server = await startProxy('');
    expect(await failure(['127.0.0.2'], server.url)).to.include({ kind: 'refused' });
    expect(server.requests).to.deep.equal([]);
  });

  it('stops reading at the size limit, counted after decompression', async () => {
    const server = await startProxy('', {
      intercept: ({ answer }) => answer(200, gzipSync('x'.repeat(100_000)), { 'content-encoding': 'gzip' }),
    });
    expect(await failure(['127.0.0.1'], server.url)).to.include({ kind: 'too-large' });
  });

  it("sends a URL's user and password, and each header once", async () => {
    const server = await startProxy('', { intercept: ({ answer }) => answer(200, '') });
    const url = new URL(server.url.replace('//', '//me:p%40ss@'));
    await get(new Destinations(), { url, headers: { 'Accept-Encoding': 'gzip' }, timeout: 30, maxBytes: 1000 });
    expect(server.requests[0].headers).to.include({
      authorization: `Basic ${btoa('me:p@ss')}`,
      'accept-encoding': 'gzip',
    });
  });

  it('takes a reply without a body, whatever encoding it names', async () => {
    const server = await startProxy('', { intercept: ({ answer }) => answer(304, '', { 'content-encoding': 'gzip' }) });
    const reply = await get(new Destinations(['127.0.0.1']), { url: new URL(server.url), timeout: 30, maxBytes: 1000 });
    expect(reply).to.include({ status: 304, body: '' });
  });
});
