import type { Hub } from '../hub.ts';

export interface Gauge {
  name: string;
  help: string;
  samples: { labels: Record<string, string>; value: number }[];
}

export async function pricingGauges(hub: Hub): Promise<Gauge[]> {
  return [];
}
