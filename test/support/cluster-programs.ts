import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeCertificate } from './certificates.ts';
import { scratchFolder } from './cleanup.ts';
import { findProgram, freePort, GO_TUNING, start } from './programs.ts';

/** A kubeconfig with one context, in a file of its own. */
export function writeKubeconfig({ cluster, user, namespace }) {
  const file = join(scratchFolder(), 'kubeconfig');
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'test', cluster }],
    users: [{ name: 'test', user }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test', namespace } }],
    'current-context': 'test',
  };
  writeFileSync(file, JSON.stringify(config), { mode: 0o600 });
  return file;
}

export function startWithFlags(program, flags) {
  const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
  return start(findProgram(program), args, { env: { ...process.env, ...GO_TUNING } });
}

/** Keys, ports and a way to start each program of one control plane, all on loopback. */
export async function prepareControlPlane(apiServerFlags) {
  const folder = scratchFolder();
  const write = (name, content) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const certificate = await makeCertificate('control-plane');
  const token = randomUUID();
  const tokenFile = write('tokens.csv', `${token},admin,admin,system:masters\n`);
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'prime256v1' });
  const signingKey = write('signing.key', privateKey.export({ type: 'sec1', format: 'pem' }));

  const [port, clientPort, peerPort] = await Promise.all([freePort(), freePort(), freePort()]);
  const server = `https://127.0.0.1:${port}`;
  const [etcdUrl, peerUrl] = [`http://127.0.0.1:${clientPort}`, `http://127.0.0.1:${peerPort}`];
  const endpoint = { server, 'certificate-authority': certificate.certFile };
  const kubeconfig = writeKubeconfig({ cluster: endpoint, user: { token } });
  const asAdmin = { kubeconfig, 'secure-port': 0, 'leader-elect': false, 'kube-api-qps': 500, 'kube-api-burst': 1000 };

  return {
    endpoint,
    certificate,
    token,
    kubeconfig,
    startEtcd: () =>
      startWithFlags('etcd', {
        'data-dir': join(folder, 'etcd'),
        'listen-client-urls': etcdUrl,
        'advertise-client-urls': etcdUrl,
        'listen-peer-urls': peerUrl,
        'initial-advertise-peer-urls': peerUrl,
        'initial-cluster': `default=${peerUrl}`,
        'unsafe-no-fsync': true,
        'heartbeat-interval': 20,
        'election-timeout': 200,
      }),
    startApiServer: () =>
      startWithFlags('kube-apiserver', {
        'etcd-servers': etcdUrl,
        'bind-address': '127.0.0.1',
        'advertise-address': '127.0.0.1',
        'endpoint-reconciler-type': 'none',
        'secure-port': port,
        'tls-cert-file': certificate.certFile,
        'tls-private-key-file': certificate.keyFile,
        'token-auth-file': tokenFile,
        'authorization-mode': 'RBAC',
        'service-account-issuer': server,
        'service-account-key-file': signingKey,
        'service-account-signing-key-file': signingKey,
        'service-cluster-ip-range': '10.96.0.0/16',
        'enable-priority-and-fairness': false,
        ...apiServerFlags,
      }),
    startControllerManager: () =>
      startWithFlags('kube-controller-manager', {
        ...asAdmin,
        'service-account-private-key-file': signingKey,
        'root-ca-file': certificate.certFile,
        'flex-volume-plugin-dir': join(folder, 'flex'),
        // Without it, nodes need no heartbeat and are never tainted for missing one on a busy machine.
        controllers: '*,-node-lifecycle-controller',
      }),
    startScheduler: () => startWithFlags('kube-scheduler', asAdmin),
  };
}
