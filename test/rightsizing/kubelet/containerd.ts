import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../support/cleanup.ts';
import { eventually, mustRun, ROOT, start } from '../../support/programs.ts';
import { buildImageArchive, PAUSE_IMAGE } from './image.ts';

const RUNTIME = join(ROOT, '.tools/runtime');
export const SOCKET = '/run/containerd/containerd.sock';

const NETWORK = {
  cniVersion: '0.4.0',
  name: 'pods',
  plugins: [{ type: 'ptp', ipam: { type: 'host-local', subnet: '10.98.0.0/24' } }],
};

/** The native snapshotter copies files, so it works on kernels that allow no overlay in a user namespace. */
function configFor(networkFolder) {
  return `version = 2
root = "/var/lib/containerd"
[plugins."io.containerd.internal.v1.opt"]
path = "/var/lib/containerd/opt"
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "${PAUSE_IMAGE}"
restrict_oom_score_adj = true
disable_apparmor = true
disable_hugetlb_controller = true
[plugins."io.containerd.grpc.v1.cri".containerd]
snapshotter = "native"
[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = ${JSON.stringify(join(RUNTIME, 'usr/lib/cni'))}
conf_dir = "${networkFolder}"
`;
}

/** With the images loaded. */
export async function startContainerd() {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'pods.conflist'), JSON.stringify(NETWORK));
  writeFileSync(join(folder, 'config.toml'), configFor(folder));
  const containerd = start('containerd', ['--config', join(folder, 'config.toml')]);
  await eventually(
    () => existsSync(SOCKET),
    () => containerd.stderr.slice(-4000),
  );
  const busybox = ['bin', 'usr/bin'].map((bin) => join(RUNTIME, bin, 'busybox')).find(existsSync);
  const archive = await buildImageArchive(busybox);
  await mustRun('ctr', ['--namespace', 'k8s.io', 'images', 'import', '--snapshotter', 'native', archive]);
  return containerd;
}
