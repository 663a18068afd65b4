export interface TenantsOptions {
  /** Seconds before a tenant's expiry at which a warning is sent. */
  expiryWarning?: number;
}
