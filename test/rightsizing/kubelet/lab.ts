import { once } from '../../support/cleanup.ts';
import { startLab } from '../applying/lab.ts';
import { seriesOf } from '../applying/manifests.ts';
import { startRealNode } from './node.ts';
import { WORKLOADS } from './workloads.ts';

/** A control plane, Prometheus and hub with one real node. The sandbox has room for one kubelet, so suites share it. */
export const labWithKubelet = once(async () => {
  const history = Object.entries(WORKLOADS).flatMap(([namespace, workload]) => seriesOf(namespace, workload));
  const lab = await startLab(history, { node: false });
  return Object.assign(lab, { node: await startRealNode(lab.cluster) });
});
