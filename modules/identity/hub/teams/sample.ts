import { lockAllClusters } from '../../../../db/rightsizing/team-assignment.ts';
import { hasEverHadTeams, insertTeam } from '../../../../db/identity/teams.ts';
import { SYSTEM } from '../../../../platform/domain/caller.ts';
import { defineTeam } from '../../domain/teams.ts';
import { audited, type Change } from '../audited.ts';
import type { Hub } from '../../../../platform/hub/hub.ts';
import { SAMPLE_REASON } from '../../../../platform/domain/sample.ts';
import { assignTeams } from '../../../rightsizing/hub/team-assignment.ts';
import { changeOf } from './teams.ts';

// The namespace "messaging" is left out, so that the sample also shows unassigned workloads.
const SAMPLE_TEAMS = [
  { id: 'commerce', displayName: 'Commerce', namespaces: ['shop', 'logistics'] },
  { id: 'data', displayName: 'Data and ML', namespaces: ['analytics', 'ml'] },
  { id: 'payments', displayName: 'Payments', namespaces: ['payments'] },
  { id: 'platform', displayName: 'Platform', namespaces: ['platform', 'identity'] },
];

/** Only once, so that a restart does not bring back a team that someone deleted. */
export function registerSampleTeams(hub: Hub): Promise<void> {
  return audited(hub.db, { caller: SYSTEM, reason: SAMPLE_REASON }, async (tx) => {
    await lockAllClusters(tx);
    const changes: Change[] = [];
    for (const team of (await hasEverHadTeams(tx)) ? [] : SAMPLE_TEAMS) {
      const after = await insertTeam(tx, SYSTEM.actor, defineTeam({ ...team, description: 'Generated sample data' }));
      if (after) changes.push(changeOf('TeamCreated', { after }));
    }
    await assignTeams(tx, hub);
    return { result: undefined, changes };
  });
}
