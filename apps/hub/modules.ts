// The modules of the hub. Each is built after those that it needs.
export { identity } from '../../modules/identity/hub/module.ts';
export { fleet } from '../../modules/fleet/hub/module.ts';
export { notifications } from '../../modules/notifications/hub/module.ts';
export { rightsizing } from '../../modules/rightsizing/hub/module.ts';
export { leases } from '../../modules/leases/hub/module.ts';
export { tenants } from '../../modules/tenants/hub/module.ts';
export { coordination } from '../../modules/coordination/hub/module.ts';
export { cost } from '../../modules/cost/hub/module.ts';
