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
import {
  adviceForGroup,
  isSizedByGroup,
  joinGroups,
  splitByGroup,
  type Part,
} from '../../domain/applying/node-groups.ts';
import type { RecordObject } from '../../domain/applying/objects.ts';
import { Pass } from '../../domain/applying/pass.ts';
import type { Situation, Target } from '../../domain/applying/situation.ts';
import { throttlingQuestion } from '../../domain/applying/starvation.ts';
import { quotaClaimsOf, stateOf, type QuotaClaim, type State } from '../../domain/applying/state.ts';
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
    const onAnswer = (readingKey: string): void => {
      enqueue(workloadIn(readingKey));
    };
    this.#throttling = new ThrottlingReadings(term.throttling, onAnswer);
    this.#health = new HealthReadings(term.health, term.interval, onAnswer);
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
      this.#health.forget((readingKey) => workloadIn(readingKey) === key);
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
    const { view, resolver, clock } = this.#term;
    const record = view.recordOf(workload);
    const [target, before] = [view.targetOf(workload, object, clock()), stateOf(record?.status)];
    const situation = this.#situationOf(target);
    if (!record) {
      const isWorthOne = situation.recommendation ?? Object.values(situation.policy.rules.modes).includes('auto-patch');
      if (isWorthOne && view.recordsOf(workload).length === 0)
        await createRecord(this.#term, decide(situation, before));
      return { kind: 'done' };
    }

    const isSplit = isSizedByGroup(situation, before);
    const parts = isSplit ? splitByGroup(target, before) : [{ target, state: { ...before, nodeGroups: undefined } }];
    const { passes, nextReading } = this.#decide(parts, log);
    const policy = resolver.resolve(workload, object);
    for (const pass of passes) {
      if (pass.actions.length > 0 && !(await this.#act(pass, record, log)))
        return { kind: 'after', seconds: UNTIL_CACHE_CATCHES_UP };
      summarize(pass, policy);
    }
    const whole = (isSplit ? undefined : passes[0]) ?? new Pass(situation, before);
    if (isSplit) {
      summarize(whole, policy);
      joinGroups(whole, passes);
    }
    await saveRecord(this.#term, record, whole);
    logEvents(whole, record, log);
    const seconds = Math.min(nextReading, ...passes.map((pass) => this.#untilNextPass(pass)));
    return seconds === Infinity ? { kind: 'done' } : { kind: 'after', seconds: Math.min(seconds, HOUR) };
  }

  /** Without a wait between them, so that no other workload is given the same room in the budget or in a quota. */
  #decide(parts: readonly Part[], log: Logger): { passes: Pass[]; nextReading: number } {
    const passes: Pass[] = [];
    let nextReading = Infinity;
    const claimsOf = (all: readonly { state: State }[]): QuotaClaim[] =>
      all.flatMap(({ state }) => quotaClaimsOf(state));
    for (const [index, { target, state }] of parts.entries()) {
      const { workload, nodeGroup = '', now } = target;
      const key = `${workloadKey(workload)}#${nodeGroup}`;
      const question = throttlingQuestion(target, state);
      const siblings = [...passes, ...parts.slice(index + 1)];
      const known = this.#situationOf(target);
      const situation = {
        ...known,
        quotaClaims: [...(known.quotaClaims ?? []), ...claimsOf(siblings)],
        mayStart: known.mayStart || siblings.some((sibling) => sibling.state.progress),
        throttling: this.#throttling.latest(key, question, now, log),
        health: this.#health.latest(key),
      };
      const pass = decide(situation, state);
      passes.push(pass);
      const nextHealth = this.#health.follow(key, pass, log);
      nextReading = Math.min(nextReading, nextHealth, question ? throttlingCheckEvery(question, now) : Infinity);
      const { progress } = pass.state;
      if (progress && (!state.progress || progress.quotaClaims))
        this.#budget.reserve(workload, claimsOf([pass, ...siblings]));
      if (pass.notice?.reason === CHANGE_BUDGET) this.#budget.wait(workloadKey(workload));
    }
    return { passes, nextReading };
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

  #situationOf(target: Target): Situation {
    const { view, resolver, link, rules, kubernetesMinor } = this.#term;
    const { workload, object, nodeGroup } = target;
    const { namespace } = workload;
    const key = workloadKey(workload);
    return {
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
      recommendation: adviceForGroup(link.adviceFor(key), nodeGroup),
      approval: link.approvalFor(key),
      hub: link.status,
      agent: rules,
      mayStart: this.#budget.room(target.now) > 0,
    };
  }

  #untilNextPass({ situation, wakeAt = Infinity, notice, state }: Pass): number {
    const isWaiting =
      (notice !== undefined && notice.type !== 'skipped') || state.holds.length > 0 || state.restore !== undefined;
    return Math.min(
      wakeAt - situation.now,
      isWaiting ? this.#term.interval : Infinity,
      this.#refusedAt.has(workloadKey(situation.workload)) ? AFTER_REFUSAL : Infinity,
    );
  }
}

/** Readings are kept for each node group, under `namespace/Kind/name#group`. */
function workloadIn(readingKey: string): string {
  return readingKey.slice(0, readingKey.lastIndexOf('#'));
}

function logEvents({ state }: Pass, before: RecordObject, log: Logger): void {
  const added = (state.eventCount ?? 0) - (before.status?.eventCount ?? 0);
  for (const { type, reason, message = '' } of added > 0 ? state.outbox.slice(-added) : []) {
    log[type === 'skipped' ? 'debug' : 'info']({ event: type, reason }, message);
  }
}
