import { CHECK_IN_EVERY } from '../../db/maintenance/check-ins.ts';
import { HOUR, MINUTE } from '../../domain/time.ts';
import { stayCheckedIn } from '../../services/maintenance/components.ts';
import { pruneMaintenance } from '../../services/maintenance/retention.ts';
import { checkIfDue } from '../../services/maintenance/update-check.ts';
import type { JobList } from './job.ts';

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
