// The contract, and a page to browse and try it. Everything that the page needs comes from the hub itself.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Router } from 'express';
import { listCrdFiles, readContract } from './contract-files.ts';

const SWAGGER_UI = join(dirname(createRequire(import.meta.url).resolve('allot/package.json')), 'dist/swagger-ui');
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
// Of a list of 150 rows or more, Swagger UI draws only those in view, and a browser's search misses the rest. So each tag
// gets a list of its own.
const START = `const listForEachTag = (List, { React }) => (props) => {
  const tags = props.specSelectors.taggedOperations();
  return tags.keySeq().toArray().map((tag) => {
    const specSelectors = { ...props.specSelectors, taggedOperations: () => tags.filter((_, name) => name === tag) };
    return React.createElement(List, { ...props, specSelectors, key: tag });
  });
};

SwaggerUIBundle({
  url: 'openapi.json',
  dom_id: '#reference',
  deepLinking: true,
  showExtensions: true,
  validatorUrl: null,
  plugins: [() => ({ wrapComponents: { operations: listForEachTag } })],
});
`;

function fromSwaggerUi(file: string): Promise<Buffer> {
  return readFile(join(SWAGGER_UI, file));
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
