import type { AwsAccess } from '../../../../platform/adapters/aws.ts';
import { getOrCreate, unique } from '../../../../platform/domain/collections.ts';
import type { Node, QuotedNode } from '../../../rightsizing/domain/pricing/nodes.ts';
import type { EffectiveRate } from '../../domain/pricing/cost-report.ts';
import { isOnAws } from '../../domain/pricing/nodes.ts';
import { PriceList, type Offer } from '../../domain/pricing/offers.ts';
import { locate, quote } from '../../domain/pricing/quote.ts';
import { readOnDemandPrices } from '../aws/on-demand-prices.ts';
import { readSpotPrices } from '../aws/spot-prices.ts';
import { readPriceFile } from './price-file.ts';

/** Stands between a catalog and its sources. The hub's caches and survives failures; that of a report does neither. */
export type Fetcher = (
  source: { kind: 'file' | 'aws'; name: string },
  read: () => Promise<Offer[]>,
) => Promise<Offer[] | undefined>;

export interface CatalogSources {
  priceFile?: string;
  aws?: boolean;
  access: AwsAccess;
  effective: readonly EffectiveRate[];
  now: number;
  fetch: Fetcher;
}

/** The prices for one pass over any number of clusters. Each list is fetched once, and only if a node needs it. */
export class NodeCatalog {
  readonly #sources: CatalogSources;
  readonly #lists = new Map<string, Promise<Offer[] | undefined>>();

  constructor(sources: CatalogSources) {
    this.#sources = sources;
  }

  async quote(found: readonly Node[], clusterRegion?: string): Promise<QuotedNode[]> {
    const { aws, access, effective, now } = this.#sources;
    const file = await this.#file();
    const nodes = locate(found, clusterRegion, file);
    const onAws = aws ? nodes.filter(isOnAws) : [];
    const awsOnDemand = await this.#ofRegions('on-demand', onAws, (region) => readOnDemandPrices(region, access));
    const onSpot = onAws.filter(({ capacityType }) => capacityType === 'spot');
    const awsSpot = await this.#ofRegions('spot', onSpot, (region) => readSpotPrices(region, now, access));
    return nodes.map((node) => quote(node, { effective, awsOnDemand, awsSpot, file }));
  }

  async #file(): Promise<PriceList> {
    const { priceFile } = this.#sources;
    if (priceFile === undefined) return new PriceList();
    return new PriceList(await this.#once({ kind: 'file', name: `file ${priceFile}` }, () => readPriceFile(priceFile)));
  }

  async #ofRegions(market: string, nodes: Node[], read: (region: string) => Promise<Offer[]>): Promise<PriceList> {
    const lists: Offer[][] = [];
    for (const region of unique(nodes.flatMap((node) => node.region ?? []))) {
      lists.push((await this.#once({ kind: 'aws', name: `aws ${market} ${region}` }, () => read(region))) ?? []);
    }
    return new PriceList(lists.flat());
  }

  #once(...[source, read]: Parameters<Fetcher>): ReturnType<Fetcher> {
    return getOrCreate(this.#lists, source.name, () => this.#sources.fetch(source, read));
  }
}
