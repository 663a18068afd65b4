import { listTokens, lockTokens, revokeTokens } from '../../../db/identity/tokens.ts';
import { audited } from '../../../modules/identity/hub/audited.ts';
import type { Change, IdentityHub } from '../../../modules/identity/hub/context.ts';
import { creationOf, hashToken, issueToken, revocationOf } from '../../../modules/identity/hub/tokens.ts';
import { EVERYTHING, SYSTEM } from '../../../platform/domain/caller.ts';
import { SetupError } from '../../../platform/domain/problem.ts';

/** With no creator, this marks a token as the file's. One made through the API always has a creator. */
const DESCRIPTION = 'From the configuration file';

export type TokenOwner = { role: 'agent'; cluster: string } | { role: 'coordination'; namespace: string };

/** Makes the owner's tokens from the file exactly these. A token that was revoked stays revoked. */
export function syncTokens(
  hub: IdentityHub,
  owner: TokenOwner,
  values: readonly string[],
  reason: string,
): Promise<number> {
  return audited(hub, { caller: SYSTEM, reason }, async (tx) => {
    await lockTokens(tx);
    const changes: Change[] = [];
    const listed = new Set<string>();
    const owned = await listTokens(tx, EVERYTHING, { ...owner, includeRevoked: true });
    for (const value of values) {
      const [known] = await listTokens(tx, EVERYTHING, { sha256: hashToken(value), includeRevoked: true });
      if (known && !owned.some(({ id }) => id === known.id)) {
        const name = owner.role === 'agent' ? owner.cluster : owner.namespace;
        throw new SetupError(
          `One of the ${owner.role} tokens of ${name} has the value of the token ${known.id}, which is for something else. Choose a new value.`,
        );
      }
      if (known?.revokedAt)
        hub.log.warn({ ...owner, token: known.id }, 'a token in the file was revoked; give it a new value');
      const token = known ?? (await issueToken(tx, { ...owner, description: DESCRIPTION }, value)).token;
      if (!known) changes.push(creationOf(token));
      listed.add(token.id);
    }
    for (const { id, description, createdBy } of owned) {
      if (description !== DESCRIPTION || createdBy !== undefined || listed.has(id)) continue;
      changes.push(...(await revokeTokens(tx, EVERYTHING, { id })).map(revocationOf));
    }
    return { result: changes.length, changes };
  });
}
