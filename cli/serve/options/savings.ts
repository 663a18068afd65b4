import type { SavingsOptions } from '../../../services/savings/options.ts';
import type { OptionGroup } from './group.ts';

export const savings: OptionGroup<object, SavingsOptions> = {
  heading: 'Savings:',
  options: () => [],
  read: () => ({}),
};
