import type { TeamsOptions } from '../../../services/teams/options.ts';
import type { OptionGroup } from './group.ts';

export const teams: OptionGroup<object, TeamsOptions> = { heading: 'Teams:', options: () => [], read: () => ({}) };
