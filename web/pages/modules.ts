export { identity } from './identity/module.ts';
export { fleet } from './fleet/module.ts';
export { notifications } from './notifications/module.ts';
export { rightsizing } from './rightsizing/module.ts';
export { leases } from './leases/module.ts';
export { tenants } from './tenants/module.ts';
export { cost } from './cost/module.ts';
