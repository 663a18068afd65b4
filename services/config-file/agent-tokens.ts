import { listTokens, lockTokens, revokeTokens } from '../../db/access/tokens.ts';
import { EVERYTHING, SYSTEM } from '../../domain/access/caller.ts';
import { SetupError } from '../../domain/problem.ts';
import { creationOf, hashToken, issueToken, revocationOf } from '../access/tokens.ts';
import { audited, type Change } from '../audit/audited.ts';
import type { Hub } from '../hub.ts';

/** With no creator, this marks a token as the file's. One made through the API always has a creator. */
const DESCRIPTION = 'From the configuration file';

/** Makes the cluster's tokens from the file exactly these. A token that was revoked stays revoked. */
export function syncAgentTokens(hub: Hub, cluster: string, values: readonly string[], reason: string): Promise<number> {
  return audited(hub.db, { caller: SYSTEM, reason }, async (tx) => {
    await lockTokens(tx);
    const changes: Change[] = [];
    const listed = new Set<string>();
    for (const value of values) {
      const [known] = await listTokens(tx, EVERYTHING, { sha256: hashToken(value), includeRevoked: true });
      if (known && known.cluster !== cluster) {
        throw new SetupError(
          `An agent token of ${cluster} has the value of the token ${known.id}, which is not that cluster's. Choose a new value.`,
        );
      }
      if (known?.revokedAt)
        hub.log.warn({ cluster, token: known.id }, 'an agent token in the file was revoked; give it a new value');
      const token = known ?? (await issueToken(tx, { role: 'agent', cluster, description: DESCRIPTION }, value)).token;
      if (!known) changes.push(creationOf(token));
      listed.add(token.id);
    }
    for (const { id, description, createdBy } of await listTokens(tx, EVERYTHING, { cluster })) {
      if (description !== DESCRIPTION || createdBy !== undefined || listed.has(id)) continue;
      changes.push(...(await revokeTokens(tx, EVERYTHING, { id })).map(revocationOf));
    }
    return { result: changes.length, changes };
  });
}
