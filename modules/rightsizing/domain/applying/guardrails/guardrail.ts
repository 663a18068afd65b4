import type { Size, Step } from '../../../../../platform/domain/kubernetes/sizes.ts';
import type { Notice } from '../pass.ts';

/** Says why a step cannot be taken as planned, if it cannot. */
export type Guardrail = (step: Step) => Objection | undefined;

export interface Objection extends Notice {
  /** How far it may go instead. Without it, the slot stays. */
  upTo?: Size;
  /** The limit is to stay behind even where it equals the request. */
  partsPair?: boolean;
}

/** Lets through what a step raises, and objects to what it lowers. */
export function onlyIncrease({ from, to }: Step, why: Notice): Objection {
  const upTo = {
    request: Math.max(from.request ?? 0, to.request ?? 0) || undefined,
    limit: from.limit && to.limit && Math.max(from.limit, to.limit),
  };
  return { ...why, upTo };
}
