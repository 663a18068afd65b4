import type { Handlers } from '../contract.ts';
import { checkForUpdate, getClusterInstall, getMaintenance } from './maintenance.ts';

export const maintenance = { getMaintenance, checkForUpdate, getClusterInstall } satisfies Partial<Handlers>;
