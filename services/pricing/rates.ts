import type { Scope } from '../../domain/access/caller.ts';
import type { PricingRates } from '../../generated/models.ts';
import type { Hub } from '../hub.ts';

export async function pricingRates(hub: Hub, scope: Scope): Promise<PricingRates | undefined> {
  return undefined;
}
