import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ok } from '../../support/api.ts';
import { once, scratchFolder } from '../../support/cleanup.ts';
import { BUILT } from '../../support/cli.ts';
import { newDataDir, startTestHub } from '../../support/hub.ts';
import { eventually, freePort, start } from '../../support/programs.ts';
import { addressOf, withGrpc } from '../support/grpc.ts';
import { writeConfig } from '../support/jmp.ts';
import { newLab } from '../support/labs.ts';

/** One hub for the folder. `restart` stops it, runs `meanwhile`, and starts it on the same ports. */
export const sharedHub = once(async () => {
  const storage = { dataDir: await newDataDir() };
  const loopback = async () => ({ host: '127.0.0.1', port: await freePort() });
  const config = { listen: await loopback(), ...withGrpc({ listen: await loopback(), drain: 0 }) };
  const hub = await startTestHub(storage, config);
  hub.restart = async (meanwhile) => {
    await hub.stop();
    try {
      await meanwhile();
    } finally {
      Object.assign(hub, await startTestHub(storage, config));
    }
  };
  return hub;
});

/** A namespace with the exporter `bench` and the clients `ci`, whose ClientConfig is `file`, and `rival`. */
export async function benchLab() {
  const hub = await sharedHub();
  const lab = newLab(hub);
  const [bench, ci, rival] = [await lab.addExporter('bench'), await lab.addClient('ci'), await lab.addClient('rival')];
  const identity = { namespace: lab.namespace, name: 'ci', token: ci.token, ...addressOf(hub) };
  const leases = async (state = 'active') =>
    (await ok(hub.api.listLeases({ path: lab.path, query: { state, client: 'ci' } }))).items;
  return { ...lab, hub, bench, ci, rival, identity, file: writeConfig('ClientConfig', identity), leases };
}

export function startAllot(command) {
  const env = { PATH: process.env.PATH, XDG_CONFIG_HOME: scratchFolder() };
  return start(process.execPath, [BUILT, ...command.split(' ')], { env });
}

export function says(running, text) {
  const output = () => running.stdout + running.stderr;
  return eventually(() => output().includes(text), output);
}

export function fileWith(content, name = 'file.yaml') {
  const file = join(scratchFolder(), name);
  writeFileSync(file, content);
  return file;
}

/** The same YAML as editors and shells save it. */
export function spellingsOf(text) {
  const windows = `\ufeff${text.replaceAll('\n', '\r\n')}`;
  return {
    'CRLF after a BOM': windows,
    'CR alone': text.replaceAll('\n', '\r'),
    'UTF-16': Buffer.from(windows, 'utf16le'),
    'big-endian UTF-16': Buffer.from(windows, 'utf16le').swap16(),
    'markers and comments': `# saved by hand\n---\n${text}\n---\n`,
    'no last line break': text.trimEnd(),
  };
}
