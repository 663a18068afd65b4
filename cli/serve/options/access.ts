import type { AccessOptions } from '../../../services/access/options.ts';
import type { OptionGroup } from './group.ts';

export const access: OptionGroup<object, AccessOptions> = { heading: 'Access:', options: () => [], read: () => ({}) };
