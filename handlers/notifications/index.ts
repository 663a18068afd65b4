import type { Handlers } from '../../modules/notifications/hub/context.ts';
import * as channels from './channels.ts';
import * as deliveries from './deliveries.ts';
import * as digest from './digest.ts';
import * as rules from './rules.ts';

export const handlers = { ...channels, ...rules, ...digest, ...deliveries } satisfies Partial<Handlers>;
