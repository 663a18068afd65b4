import { Destinations } from '../../../platform/adapters/outbound/destinations.ts';
import { awsEndpointOf } from '../../../platform/cli/aws-options.ts';
import { unique } from '../../../platform/domain/collections.ts';
import { SourceError } from '../../../platform/domain/problem.ts';
import { countOf, listSome } from '../../../platform/domain/text.ts';
import type { InputFlags } from '../../rightsizing/cli/report/flags.ts';
import { hasRates, type QuotedNode } from '../../rightsizing/domain/pricing/nodes.ts';
import { gpuPricesOf, meanRates, NO_ADJUSTMENT, reprice } from '../../rightsizing/domain/pricing/rates.ts';
import { mapInventory, type UsageSource } from '../../rightsizing/domain/sizing/usage-source.ts';
import { NodeCatalog } from '../adapters/pricing/catalog.ts';
import { readNodes, type Place } from '../adapters/pricing/node-series.ts';

/** Prices the nodes as `--prices` says. Prices were asked for, so having none is an error and not the default rates. */
export async function withNodePrices(source: UsageSource, place: Place, flags: InputFlags): Promise<UsageSource> {
  const aws = flags.prices === 'aws';
  const catalog = new NodeCatalog({
    aws,
    priceFile: aws ? undefined : flags.prices,
    access: { destinations: new Destinations(flags.outboundAllow), endpoint: awsEndpointOf(flags.awsEndpointUrl) },
    effective: [],
    now: Date.now() / 1000,
    fetch: (_source, read) => read(),
  });
  const nodes = await catalog.quote(await readNodes(place));
  if (nodes.length === 0) {
    throw new SourceError(
      '--prices needs kube_node_labels and kube_node_status_allocatable, and the store has neither.',
    );
  }
  const unpriced = nodes.filter((node) => !hasRates(node));
  const warnings = unpriced.length > 0 ? [describeUnpriced(unpriced)] : [];
  const rates = meanRates(nodes);
  if (!rates) throw new SourceError(describeUnpriced(unpriced));

  return mapInventory(source, (inventory) => {
    const priced = reprice(inventory, { rates, gpuHourByNode: gpuPricesOf(nodes) }, NO_ADJUSTMENT);
    return Promise.resolve({ ...priced, warnings: [...priced.warnings, ...warnings] });
  });
}

function describeUnpriced(nodes: QuotedNode[]): string {
  const kinds = nodes.map(
    ({ instanceType = 'an unknown type', region = 'an unknown region' }) => `${instanceType} in ${region}`,
  );
  const hint = nodes.some(({ instanceType, region }) => !instanceType || !region)
    ? ' Have kube-state-metrics expose the labels of nodes, with --metric-labels-allowlist.'
    : '';
  return `No price for ${countOf(nodes.length, 'node')}: ${listSome(unique(kinds).sort())}.${hint}`;
}
