import type { PricingOptions } from '../../../services/pricing/options.ts';
import type { OptionGroup } from './group.ts';

export const pricing: OptionGroup<object, PricingOptions> = {
  heading: 'Pricing:',
  options: () => [],
  read: () => ({}),
};
