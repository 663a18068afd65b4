/** What the flags in `cli/agent/options/tenants.ts` say. */
export type TenantsConfig = Record<string, never>;
