import type { Transaction } from '../../../../db/database.ts';
import { readFacts } from '../../../../db/fleet/readiness/facts.ts';
import { lockReadiness, recordReadiness } from '../../../../db/fleet/readiness/history.ts';
import { EVERYTHING, SYSTEM } from '../../../../platform/domain/caller.ts';
import { Lanes } from '../../../../platform/hub/lanes.ts';
import { recordChange } from '../../../identity/hub/audited.ts';
import { changesSince, explainState, toRecorded } from '../../domain/readiness/changes.ts';
import type { FleetHub } from '../context.ts';
import { assess } from './readiness.ts';

/** Records what has changed since it was last called. Call it in the transaction that may have changed something. */
export async function noteReadiness(hub: FleetHub, tx: Transaction, cluster: string): Promise<void> {
  await lockReadiness(tx, cluster);
  const [facts] = await readFacts(tx, EVERYTHING, [cluster]);
  if (!facts) return;
  const now = assess(facts);
  const changes = changesSince(facts, now);
  if (changes.length > 0) await recordReadiness(tx, cluster, toRecorded(now), changes);
  if (facts.state === now.state) return;
  await recordChange(hub.identity, tx, {
    actor: SYSTEM.actor,
    action: 'ReadinessChanged',
    target: { type: 'readiness', id: cluster, name: cluster, cluster },
    reason: explainState(now),
    before: { state: facts.state },
    after: { state: now.state },
  });
}

/** For what changes without a request, such as an agent that falls silent. */
export async function noteAllReadiness(hub: FleetHub): Promise<void> {
  const { db, log, turns } = hub;
  const onError = (err: unknown, cluster: string): void => {
    log.error({ err, cluster }, 'could not record a change of readiness, and will try again');
  };
  const lanes = new Lanes({ atOnce: 2, slowAfter: 0.5, onError });
  for (const facts of await readFacts(db, EVERYTHING)) {
    const { cluster } = facts;
    if (changesSince(facts, assess(facts)).length === 0) continue;
    lanes.start(cluster, () => turns.take(`readiness ${cluster}`, (tx) => noteReadiness(hub, tx, cluster)));
  }
  await lanes.settled();
}
