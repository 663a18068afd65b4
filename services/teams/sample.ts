import { lockAllClusters } from '../../db/teams/assignment.ts';
import { hasEverHadTeams, insertTeam } from '../../db/teams/teams.ts';
import { SYSTEM } from '../../domain/access/caller.ts';
import { defineTeam } from '../../domain/teams/definition.ts';
import { audited, type Change } from '../audit/audited.ts';
import type { Hub } from '../hub.ts';
import { SAMPLE_REASON } from '../sample/reason.ts';
import { assignTeams } from './assignment.ts';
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
