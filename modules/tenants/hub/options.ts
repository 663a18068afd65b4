export interface TenantsOptions {
  /** Seconds before a tenant's expiry at which a warning is sent. */
  expiryWarning?: number;
  /** Seconds. How far ahead anyone but an admin may put a tenant's expiry. */
  maxLifetime?: number;
}
