import type { Handlers } from '../../modules/fleet/hub/context.ts';
import * as clusters from './clusters.ts';
import * as datasources from './datasources.ts';
import * as maintenance from './maintenance.ts';
import * as proxy from './proxy.ts';
import * as readiness from './readiness.ts';
import * as settings from './settings.ts';

export const handlers = {
  ...clusters,
  ...datasources,
  ...maintenance,
  ...proxy,
  ...readiness,
  ...settings,
} satisfies Partial<Handlers>;
