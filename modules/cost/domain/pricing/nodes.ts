import { exportedLabel, isSpot, NODE_LABELS } from '../../../../platform/domain/kubernetes/node-labels.ts';
import type { NodeKind, NodePrice, QuotedNode } from '../../../rightsizing/domain/pricing/nodes.ts';

/** Reads the labels of `kube_node_labels`. GKE and AKS mark only spot nodes, so any other is on demand. */
export function kindOf(labels: Readonly<Record<string, string | undefined>>): NodeKind {
  const labelOf = (key: string): string | undefined => exportedLabel(labels, key);
  const first = (keys: string[]): string | undefined => keys.map(labelOf).find(Boolean);
  const zone = first(NODE_LABELS.zone);
  return {
    instanceType: first(NODE_LABELS['instance type']),
    capacityType: isSpot(labelOf) ? 'spot' : 'on-demand',
    region: first(NODE_LABELS.region) ?? regionOfZone(zone ?? ''),
    zone,
  };
}

/** `eu-west-1a` on AWS, `europe-west1-b` on Google Cloud, `westeurope-2` on Azure. */
export function regionOfZone(zone: string): string | undefined {
  return (/^([a-z-]+-\d+)[a-z]$/.exec(zone) ?? /^([a-z-]+\d+)-[a-z]$/.exec(zone) ?? /^([a-z]+\d?)-\d$/.exec(zone))?.[1];
}

/** Strict about the region, which comes from a label and becomes part of a host name. */
export function isOnAws({ instanceType = '', region = '' }: NodeKind): boolean {
  return /^[a-z]{2,4}(?:-[a-z]{3,12}){1,2}-\d{1,2}$/.test(region) && /^[a-z][\w-]*\.[\w-]+$/.test(instanceType);
}

/** The running nodes whose price is known in full. Series that do not say where it comes from count as static. */
export function runningPrices(nodes: readonly QuotedNode[]): NodePrice[] {
  return nodes.flatMap((quoted) => {
    const { node, instanceType, capacityType, region, zone, gpus, provider = 'static', source = 'static' } = quoted;
    const { isRunning, hourlyUSD, cpuCoreHourUSD, memoryGiBHourUSD } = quoted;
    if (!isRunning || hourlyUSD === undefined || cpuCoreHourUSD === undefined || memoryGiBHourUSD === undefined) {
      return [];
    }
    const kind = { instanceType, capacityType, region, zone };
    return { node, ...kind, provider, source, hourlyUSD, cpuCoreHourUSD, memoryGiBHourUSD, gpus };
  });
}
