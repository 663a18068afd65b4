// The whole decision about one workload, as a function of what is known. It performs nothing.
import { isNear, slotName, slotsOf } from '../../../../platform/domain/kubernetes/sizes.ts';
import { offerBoost } from './boost/offer.ts';
import { followCanary, othersCanary } from './canary.ts';
import { noticeEdits } from './edits.ts';
import { judge } from './guardrails/verdict.ts';
import { haltOf } from './halts.ts';
import { watchHealth } from './health.ts';
import { keepPods } from './keep-pods.ts';
import { keepTemplate } from './keep-template.ts';
import { automatedResources, demandedAmount } from './modes.ts';
import { noticeOperatorReverts } from './operator-reverts.ts';
import { Pass, skipped } from './pass.ts';
import { advanceChange } from './progress.ts';
import { releaseUnwanted } from './release.ts';
import { continueRestore } from './restore.ts';
import { rollBack } from './rollback.ts';
import type { Situation } from './situation.ts';
import { startChange } from './start.ts';
import { watchStarvation } from './starvation.ts';
import type { State } from './state.ts';

export function decide(situation: Situation, before: State): Pass {
  const pass = new Pass(situation, before);
  const { state } = pass;
  const mayWrite = !situation.agent.readOnly;
  forgetWhatNoLongerHolds(pass);
  state.startupBoost = offerBoost(pass);

  if (state.restore) {
    if (mayWrite) goBack(pass);
    return pass;
  }
  noticeEdits(pass);
  noticeOperatorReverts(pass);
  // An edit can call for a way back, which is stored before it is taken.
  if (pass.state.restore) return pass;
  const harm = mayWrite ? (watchStarvation(pass) ?? watchHealth(pass) ?? followCanary(pass)) : undefined;
  if (harm) {
    rollBack(pass, harm);
    return pass;
  }

  const halt = haltOf(situation) ?? othersCanary(pass);
  if (!halt) releaseUnwanted(pass);
  if (state.progress) {
    advanceChange(pass, halt);
  } else if (halt || keepTemplate(pass)) {
    if (!halt) keepPods(pass);
    considerChange(pass);
  }
  return pass;
}

/** One rollback may take minutes, and must not keep another waiting. */
function goBack(pass: Pass): void {
  const starvation = watchStarvation(pass);
  if (starvation) rollBack(pass, starvation);
  else continueRestore(pass);
}

function considerChange(pass: Pass): void {
  const { situation, state } = pass;
  const verdict = judge(pass);
  const recommendationID = situation.recommendation?.id;
  switch (verdict.kind) {
    case 'stop':
      for (const notice of [verdict.notice, ...(verdict.refusals ?? [])]) pass.stop(notice, recommendationID);
      break;
    case 'in-line':
      if (state.holds.length > 0) state.appliedRecommendationID = recommendationID;
      else
        pass.stop(skipped('NoSignificantChange', 'The values are within 5 % of the recommendation.'), recommendationID);
      break;
    case 'go':
      // Repairs come first, and a pass that records a change does nothing else.
      if (pass.actions.some(({ kind }) => kind === 'resize')) break;
      pass.actions.length = 0;
      for (const refusal of verdict.plan.refusals) pass.announce(refusal, recommendationID);
      startChange(pass, verdict.plan, verdict.advice);
  }
}

function forgetWhatNoLongerHolds(pass: Pass): void {
  const { situation, state } = pass;
  const { policy, recommendation } = situation;
  if (policy.rules.strategy !== 'in-place') state.fallbackReason = undefined;

  // Taking a resource out of auto-patch and back is how a person asks for another try.
  const automated = automatedResources(pass);
  for (const setback of state.setbacks) if (!automated.includes(setback.resource)) setback.size = undefined;

  const requests = Object.fromEntries(
    slotsOf(recommendation?.containers ?? []).flatMap((slot) => {
      const request = demandedAmount(recommendation, slot);
      return request === undefined ? [] : [[slotName(slot), request] as const];
    }),
  );
  const { announced } = state;
  const hasMoved = Object.entries(requests).some(([slot, request]) => !isNear(announced?.requests[slot], request));
  if (announced?.policy !== policy.digest || hasMoved)
    state.announced = { policy: policy.digest, requests, reasons: [] };
}
