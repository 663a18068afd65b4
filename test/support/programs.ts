import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { atTheEnd, once as onlyOnce } from './cleanup.ts';

export { freePort } from './ports.ts';

export const ROOT = dirname(createRequire(import.meta.url).resolve('allot/package.json')) + sep;

const DEBIAN_POSTGRES = '/usr/lib/postgresql';
/** `make tools` fetches these, with the help of a Debian package. */
const FETCHED_WITH = {
  moto_server: 'python3-venv',
  schemathesis: 'python3-venv',
  'client-python': 'python3-venv',
  'openapi-generator-cli': 'maven',
};
const PACKAGES = {
  initdb: 'postgresql',
  postgres: 'postgresql',
  script: 'bsdutils',
  ip: 'iproute2',
  unshare: 'util-linux',
  go: 'golang-go',
  promtool: 'prometheus',
  ...FETCHED_WITH,
};
export const CONTROL_PLANE = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler', 'kubectl'];

/** With their small heaps, Go's default has these programs collect garbage all the time. */
export const GO_TUNING = { GOGC: '400' };

export function findProgram(name) {
  const postgres = existsSync(DEBIAN_POSTGRES)
    ? readdirSync(DEBIAN_POSTGRES).map((major) => join(DEBIAN_POSTGRES, major, 'bin'))
    : [];
  const folders = [join(ROOT, '.tools/bin'), ...postgres, ...process.env.PATH.split(delimiter)];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

const hasDocker = onlyOnce(() => spawnSync('docker', ['info'], { stdio: 'ignore', timeout: 20_000 }).status === 0);

/** Where tests get a program from, in order of preference. Most are only ever local. */
export function whereIs(name) {
  if (name === 'postgres' && process.env.TEST_DATABASE_URL) return 'environment';
  if (['postgres', 'schemathesis'].includes(name) && hasDocker()) return 'docker';
  return findProgram(name) && 'local';
}

function howToInstall(programs) {
  const debian = programs
    .filter((name) => ![...CONTROL_PLANE, 'helm'].includes(name))
    .map((name) => PACKAGES[name] ?? name);
  const hints = [];
  if (debian.length > 0) hints.push(`Run: apt-get install ${debian.join(' ')}`);
  if (debian.length < programs.length) hints.push('Install micromamba, then run: make tools');
  else if (programs.some((name) => name in FETCHED_WITH)) hints.push('Then run: make tools');
  return hints.join('. ');
}

/** Inside a `describe` that cannot run without these programs: skips it, except in CI, where that is a failure. */
export function needs(...programs) {
  before(function () {
    const missing = programs.filter((name) => !whereIs(name));
    if (missing.length === 0) return;
    const message = `"${this.test.parent.fullTitle()}" needs more programs. ${howToInstall(missing)}`;
    if (process.env.CI === 'true') throw new Error(message);
    console.warn(`Skipped: ${message}`);
    this.skip();
  });
}

export function start(command, args, { input, ...options } = {}) {
  const child = spawn(command, args, { stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'], ...options });
  // A program that ends without reading its input tells why through its exit code.
  if (input !== undefined) child.stdin.on('error', () => undefined).end(input);
  const running = {
    pid: child.pid,
    stdout: '',
    stderr: '',
    exited: once(child, 'close').then(([code]) => code),
    hasExited: () => child.exitCode !== null || child.signalCode !== null,
    stop: (signal = 'SIGTERM') => {
      child.kill(signal);
      return running.exited;
    },
  };
  child.stdout.setEncoding('utf8').on('data', (text) => (running.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (running.stderr += text));
  atTheEnd(() => running.stop(options.killSignal ?? 'SIGKILL'));
  return running;
}

export async function run(command, args, options = {}) {
  const running = start(command, args, options);
  const code = await running.exited;
  return { code, stdout: running.stdout, stderr: running.stderr };
}

export async function mustRun(command, args, options = {}) {
  const result = await run(command, args, options);
  if (result.code !== 0) throw new Error(`${command} ${args.join(' ')} failed:\n${result.stdout}\n${result.stderr}`);
  return result;
}

/** Polls until `probe` returns something, and returns that. */
export async function eventually(probe, explain = () => probe.toString()) {
  let failure;
  const began = performance.now();
  // The longer it has taken, the less often it asks, so that waiting does not slow down what it waits for.
  for (let waited = 0; waited < 90_000; waited = performance.now() - began) {
    try {
      const result = await probe();
      if (result) return result;
    } catch (error) {
      failure = error;
    }
    await sleep(Math.min(50 + waited / 10, 400));
  }
  throw new Error(`Gave up waiting: ${explain()}`, { cause: failure });
}
