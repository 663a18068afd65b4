import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from 'chai';
import { stringify } from 'yaml';
import { ok } from '../../support/api.ts';
import { once, scratchFolder } from '../../support/cleanup.ts';
import { eventually, findProgram, ROOT, run, start } from '../../support/programs.ts';

export { withGrpc } from './grpc.ts';

const MOCK_POWER = { power: { type: 'jumpstarter_driver_power.driver.MockPower' } };
/** Without it, `jmp run` gives up after some seconds without a hub. */
const PATIENT = { failureDetection: { rapidFailureWindow: 0 } };
const home = once(scratchFolder);

/** Nothing of the user's: no config folder, no proxy. */
export function jmpEnvironment(env = {}) {
  const PATH = [join(ROOT, '.tools/bin'), process.env.PATH].join(delimiter);
  return { PATH, HOME: home(), COLUMNS: '300', NO_COLOR: '1', PYTHONUNBUFFERED: '1', ...env };
}

export function runJmp(args, { env, ...options } = {}) {
  return run(findProgram('jmp'), args, { env: jmpEnvironment(env), ...options });
}

function withDescendants(root) {
  const parentOf = (pid) => {
    try {
      return Number(/\) \S (\d+)/.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'))[1]);
    } catch {
      return undefined;
    }
  };
  const parents = readdirSync('/proc')
    .map(Number)
    .filter(Boolean)
    .map((pid) => [pid, parentOf(pid)]);
  const family = [root];
  for (const member of family) family.push(...parents.filter(([, parent]) => parent === member).map(([pid]) => pid));
  return family;
}

/** `kill` also ends what it has started. The worker of `jmp run` has a process group of its own, and would live on. */
export function startJmp(args, { env, ...options } = {}) {
  const running = start(findProgram('jmp'), args, { env: jmpEnvironment(env), ...options });
  const kill = () => {
    if (running.hasExited()) return undefined;
    // Stopped first, so that it starts no other worker meanwhile.
    process.kill(running.pid, 'SIGSTOP');
    for (const pid of withDescendants(running.pid)) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch {
        // It has ended by itself.
      }
    }
    return eventually(running.hasExited);
  };
  const { stop } = running;
  // The clean-up at the end calls `stop` with SIGKILL, which would leave the others running.
  running.stop = (signal) => (signal === 'SIGKILL' ? kill() : stop(signal));
  return Object.assign(running, { kill, output: () => running.stdout + running.stderr });
}

/** Creates a Client or an Exporter, and returns its `token`, the `endpoint` and the `ca`. */
export async function enrol(hub, kind, { namespace = 'lab', name, labels }) {
  await ok(hub.api[`create${kind}`]({ path: { namespace }, body: { metadata: { name, labels } } }));
  return { namespace, name, ...(await ok(hub.api[`issue${kind}Credential`]({ path: { namespace, name } }))) };
}

export function writeConfig(kind, { namespace, name, token, endpoint, ca }, keys = {}) {
  const file = join(scratchFolder(), `${name}.yaml`);
  const head = { apiVersion: 'jumpstarter.dev/v1alpha1', kind, metadata: { namespace, name }, endpoint, token };
  writeFileSync(file, stringify({ ...head, tls: { ca: Buffer.from(ca).toString('base64') }, ...keys }));
  return file;
}

/** `jmp('get', 'leases')` runs as this client and must succeed; `try` may fail, and `start` does not wait. */
export async function newClient(hub, fields, keys = {}) {
  const identity = await enrol(hub, 'Client', fields);
  const file = writeConfig('ClientConfig', identity, { drivers: { allow: [], unsafe: true }, ...keys });
  const withConfig = (args) => {
    const end = args.includes('--') ? args.indexOf('--') : args.length;
    return args.toSpliced(end, 0, '--client-config', file);
  };
  return {
    ...identity,
    file,
    try: (...args) => runJmp(withConfig(args)),
    start: (...args) => startJmp(withConfig(args)),
    async jmp(...args) {
      const { code, stdout, stderr } = await runJmp(withConfig(args));
      expect(code, stdout + stderr).to.equal(0);
      return stdout;
    },
  };
}

/** Runs a real exporter with the mock power driver, and waits until it is Available. `keys` go into its config. */
export async function startExporter(hub, fields, keys = {}) {
  const identity = await enrol(hub, 'Exporter', fields);
  const file = writeConfig('ExporterConfig', identity, { export: MOCK_POWER, ...PATIENT, ...keys });
  const exporter = Object.assign(startJmp(['run', '--exporter-config', file]), identity, { file });
  await exporterIs(hub, exporter, 'Available');
  return exporter;
}

export function exporterIs(hub, { namespace, name, output }, state) {
  let status;
  return eventually(
    async () => {
      ({ status } = await ok(hub.api.getExporter({ path: { namespace, name } })));
      const isOnline = status.conditions?.some(
        (condition) => condition.type === 'Online' && condition.status === 'True',
      );
      return status.exporterStatus === state && (isOnline || state === 'Offline');
    },
    () => `${name} is not ${state}: ${JSON.stringify(status)}\n${output?.()}`,
  );
}
