// Ships only the used part of large packages, which are development dependencies for that reason.
import { copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { build } from 'vite';

const SWAGGER_UI = ['swagger-ui.css', 'swagger-ui-bundle.js', 'swagger-ui-bundle.js.LICENSE.txt', 'LICENSE', 'NOTICE'];

// A file named *.bundle.ts only re-exports from a package. In dist/ it holds that code, with the licences beside it.
for (const file of readdirSync('dist', { recursive: true }).filter((name) => name.endsWith('.bundle.js'))) {
  await build({
    configFile: false,
    logLevel: 'warn',
    ssr: { noExternal: true },
    build: {
      ssr: join('dist', file),
      outDir: join('dist', dirname(file)),
      emptyOutDir: false,
      target: 'node20',
      license: { fileName: basename(file).replace(/js$/, 'licenses.md') },
      rolldownOptions: { output: { codeSplitting: false }, treeshake: { moduleSideEffects: false } },
    },
  });
}

mkdirSync('dist/swagger-ui');
for (const file of SWAGGER_UI) copyFileSync(join('node_modules/swagger-ui-dist', file), join('dist/swagger-ui', file));
