import { expect } from 'chai';
import { bodyOf, connectToHub, HubError } from '../../../../platform/adapters/hub/client.ts';
import { makeCertificate } from '../../../support/certificates.ts';
import { freePort } from '../../../support/programs.ts';
import { startProxy } from '../../../support/proxy.ts';

const TOKEN = 'a-token-that-must-stay-secret';

describe('the hub client', () => {
  const clientOf = (url, options = {}) => connectToHub({ url: new URL(url), token: TOKEN, ...options });
  const answering = (...reply) => startProxy('', { intercept: ({ answer }) => answer(...reply) });
  const failureOf = async (url, options = {}) => {
    const error = await bodyOf(clientOf(url, options).GET('/v1/clusters')).catch((failure) => failure);
    expect(error).to.be.instanceOf(HubError);
    expect(error.message).to.not.include(TOKEN);
    return error;
  };

  it('sends the method, the token and the body below a path prefix', async () => {
    let received = '';
    const server = await startProxy('', {
      intercept: async ({ request, answer }) => {
        for await (const chunk of request) received += chunk;
        return answer(204, '');
      },
    });
    const request = { params: { path: { cluster: 'prod' } }, body: { reason: 'zurückgebaut' } };
    await bodyOf(clientOf(`${server.url}/allot/`).DELETE('/v1/admin/clusters/{cluster}', request));
    const [{ method, url, headers }] = server.requests;
    expect([method, url.pathname]).to.deep.equal(['DELETE', '/allot/v1/admin/clusters/prod']);
    expect(headers.authorization).to.equal(`Bearer ${TOKEN}`);
    expect(JSON.parse(received)).to.deep.equal(request.body);
  });

  it('passes on a 304 with its ETag', async () => {
    const server = await answering(304, '', { etag: '"7"' });
    const { response } = await clientOf(server.url).GET('/v1/clusters');
    expect([response.status, response.headers.get('etag')]).to.deep.equal([304, '"7"']);
  });

  it("reports a problem's code and detail, without a token that is echoed", async () => {
    const server = await answering(401, { code: 'unauthorized', detail: `${TOKEN} is unknown.` });
    const error = await failureOf(server.url);
    expect(error).to.include({ status: 401, code: 'unauthorized' });
    expect(error.message).to.include('*** is unknown. Check that the token');
  });

  for (const [status, headers, fix] of [
    [200, { 'content-type': 'text/html' }, 'Check that the URL'],
    [200, {}, 'Check that the URL'],
    [502, { 'content-type': 'text/html' }, 'check that it is running'],
    [302, { location: '/sign-in' }, 'Redirects are not followed'],
  ]) {
    it(`explains a proxy's page with ${status} and ${JSON.stringify(headers)}`, async () => {
      const server = await answering(status, `<html>${TOKEN}</html>`, headers);
      const error = await failureOf(server.url);
      expect(error).to.include({ status, code: undefined });
      expect(error.message).to.include(fix);
      expect(server.requests).to.have.length(1);
    });
  }

  it('has status 0 when the hub is down or silent, and hides a password in the URL', async () => {
    const down = await failureOf(`http://me:${TOKEN}@127.0.0.1:${await freePort()}`);
    const server = await startProxy('', { intercept: () => true });
    const silent = await failureOf(server.url, { timeout: 0.05 });
    expect([down.status, silent.status]).to.deep.equal([0, 0]);
    expect(silent.message).to.include('within 0.05s');
  });

  it('trusts a private authority only when given', async () => {
    const { cert, key } = await makeCertificate('hub');
    const server = await startProxy('', { tls: { cert, key }, intercept: ({ answer }) => answer(200, { items: [] }) });
    expect((await failureOf(server.url)).message).to.include('--hub-ca');
    expect(await bodyOf(clientOf(server.url, { ca: cert }).GET('/v1/clusters'))).to.deep.equal({ items: [] });
  });

  it('refuses a malformed token without quoting it', () => {
    const connect = () => clientOf('http://127.0.0.1', { token: `Bearer ${TOKEN}` });
    expect(connect).to.throw('one word').with.property('message').that.does.not.include(TOKEN);
  });
});
