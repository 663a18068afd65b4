// The contract, and a page to browse and try it. Everything that the page needs comes from the hub itself.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { Router } from 'express';
import { listCrdFiles, readContract } from './contract-files.ts';

const POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

// Relative addresses, so that the page also works behind a proxy that adds a path prefix.
const PAGE = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>Allot API</title>
    <link rel="icon" href="data:," />
    <link rel="stylesheet" href="docs/swagger-ui.css" />
  </head>
  <body>
    <main id="reference"></main>
    <script src="docs/swagger-ui-bundle.js"></script>
    <script src="docs/start.js"></script>
  </body>
</html>
`;
const START = `SwaggerUIBundle({ url: 'openapi.json', dom_id: '#reference', deepLinking: true, showExtensions: true, validatorUrl: null });\n`;

function fromSwaggerUi(file: string): Promise<Buffer> {
  return readFile(createRequire(import.meta.url).resolve(`swagger-ui-dist/${file}`));
}

const FILES: Record<string, { type: string; read: () => string | Promise<string | Buffer> }> = {
  '/openapi.json': { type: 'json', read: () => readContract('openapi.json') },
  '/openapi.yaml': { type: 'yaml', read: () => readContract('openapi.yaml') },
  // openapi.yaml refers to these.
  ...Object.fromEntries(listCrdFiles().map((file) => [`/${file}`, { type: 'yaml', read: () => readContract(file) }])),
  '/docs': { type: 'html', read: () => PAGE },
  '/docs/start.js': { type: 'js', read: () => START },
  '/docs/swagger-ui.css': { type: 'css', read: () => fromSwaggerUi('swagger-ui.css') },
  '/docs/swagger-ui-bundle.js': { type: 'js', read: () => fromSwaggerUi('swagger-ui-bundle.js') },
};

export function createReference(): Router {
  const router = Router({ strict: true });
  for (const [path, { type, read }] of Object.entries(FILES)) {
    router.get(path, async (_, response) => {
      response
        .set('Content-Security-Policy', POLICY)
        .type(type)
        .send(await read());
    });
  }
  router.get('/docs/', (_, response) => {
    response.redirect('../docs');
  });
  return router;
}
