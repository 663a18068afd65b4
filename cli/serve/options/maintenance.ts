import type { MaintenanceOptions } from '../../../services/maintenance/options.ts';
import type { OptionGroup } from './group.ts';

export const maintenance: OptionGroup<object, MaintenanceOptions> = {
  heading: 'Maintenance:',
  options: () => [],
  read: () => ({}),
};
