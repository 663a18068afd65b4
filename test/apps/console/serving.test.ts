import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { join } from 'node:path';
import { expect } from 'chai';
import * as modules from '../../../web/pages/modules.ts';
import { settled, useConsole } from '../../support/console.ts';
import { ROOT } from '../../support/programs.ts';

const ASSETS = join(ROOT, 'dist/web/assets');

describe('serving the console', () => {
  const ui = useConsole();
  const get = (path, headers = {}) => fetch(ui.hub.url + path, { headers, redirect: 'manual' });

  it('answers at every route with a page that may load only from the hub', async () => {
    for (const { path } of Object.values(modules).flatMap(({ routes }) => routes)) {
      const { status, headers } = await get(path.replace(/:\w+/g, 'name.with.dots'));
      expect([status, headers.get('Content-Type')], path).to.deep.equal([200, 'text/html; charset=utf-8']);
      expect(headers.get('Cache-Control')).to.equal('no-store');
      expect(headers.get('Content-Security-Policy'))
        .to.include("default-src 'none'")
        .and.not.match(/unsafe|\*|data:|http/);
    }
  });

  it('leaves a missing API path or file a problem, also for a browser', async () => {
    const typeOf = async (path, accept) => {
      const { status, headers } = await get(path, { accept });
      return [status, headers.get('Content-Type')];
    };
    const problem = [404, 'application/problem+json'];
    for (const path of ['/v1/nothing', '/assets/gone.js', '/assets/..%2Findex.html']) {
      expect(await typeOf(path, 'text/html'), path).to.deep.equal(problem);
    }
    // Kubernetes' clients expect a Status.
    expect(await typeOf('/apis/nothing', 'text/html')).to.deep.equal([404, 'application/json']);
    expect(await typeOf('/nothing', 'application/json, */*')).to.deep.equal(problem);
    expect(await typeOf('/nothing', 'text/html')).to.deep.equal([404, 'text/html; charset=utf-8']);
  });

  it('sends files compressed to those who take that, to be cached for good', async () => {
    const file = readdirSync(ASSETS).find((name) => name.endsWith('.css'));
    for (const [accepted, used] of [
      ['gzip', 'gzip'],
      ['identity', null],
    ]) {
      const response = await get(`/assets/${file}`, { 'accept-encoding': accepted });
      expect(response.headers.get('Content-Encoding')).to.equal(used);
      expect(response.headers.get('Cache-Control')).to.include('immutable');
      expect(await response.text()).to.equal(readFileSync(join(ASSETS, file), 'utf8'));
    }
  });

  it('asks for a sign-in at once, unless the browser may be holding the cookie back', async () => {
    const typed = await get('/admin/teams?x=1', { 'sec-fetch-site': 'none' });
    expect(typed.headers.get('Location')).to.equal('../login?next=%2Fadmin%2Fteams%3Fx%3D1');
    expect((await get('/admin/teams', { 'sec-fetch-site': 'cross-site' })).status).to.equal(200);
  });

  it('needs under 250 KB of script for the first page', async () => {
    const page = await ui.open('/');
    await settled(page);
    const sizes = await page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .flatMap((entry) => (entry.name.endsWith('.js') ? entry.encodedBodySize : [])),
    );
    expect(sizes.reduce((a, b) => a + b)).to.be.within(50_000, 250_000);
  });

  it('works behind a proxy that adds a path prefix', async () => {
    const proxy = createServer((request, response) => {
      const { url, method, headers } = request;
      if (!url.startsWith('/allot/')) return response.writeHead(404).end();
      const sent = forward(ui.hub.url + url.slice('/allot'.length), { method, headers, agent: false }, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
      );
      return request.pipe(sent.on('error', () => response.destroy()));
    }).listen(0, '127.0.0.1');
    await once(proxy, 'listening');
    try {
      const root = `http://127.0.0.1:${proxy.address().port}/allot`;
      const page = await ui.open(`${root}/admin/no/such/page`);
      await page.getByRole('link', { name: 'Go to the overview' }).click();
      await page.getByRole('group', { name: 'Estimated savings' }).waitFor();
      expect(page.url()).to.match(/\/allot\/?$/);
      await page.close();
    } finally {
      proxy.close().closeAllConnections();
    }
  });
});
