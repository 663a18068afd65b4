// What happens to tenants when their team or their cluster is deleted: never a deletion. Call these after the team's or
// the cluster's row is locked, which keeps new tenants out.
import type { Transaction } from '../../../db/database.ts';
import { forgetTenantsOf } from '../../../db/tenants/clusters.ts';
import { recordPeriods } from '../../../db/tenants/periods.ts';
import { listTenants } from '../../../db/tenants/tenants.ts';
import { EVERYTHING } from '../../../platform/domain/caller.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { countOf, listSome } from '../../../platform/domain/text.ts';
import type { Change } from '../../identity/hub/context.ts';
import { replaceBudget } from './budgets.ts';

/** Its budget goes. */
export async function releaseTeamFromTenants(tx: Transaction, team: string): Promise<Change[]> {
  const names = (await listTenants(tx, EVERYTHING, { team, managedBy: 'hub' }))
    .filter(({ deletedAt }) => deletedAt === undefined)
    .map(({ cluster, name }) => `${cluster}/${name}`);
  if (names.length > 0) throw hasTenants(team, names, 'Delete them, or give them another spec.team.');
  return replaceBudget(tx, team, {});
}

/** Returns the names of the hub's tenants that stay behind. */
export async function releaseClusterFromTenants(tx: Transaction, cluster: string, keep: boolean): Promise<string[]> {
  const names = (await listTenants(tx, EVERYTHING, { cluster, managedBy: 'hub' })).map(({ name }) => name);
  if (names.length > 0 && !keep) {
    const fix = 'Delete them and wait until they are gone, or leave them running with keepTenants (--keep-tenants).';
    throw hasTenants(cluster, names, fix);
  }
  await recordPeriods(tx, cluster, []);
  await forgetTenantsOf(tx, cluster);
  return names;
}

function hasTenants(holder: string, names: string[], fix: string): Problem {
  return new Problem(
    409,
    'has_tenants',
    `${holder} has ${countOf(names.length, 'tenant')}: ${listSome(names)}. ${fix}`,
  );
}
