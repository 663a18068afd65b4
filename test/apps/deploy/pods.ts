// No image can be pulled in a test. So a Deployment's command line is run as a process, with the variables, files and
// ServiceAccount that the kubelet would give it. Its paths move into a folder, and its addresses to loopback.
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { scratchFolder } from '../../support/cleanup.ts';
import { commandFor } from '../../support/cli.ts';
import { eventually, findProgram, freePort, start } from '../../support/programs.ts';

export const NAMESPACE = 'allot';

export async function getObject(cluster, kind, name) {
  return JSON.parse(await cluster.kubectl(['get', kind, name, '-n', NAMESPACE, '-o', 'json']));
}

export async function secretValue(cluster, { name, key }) {
  return Buffer.from((await getObject(cluster, 'secret', name)).data[key], 'base64').toString();
}

async function projectedFiles(cluster, { secret, configMap }) {
  if (configMap) return Object.entries((await getObject(cluster, 'configmap', configMap.name)).data);
  const { name, items } = secret;
  return Promise.all(items.map(async ({ key, path }) => [path, await secretValue(cluster, { name, key })]));
}

/** Resolves once its probes pass. `services` gives the loopback address of each Service that it calls. */
export async function runDeployment(cluster, name, services = {}) {
  const { containers, volumes, serviceAccountName, automountServiceAccountToken } = (
    await getObject(cluster, 'deployment', name)
  ).spec.template.spec;
  const [container] = containers;
  const root = scratchFolder();
  const moves = Object.entries(services);
  for (const { name, mountPath } of container.volumeMounts.filter(({ mountPath }) => mountPath !== '/tmp')) {
    mkdirSync(join(root, mountPath), { recursive: true });
    moves.push([`=${mountPath}`, `=${root}${mountPath}`]);
    for (const source of volumes.find((volume) => volume.name === name).projected?.sources ?? []) {
      for (const [path, text] of await projectedFiles(cluster, source))
        writeFileSync(join(root, mountPath, path), text);
    }
  }
  const addresses = {};
  for (const { name, containerPort } of container.ports) {
    addresses[name] = `127.0.0.1:${await freePort()}`;
    moves.push([`0.0.0.0:${containerPort}`, addresses[name]]);
  }

  const env = { PATH: dirname(findProgram('helm')) + delimiter + process.env.PATH, HOME: root };
  for (const { name, value, valueFrom } of container.env ?? [])
    env[name] = value ?? (await secretValue(cluster, valueFrom.secretKeyRef));
  if (automountServiceAccountToken) env.KUBECONFIG = await cluster.kubeconfigFor(NAMESPACE, serviceAccountName);
  const args = container.args.map((arg) => moves.reduce((text, move) => text.replace(...move), arg));
  if (/0\.0\.0\.0|hub-url=.*\.svc/.test(args.join('\n'))) throw new Error(`Not on loopback: ${args.join(' ')}`);
  const pod = start(...commandFor([...args, '--outbound-allow=127.0.0.1']), { cwd: root, env });

  for (const { httpGet } of [container.startupProbe, container.livenessProbe, container.readinessProbe]) {
    const passes = async () => pod.hasExited() || (await fetch(`http://${addresses[httpGet.port]}${httpGet.path}`)).ok;
    await eventually(passes, () => pod.stderr);
    if (pod.hasExited()) throw new Error(`${name} ended: ${pod.stderr}`);
  }
  return Object.assign(pod, { addresses });
}
