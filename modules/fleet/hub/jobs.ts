import { CHECK_IN_EVERY } from '../../../db/fleet/check-ins.ts';
import { HOUR, MINUTE } from '../../../platform/domain/time.ts';
import { stayCheckedIn } from './maintenance/components.ts';
import { pruneMaintenance } from './maintenance/retention.ts';
import { checkIfDue } from './maintenance/update-check.ts';
import type { JobList } from '../../../platform/hub/jobs/job.ts';

export const maintenanceJobs: JobList = (hub) => [
  {
    name: 'check-in',
    every: CHECK_IN_EVERY,
    onEveryReplica: true,
    run: (stopping) => stayCheckedIn(hub, stopping),
  },
  { name: 'update-check', every: MINUTE, run: (stopping) => checkIfDue(hub, stopping) },
  {
    name: 'maintenance-retention',
    every: HOUR,
    run: (stopping) => pruneMaintenance(hub.db, stopping),
  },
];
