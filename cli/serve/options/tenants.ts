import { DAY } from '../../../domain/time.ts';
import type { TenantsOptions } from '../../../services/tenants/options.ts';
import { durationFrom, setting } from '../../arguments.ts';
import type { OptionGroup } from './group.ts';

export const tenants: OptionGroup<{ tenantExpiryWarning?: number }, TenantsOptions> = {
  heading: 'Tenants:',
  options: () => [
    setting('--tenant-expiry-warning <duration>', 'how long before a tenant expires to warn (default: 24h)').argParser(
      durationFrom(1, 30 * DAY),
    ),
  ],
  read: ({ tenantExpiryWarning }) => ({ expiryWarning: tenantExpiryWarning }),
};
