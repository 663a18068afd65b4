import type { TenantsConfig } from '../../../server/agent/parts/tenants-config.ts';
import type { OptionGroup } from '../../serve/options/group.ts';

export const tenants: OptionGroup<object, TenantsConfig> = {
  heading: 'Tenants:',
  options: () => [],
  read: () => ({}),
};
