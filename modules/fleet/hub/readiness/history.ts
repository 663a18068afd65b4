import type { Transaction } from '../../../../db/database.ts';
import { readFacts } from '../../../../db/fleet/readiness/facts.ts';
import { lockReadiness, recordReadiness } from '../../../../db/fleet/readiness/history.ts';
import { inTurn } from '../../../../db/turns.ts';
import { EVERYTHING, SYSTEM } from '../../../../platform/domain/caller.ts';
import { changesSince, explainState, toRecorded } from '../../domain/readiness/changes.ts';
import { recordChange } from '../../../identity/hub/audited.ts';
import type { Hub } from '../../../../platform/hub/hub.ts';
import { Lanes } from '../../../../platform/hub/lanes.ts';
import { assess } from './readiness.ts';

/** Records what has changed since it was last called. Call it in the transaction that may have changed something. */
export async function noteReadiness(tx: Transaction, cluster: string): Promise<void> {
  await lockReadiness(tx, cluster);
  const [facts] = await readFacts(tx, EVERYTHING, [cluster]);
  if (!facts) return;
  const now = assess(facts);
  const changes = changesSince(facts, now);
  if (changes.length > 0) await recordReadiness(tx, cluster, toRecorded(now), changes);
  if (facts.state === now.state) return;
  await recordChange(tx, {
    actor: SYSTEM.actor,
    action: 'ReadinessChanged',
    target: { type: 'readiness', id: cluster, name: cluster, cluster },
    reason: explainState(now),
    before: { state: facts.state },
    after: { state: now.state },
  });
}

/** For what changes without a request, such as an agent that falls silent. */
export async function noteAllReadiness({ db, log }: Hub): Promise<void> {
  const onError = (err: unknown, cluster: string): void => {
    log.error({ err, cluster }, 'could not record a change of readiness, and will try again');
  };
  const lanes = new Lanes({ atOnce: 2, slowAfter: 0.5, onError });
  for (const facts of await readFacts(db, EVERYTHING)) {
    const { cluster } = facts;
    if (changesSince(facts, assess(facts)).length === 0) continue;
    lanes.start(cluster, () => inTurn(db, `readiness ${cluster}`, (tx) => noteReadiness(tx, cluster)));
  }
  await lanes.settled();
}
