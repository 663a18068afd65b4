import { adminRoutes } from './admin.ts';
import { capacityRoutes } from './capacity.ts';
import { fleetRoutes } from './fleet.ts';
import { rightsizingRoutes } from './rightsizing.ts';

/** In the order of the navigation. */
export const ROUTES = [...rightsizingRoutes, ...fleetRoutes, ...capacityRoutes, ...adminRoutes];
