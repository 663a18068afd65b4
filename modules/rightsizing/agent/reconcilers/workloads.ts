// Looks at one workload, decides, acts and records. Its keys are `namespace/Kind/name`.
import type { Logger } from 'pino';
import type { WorkloadRef } from '../../../../generated/models.ts';
import type { Outcome } from '../../../../platform/agent/controller.ts';
import type { Reconciler, ReconcilerFactory } from '../../../../platform/agent/reconcilers.ts';
import type { WorkloadObject } from '../../../../platform/domain/kubernetes/objects.ts';
import { refersTo } from '../../../../platform/domain/kubernetes/owners.ts';
import { HOUR } from '../../../../platform/domain/time.ts';
import { parseWorkloadKey, workloadKey } from '../../../../platform/domain/workload.ts';
import { RECORDS } from '../../adapters/custom-resources.ts';
import { decide } from '../../domain/applying/decide.ts';
import { CHANGE_BUDGET } from '../../domain/applying/guardrails/verdict.ts';
import type { RecordObject } from '../../domain/applying/objects.ts';
import type { Pass } from '../../domain/applying/pass.ts';
import type { Situation } from '../../domain/applying/situation.ts';
import { throttlingQuestion } from '../../domain/applying/starvation.ts';
import { stateOf } from '../../domain/applying/state.ts';
import { summarize } from '../../domain/applying/summary.ts';
import { perform } from '../../shared/perform.ts';
import { ChangeBudget } from './change-budget.ts';
import { HealthReadings } from './health-readings.ts';
import { NodeRooms } from './node-rooms.ts';
import { createRecord, releaseDeletedRecord, saveRecord, saveState } from './records.ts';
import type { Term } from './term.ts';
import { throttlingCheckEvery, ThrottlingReadings } from './throttling-readings.ts';
import { watchWorkloads } from './triggers.ts';

/** Seconds before the API server is asked again for what it has just refused. */
const AFTER_REFUSAL = 5;
const UNTIL_CACHE_CATCHES_UP = 0.5;

export const reconcileRightsizingRecommendation: ReconcilerFactory<Term> = (term, enqueue) =>
  new WorkloadReconciler(term, enqueue);

class WorkloadReconciler implements Reconciler {
  readonly workers = 4;
  readonly #term: Term;
  readonly #enqueue: (key: string) => void;
  readonly #budget: ChangeBudget;
  readonly #throttling: ThrottlingReadings;
  readonly #health: HealthReadings;
  readonly #nodeRooms: NodeRooms;
  readonly #refusedAt = new Map<string, number>();

  constructor(term: Term, enqueue: (key: string) => void) {
    this.#term = term;
    this.#enqueue = enqueue;
    this.#budget = new ChangeBudget(term.view, term.maxConcurrentChanges, term.rules.readyTimeout);
    this.#throttling = new ThrottlingReadings(term.throttling, enqueue);
    this.#health = new HealthReadings(term.health, term.interval, enqueue);
    this.#nodeRooms = new NodeRooms(term.view);
  }

  watch(): (() => void)[] {
    return watchWorkloads(this.#term, this.#enqueue);
  }

  async reconcile(key: string, log: Logger): Promise<Outcome> {
    const { view, link, clock } = this.#term;
    const workload = parseWorkloadKey(key);
    if (!workload) return { kind: 'done' };
    try {
      const wait = (this.#refusedAt.get(key) ?? -Infinity) + AFTER_REFUSAL - clock();
      if (wait > 0) return { kind: 'after', seconds: wait };
      this.#refusedAt.delete(key);
      await this.#tendFormerRecords(workload);
      await link.adopted();
      if (!view.healthy) return { kind: 'after', seconds: UNTIL_CACHE_CATCHES_UP };
      const object = view.objectOf(workload);
      if (object && !object.metadata.deletionTimestamp) return await this.#pass(workload, object, log);
      this.#health.forget(key);
      return { kind: 'done' };
    } finally {
      for (const next of this.#budget.settle(key, clock())) this.#enqueue(next);
    }
  }

  /** Those that are being deleted, or whose workload is gone, still hand in their events. */
  async #tendFormerRecords(workload: WorkloadRef): Promise<void> {
    const { view } = this.#term;
    for (const record of view.recordsOf(workload)) {
      if (record.metadata.deletionTimestamp) await releaseDeletedRecord(this.#term, record);
      else if (!view.objectOf(workload)) await saveState(this.#term, record, stateOf(record.status));
    }
  }

  async #pass(workload: WorkloadRef, object: WorkloadObject, log: Logger): Promise<Outcome> {
    const { view, resolver } = this.#term;
    const key = workloadKey(workload);
    const record = view.recordOf(workload);
    const { situation, nextReading } = this.#situationOf(workload, object, record, log);
    const pass = decide(situation, stateOf(record?.status));
    if (!record) {
      const isWorthOne = situation.recommendation ?? Object.values(situation.policy.rules.modes).includes('auto-patch');
      if (isWorthOne && view.recordsOf(workload).length === 0) await createRecord(this.#term, pass);
      return { kind: 'done' };
    }
    const nextHealth = this.#health.follow(workload, pass.healthQuestion, situation.now, log);
    const { progress } = pass.state;
    if (progress && (!record.status?.progress || progress.quotaClaims))
      this.#budget.reserve(workload, progress.quotaClaims);
    if (pass.notice?.reason === CHANGE_BUDGET) this.#budget.wait(key);

    if (pass.actions.length > 0 && !(await this.#act(pass, record, log)))
      return { kind: 'after', seconds: UNTIL_CACHE_CATCHES_UP };
    summarize(pass, resolver.resolve(workload, object));
    await saveRecord(this.#term, record, pass);
    logEvents(pass, record, log);
    return this.#nextPass(pass, Math.min(nextReading, nextHealth));
  }

  /** False if the record is out of date: `allot undo` writes it too, and the old one would redo what that undid. */
  async #act(pass: Pass, record: RecordObject, log: Logger): Promise<boolean> {
    const { client, view } = this.#term;
    const stored = await client.get(RECORDS, record.metadata);
    if (stored?.metadata.resourceVersion !== record.metadata.resourceVersion) return false;
    const failure = await perform({ client, view }, pass);
    const actions = pass.actions.map(({ kind }) => kind);
    if (failure) log.warn({ actions, error: failure.message }, 'was refused');
    else log.info({ actions }, 'acted');
    if (failure && pass.notice) this.#refusedAt.set(workloadKey(pass.situation.workload), pass.situation.now);
    return true;
  }

  #situationOf(
    workload: WorkloadRef,
    object: WorkloadObject,
    record: RecordObject | undefined,
    log: Logger,
  ): { situation: Situation; nextReading: number } {
    const { view, resolver, link, rules, clock, kubernetesMinor } = this.#term;
    const { namespace } = workload;
    const key = workloadKey(workload);
    const target = view.targetOf(workload, object, clock());
    const question = throttlingQuestion(target, stateOf(record?.status));
    const situation = {
      ...target,
      quotas: view.quotas.inNamespace(namespace),
      quotaClaims: this.#budget.quotaClaimsBeside(workload),
      nodeRoom: this.#nodeRooms.of(target),
      allNodes: () => view.nodes.list(),
      kubernetesMinor: kubernetesMinor(),
      disruptionBudgets: view.disruptionBudgets.inNamespace(namespace),
      verticalAutoscalers: view.verticalAutoscalers
        .inNamespace(namespace)
        .filter(({ spec }) => refersTo(spec?.targetRef, workload)),
      policy: resolver.resolve(workload, object),
      recommendation: link.adviceFor(key),
      approval: link.approvalFor(key),
      hub: link.status,
      agent: rules,
      mayStart: this.#budget.room(target.now) > 0,
      throttling: this.#throttling.latest(key, question, target.now, log),
      health: this.#health.latest(key),
    };
    return { situation, nextReading: question ? throttlingCheckEvery(question, target.now) : Infinity };
  }

  #nextPass({ situation, wakeAt = Infinity, notice, state }: Pass, nextReading: number): Outcome {
    const isWaiting =
      (notice !== undefined && notice.type !== 'skipped') || state.holds.length > 0 || state.restore !== undefined;
    const seconds = Math.min(
      wakeAt - situation.now,
      isWaiting ? this.#term.interval : Infinity,
      nextReading,
      this.#refusedAt.has(workloadKey(situation.workload)) ? AFTER_REFUSAL : Infinity,
    );
    return seconds === Infinity ? { kind: 'done' } : { kind: 'after', seconds: Math.min(seconds, HOUR) };
  }
}

function logEvents({ state }: Pass, before: RecordObject, log: Logger): void {
  const added = (state.eventCount ?? 0) - (before.status?.eventCount ?? 0);
  for (const { type, reason, message = '' } of added > 0 ? state.outbox.slice(-added) : []) {
    log[type === 'skipped' ? 'debug' : 'info']({ event: type, reason }, message);
  }
}
