// Runs `make check`, and the tests in a mocha process for each module. Many wait for servers, so a few run at once.
// Arguments name the only processes to run, and --except those to leave out.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import { groupBy } from '../../platform/domain/collections.ts';
import { cleanUp, keepScratchInMemory } from './cleanup.ts';
import { embeddedTemplate } from './hub.ts';
import { migratedTemplate, sharedPostgres } from './postgres.ts';
import { whereIs } from './programs.ts';
import './skip-sync.js';

const COMPILED = 'build/test';
const MOCHA = ['node_modules/.bin/mocha', '--config=test/support/mocharc.compiled.json'];
/** The slowest start first, so that the processes end together. */
const SLOW = [
  'check',
  'console',
  'rightsizing/applying',
  'leases',
  'apps/faults',
  'tenants/agent',
  'apps/project',
  'cost',
  'rightsizing/metrics',
  'apps/deploy',
  'apps/contract',
];
/** These are too large for one process, so each of their folders has its own. */
const SPLIT = ['apps', 'rightsizing'];
/** How reporter.js closes. */
const CLOSING = /^(?:Failures in brief:\n([^]*?))?(\d+) passed, (\d+) failed(?:, (\d+) skipped)?\n/m;

/** The files of one process share its servers. */
function processOf(file) {
  const [module, folder] = file.split('/');
  if (file.endsWith('.unit.test.js')) return 'unit';
  if (folder === 'console') return 'console';
  // A control plane and its agents would go on polling through the rest of the module.
  return SPLIT.includes(module) || folder === 'agent' ? `${module}/${folder}` : module;
}

const { values, positionals: only } = parseArgs({
  options: { except: { type: 'string', multiple: true } },
  allowPositionals: true,
});
const files = readdirSync(COMPILED, { recursive: true }).filter((file) => file.endsWith('.test.js'));
const rankOf = ([name]) => (SLOW.includes(name) ? SLOW.indexOf(name) : SLOW.length);
const jobs = [
  ['check', 'make', '--no-print-directory', 'check'],
  ...[...groupBy(files.sort(), processOf)].map(([name, own]) => [
    name,
    ...MOCHA,
    ...own.map((file) => `${COMPILED}/${file}`),
  ]),
]
  .filter(([name]) => (only.length === 0 || only.includes(name)) && !values.except?.includes(name))
  .sort((a, b) => rankOf(a) - rankOf(b));
if (jobs.length < only.length) throw new Error(`Choose among: check, ${[...new Set(files.map(processOf))].join(', ')}`);
const totals = { passed: 0, failed: 0, skipped: 0 };
const failures = [];
const times = [];

async function runJob([name, command, ...args]) {
  const began = Date.now();
  const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text));
  const [code] = await once(child, 'close');

  const [, inBrief, ...counts] = CLOSING.exec(output) ?? [];
  const [passed = 0, failed = 0, skipped = 0] = counts.map((count) => Number(count ?? 0));
  totals.passed += passed;
  // The checks have no summary, and neither has a process that dies.
  totals.failed += Math.max(failed, Number(code !== 0));
  totals.skipped += skipped;
  const lastLines = output.split('\n').slice(-20).join('\n');
  if (code !== 0) failures.push(`Failed in ${name}:\n${inBrief ?? lastLines}\n`);
  const seconds = Math.round((Date.now() - began) / 1000);
  times.push(`${name} ${seconds}`);
  process.stdout.write(`${name} (${seconds} s)\n${output.replace(CLOSING, '').trimEnd()}\n\n`);
}

async function sharePostgres() {
  process.env.TEST_DATABASE_URL = await sharedPostgres();
  process.env.TEST_DATABASE_TEMPLATE = await migratedTemplate();
}

async function shareEmbedded() {
  process.env.EMBEDDED_TEMPLATE = await embeddedTemplate();
}

try {
  keepScratchInMemory();
  await Promise.all([shareEmbedded(), whereIs('postgres') && sharePostgres()]);
  await pLimit(Math.min(availableParallelism() + 2, 8)).map(jobs, runJob);
} finally {
  await cleanUp();
}
// Often only the end of a log is kept.
process.stdout.write(`Seconds: ${times.join(', ')}\n\n${failures.join('')}`);
const { passed, failed, skipped } = totals;
process.stdout.write(`${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ''}\n`);
process.exitCode = failed > 0 ? 1 : 0;
