import { hasEverHadTeams, insertTeam } from '../../../db/identity/teams.ts';
import { SYSTEM } from '../../../platform/domain/caller.ts';
import { SAMPLE_REASON } from '../../../platform/domain/sample.ts';
import { defineTeam } from '../domain/teams.ts';
import { audited } from './audited.ts';
import type { Change, IdentityHub } from './context.ts';
import { changeOf } from './teams.ts';

// The namespace "messaging" is left out, so that the sample also shows unassigned workloads.
const SAMPLE_TEAMS = [
  { id: 'commerce', displayName: 'Commerce', namespaces: ['shop', 'logistics'] },
  { id: 'data', displayName: 'Data and ML', namespaces: ['analytics', 'ml'] },
  { id: 'payments', displayName: 'Payments', namespaces: ['payments'] },
  { id: 'platform', displayName: 'Platform', namespaces: ['platform', 'identity'] },
];

/** Only once, so that a restart does not bring back a team that someone deleted. */
export function registerSampleTeams(hub: IdentityHub): Promise<void> {
  return audited(hub, { caller: SYSTEM, reason: SAMPLE_REASON }, async (tx) => {
    await hub.extensions.run('beforeTeamsChange', tx);
    const changes: Change[] = [];
    for (const team of (await hasEverHadTeams(tx)) ? [] : SAMPLE_TEAMS) {
      const after = await insertTeam(tx, SYSTEM.actor, defineTeam({ ...team, description: 'Generated sample data' }));
      if (after) changes.push(changeOf('TeamCreated', { after }));
    }
    await hub.extensions.run('afterTeamsChange', tx);
    return { result: undefined, changes };
  });
}
