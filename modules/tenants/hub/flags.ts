import { durationFrom, setting } from '../../../platform/cli/arguments.ts';
import type { FlagGroup } from '../../../platform/cli/flag-group.ts';
import { DAY, MINUTE } from '../../../platform/domain/time.ts';
import type { TenantsOptions } from './context.ts';

export const tenantFlags: FlagGroup<{ tenantExpiryWarning?: number; tenantMaxLifetime?: number }, TenantsOptions> = {
  heading: 'Tenants:',
  options: () => [
    setting('--tenant-expiry-warning <duration>', 'how long before a tenant expires to warn (default: 24h)').argParser(
      durationFrom(1, 30 * DAY),
    ),
    setting(
      '--tenant-max-lifetime <duration>',
      "how far ahead anyone but an admin may put a tenant's expiry (default: no limit)",
    ).argParser(durationFrom(MINUTE, 3650 * DAY)),
  ],
  read: (flags) => ({ expiryWarning: flags.tenantExpiryWarning, maxLifetime: flags.tenantMaxLifetime }),
};
