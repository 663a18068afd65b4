// The kinds of node that a pool runs, and what one of each costs.
import type { CapacityInstanceType, CapacityNode } from '../../../../generated/models.ts';
import { compareText, groupBy, sumOf } from '../../../../platform/domain/collections.ts';
import { AMOUNT_PER_UNIT, GIB } from '../../../../platform/domain/quantity.ts';
import type { HourlyRates } from '../savings/rates.ts';
import { amountsIn, combine, type Size } from './amounts.ts';

interface Labelled {
  instanceType?: string;
  capacityType?: string;
}

/** After any discount. */
export interface Prices {
  nodes: readonly (Labelled & { node: string; hourlyUSD: number })[];
  rates?: HourlyRates;
}

type Price = Pick<CapacityInstanceType, 'hourlyUSD'> & Required<Pick<CapacityInstanceType, 'priceSource'>>;

export interface InstanceType extends Price {
  instanceType: string;
  capacityType?: string;
  nodes: number;
  /** The least that any of its nodes has. */
  allocatable: Size;
}

export class PriceList {
  readonly #byNode: Map<string, number>;
  readonly #byType: Map<string, Prices['nodes']>;
  readonly #rates: HourlyRates | undefined;

  constructor({ nodes, rates }: Prices) {
    this.#byNode = new Map(nodes.map(({ node, hourlyUSD }) => [node, hourlyUSD]));
    this.#byType = groupBy(nodes, ({ instanceType, capacityType }) => priceKey({ instanceType, capacityType }));
    this.#rates = rates;
  }

  /** The mean price of these nodes, else that of others of their type, else what the rates make of their size. */
  of(nodes: readonly CapacityNode[], allocatable: Size): Price {
    const own = nodes.flatMap(({ name }) => this.#byNode.get(name) ?? []);
    const alike = nodes[0]?.instanceType ? this.#byType.get(priceKey(nodes[0])) : undefined;
    const known = own.length > 0 ? own : (alike ?? []).map(({ hourlyUSD }) => hourlyUSD);
    if (known.length > 0) return { hourlyUSD: sumOf(known, (usd) => usd) / known.length, priceSource: 'metrics' };
    if (!this.#rates) return { priceSource: 'none' };
    const cpu = (allocatable.cpu / AMOUNT_PER_UNIT.cpu) * this.#rates.cpuCoreHourUSD;
    return { hourlyUSD: cpu + (allocatable.memory / GIB) * this.#rates.memoryGiBHourUSD, priceSource: 'rates' };
  }
}

export function instanceTypesOf(nodes: readonly CapacityNode[], prices: PriceList): InstanceType[] {
  // Without the label, only its size says what kind of node it is.
  const typeKey = ({ instanceType = '', capacityType = '', allocatable: { cpu, memory } }: CapacityNode): string =>
    JSON.stringify([instanceType, capacityType, instanceType || [cpu, memory]]);
  return [...groupBy(nodes, typeKey)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, alike]): InstanceType => {
      const { instanceType = '', capacityType } = alike[0] ?? {};
      const allocatable = smallestOf(alike.map((node) => amountsIn(node.allocatable)));
      return { instanceType, capacityType, nodes: alike.length, allocatable, ...prices.of(alike, allocatable) };
    });
}

function priceKey({ instanceType = '', capacityType = 'on-demand' }: Labelled): string {
  return `${instanceType}/${capacityType}`;
}

/** A node that has only just joined may not have said what it has. That does not make its type empty. */
function smallestOf(sizes: readonly Size[]): Size {
  return sizes.reduce((a, b) => combine(a, b, (x, y) => Math.min(x, y) || Math.max(x, y)));
}
