import type { PageRoute } from './route.ts';

export const capacityRoutes: PageRoute[] = [];
