// Builds the hub and the console into dist/. npm runs it as `prepare`: before packing, and to install from a git URL.
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, rmSync } from 'node:fs';
import process from 'node:process';

const COMPILER = 'node_modules/typescript-7/bin/tsc';
const BUNDLER = 'node_modules/vite/bin/vite.js';

// `npm pack` in a fresh clone and a global install from git both get here without the development dependencies.
if (!existsSync(COMPILER)) {
  const isInherited = ([name]) => !/^npm_config_(global|prefix|location|omit|dry_run|json)$/i.test(name);
  const env = Object.fromEntries(Object.entries(process.env).filter(isInherited));
  execFileSync('npm', ['ci', '--ignore-scripts', '--include=dev'], { env, stdio: ['ignore', 2, 2] });
}

rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, [COMPILER, '--project', 'tsconfig.build.json'], { stdio: ['ignore', 2, 2] });
chmodSync('dist/apps/cli/main.js', 0o755);
await import('./bundle.js');
execFileSync(process.execPath, [BUNDLER, 'build', 'web', '--logLevel', 'warn'], {
  stdio: ['ignore', 2, 2],
  env: { ...process.env, NODE_ENV: 'production' },
});
