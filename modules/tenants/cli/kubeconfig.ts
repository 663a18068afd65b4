import { bodyOf } from '../../../platform/adapters/hub/client.ts';
import { UsageError } from '../../../platform/cli/arguments.ts';
import { addressOf, withHub } from '../../../platform/cli/connection.ts';
import { remark } from '../../../platform/cli/output.ts';
import { kubeconfigPaths } from '../adapters/kubeconfig/files.ts';
import { mergeKubeconfig } from '../adapters/kubeconfig/merge.ts';
import { formatKubeconfig, readSelfContained, renamed } from '../adapters/kubeconfig/self-contained.ts';
import { findTenant, pathOf } from './find.ts';
import type { KubeconfigFlags } from './flags.ts';

export function kubeconfig(name: string, flags: KubeconfigFlags): Promise<void> {
  if (flags.context !== undefined && !/^\w[\w.@:/-]{0,252}$/.test(flags.context)) {
    throw new UsageError('--context takes letters, digits and . _ - @ : /, such as atlas.');
  }
  return withHub(flags, async (hub) => {
    const path = pathOf(await findTenant(hub, name, flags.cluster));
    const text = await bodyOf(
      hub.GET('/v1/clusters/{cluster}/tenants/{name}/kubeconfig', { params: { path }, parseAs: 'text' }),
    );
    const context = flags.context ?? `allot.${path.cluster}.${name}`;
    // The hub has checked it too, but a hub is not trusted with running programs on this machine.
    const config = renamed(readSelfContained(text), context);
    if (!flags.merge) {
      process.stdout.write(formatKubeconfig(config));
      return;
    }
    const source = { hub: addressOf(flags).url, cluster: path.cluster, tenant: name };
    const { files, isCurrent, readableByOthers } = await mergeKubeconfig(
      kubeconfigPaths(flags.kubeconfig),
      config,
      source,
    );
    remark(
      files.length > 0
        ? `Wrote the context ${context} to ${files.join(' and ')}.`
        : `The context ${context} is up to date.`,
    );
    for (const file of readableByOthers) remark(`Warning: other users can read ${file}. Consider "chmod 600".`);
    if (!isCurrent) remark(`Next: "kubectl config use-context ${context}".`);
  });
}
