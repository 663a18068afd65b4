import type { Handlers } from '../contract.ts';
import * as channels from './channels.ts';
import * as deliveries from './deliveries.ts';
import * as digest from './digest.ts';
import * as rules from './rules.ts';

export const notifications = { ...channels, ...rules, ...digest, ...deliveries } satisfies Partial<Handlers>;
