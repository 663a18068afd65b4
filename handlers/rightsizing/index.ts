import type { Handlers } from '../contract.ts';
import * as settingsHandlers from './settings.ts';

export const settings = { ...settingsHandlers } satisfies Partial<Handlers>;
