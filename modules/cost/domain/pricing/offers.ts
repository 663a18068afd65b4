import { sumOf, unique } from '../../../../platform/domain/collections.ts';
import type { NodeKind } from '../../../rightsizing/domain/pricing/nodes.ts';

/** What an instance type costs in a region, in USD an hour. */
export interface Offer {
  region: string;
  instanceType: string;
  vcpu?: number;
  memoryGiB?: number;
  gpus?: number;
  onDemand?: number;
  spot?: number;
  spotByZone?: [zone: string, price: number][];
}

export class PriceList {
  readonly regions: readonly string[];
  readonly #offers: ReadonlyMap<string, Offer>;

  constructor(offers: readonly Offer[] = []) {
    this.regions = unique(offers.map(({ region }) => region));
    this.#offers = new Map(offers.map((offer) => [keyOf(offer), offer]));
  }

  offerFor(kind: NodeKind): Offer | undefined {
    return this.#offers.get(keyOf(kind));
  }

  /** That of the zone, else that of the region, else the mean of the other zones. */
  spotPriceOf(kind: NodeKind): number | undefined {
    const { spot, spotByZone = [] } = this.offerFor(kind) ?? {};
    const mean = spotByZone.length > 0 ? sumOf(spotByZone, ([, price]) => price) / spotByZone.length : undefined;
    return spotByZone.find(([zone]) => zone === kind.zone)?.[1] ?? spot ?? mean;
  }
}

/** Azure's own tools differ in the case of a type's name. */
function keyOf({ region = '', instanceType = '' }: NodeKind): string {
  return `${region} ${instanceType}`.toLowerCase();
}
