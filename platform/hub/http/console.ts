// Serves the built console: its one page at each of its addresses, and its files.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, extname, join } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { parse as parseCookies } from 'cookie';
import { Router, type Request } from 'express';
import { SESSION_COOKIE } from '../../domain/caller.ts';
import { Problem } from '../../domain/problem.ts';

const FOLDER = join(dirname(createRequire(import.meta.url).resolve('allot/package.json')), 'dist/web');

const PAGES =
  /^\/(|login|account|opportunities|workloads|savings|nodes|activity|clusters|admin|leases|tenants|ledger)(\/|$)/;
const NEVER_PAGES = /^\/(v1|apis?|assets|crds|docs|openapi\.\w+)(\/|$)/;

const PAGE_HEADERS = {
  'Content-Security-Policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
    "font-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
};

export function createConsole(): Router {
  const router = Router();
  // A file's name holds the hash of its content, so neither this cache nor a browser's goes stale.
  const assets = new Map<string, { plain: Buffer; gzipped: Buffer }>();

  router.get(/^\/assets\/\w[\w.-]{0,200}$/, async (request, response) => {
    let asset = assets.get(request.path);
    if (!asset) {
      const plain = await readBuilt(request.path);
      if (!plain) throw new Problem(404, 'not_found', 'This release of the console has no such file. Reload the page.');
      assets.set(request.path, (asset = { plain, gzipped: await promisify(gzip)(plain) }));
    }
    const takesGzip = request.acceptsEncodings('gzip') !== false;
    if (takesGzip) response.set('Content-Encoding', 'gzip');
    response
      .set({ 'Cache-Control': 'public, max-age=31536000, immutable', Vary: 'Accept-Encoding' })
      .type(extname(request.path))
      .send(takesGzip ? asset.gzipped : asset.plain);
  });

  router.get(/^\//, async (request, response, next) => {
    const { path, originalUrl } = request;
    const isPage = PAGES.test(path);
    // A person who mistypes an address gets the console's own way of saying so, and a program gets a problem.
    if (!isPage && (NEVER_PAGES.test(path) || !request.get('Accept')?.includes('text/html'))) {
      next();
      return;
    }
    // Relative, so that it also works behind a proxy that adds a path prefix.
    const root = '../'.repeat(path.split('/').length - 2) || './';
    if (!path.startsWith('/login') && isSurelySignedOut(request)) {
      response.redirect(`${root}login${originalUrl === '/' ? '' : `?next=${encodeURIComponent(originalUrl)}`}`);
      return;
    }
    const page = await readBuilt('index.html');
    if (!page) throw new Problem(404, 'not_found', 'The console is not built. Run make build.');
    response
      .status(isPage ? 200 : 404)
      .set(PAGE_HEADERS)
      .type('html')
      .send(page.toString().replaceAll('"./assets/', `"${root}assets/`));
  });
  return router;
}

/** A browser holds the cookie back when it follows a link from another site. Then the console has to ask. */
function isSurelySignedOut(request: Request): boolean {
  const hasCredential = SESSION_COOKIE in parseCookies(request.get('Cookie') ?? '') || request.get('Authorization');
  return !hasCredential && ['none', 'same-origin'].includes(request.get('Sec-Fetch-Site') ?? '');
}

async function readBuilt(file: string): Promise<Buffer | undefined> {
  try {
    return await readFile(join(FOLDER, file));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}
