import type { Handlers } from '../../modules/rightsizing/hub/context.ts';
import * as agent from './agent.ts';
import * as automation from './automation.ts';
import * as effects from './effects.ts';
import * as events from './events.ts';
import * as overrides from './overrides.ts';
import * as policies from './policies.ts';
import * as recommendations from './recommendations.ts';
import * as savings from './savings.ts';
import * as settings from './settings.ts';
import * as workloads from './workloads.ts';

export const handlers = {
  ...agent,
  ...automation,
  ...effects,
  ...events,
  ...overrides,
  ...policies,
  ...recommendations,
  ...savings,
  ...settings,
  ...workloads,
} satisfies Partial<Handlers>;
