// A boosted pod says itself what it goes back to, so taking that back needs no policy, no hub and no memory.
import { ANNOTATIONS } from '../../../../../platform/domain/kubernetes/names.ts';
import type { Pod } from '../../../../../platform/domain/kubernetes/objects.ts';
import { withSizes } from '../../../../../platform/domain/kubernetes/pod-resources.ts';
import { isLive, isReady } from '../../../../../platform/domain/kubernetes/pods.ts';
import {
  sameSize,
  sizeAt,
  sizesBefore,
  type Size,
  type SizedSlot,
  type Step,
} from '../../../../../platform/domain/kubernetes/sizes.ts';
import { MINUTE, parseTime } from '../../../../../platform/domain/time.ts';

/** For a pod that never becomes ready. */
const LONGEST_BOOST = 10 * MINUTE;
/** The boost may be the reason that no node has room. */
const LONGEST_UNSCHEDULED = 30;

export function isMarkedAsBoosted({ metadata }: Pod): boolean {
  return metadata.annotations?.[ANNOTATIONS.startupBoost] !== undefined;
}

export function boostMark(boosts: readonly Step[]): string {
  return JSON.stringify(boosts.map(({ container, from, to }) => ({ container, from, to })));
}

/** Those that are in force. Whoever makes a pod can write the mark, so it can only ever lower what the pod has. */
export function boostsOf(pod: Pod): Step[] {
  return marksAt(pod, ['to']);
}

/** What its boosted containers go back to. The same for a pod as `withoutBoost` shows it. */
export function regularSizes(pod: Pod): SizedSlot[] {
  return sizesBefore(marksAt(pod, ['from', 'to']));
}

function marksAt(pod: Pod, ends: readonly ('from' | 'to')[]): Step[] {
  return parseMark(pod.metadata.annotations?.[ANNOTATIONS.startupBoost]).filter((boost) => {
    const { from, to } = boost;
    const size = sizeAt(pod.spec, boost);
    const isWithin = (field: keyof Size): boolean =>
      to[field] === undefined ? from[field] === undefined : isAmount(from[field]) && from[field] <= to[field];
    return size && ends.some((end) => sameSize(size, boost[end])) && isWithin('request') && isWithin('limit');
  });
}

function isAmount(value: unknown): value is number {
  return Number.isSafeInteger(value) && Number(value) > 0;
}

function parseMark(mark: string | undefined): Step[] {
  if (mark === undefined) return [];
  try {
    return (JSON.parse(mark) as Step[]).map(({ container, from, to }) => ({
      container,
      resource: 'cpu',
      from: { request: from.request, limit: from.limit },
      to: { request: to.request, limit: to.limit },
    }));
  } catch {
    return [];
  }
}

/** Decisions see this pod, so that a boost is neither drift nor a value to plan from. */
export function withoutBoost(pod: Pod): Pod {
  const boosts = boostsOf(pod);
  return boosts.length > 0 ? { ...pod, spec: withSizes(pod.spec, sizesBefore(boosts)) } : pod;
}

export function isBoostOver(pod: Pod, now: number): boolean {
  const age = now - parseTime(pod.metadata.creationTimestamp ?? '');
  return isLive(pod) && (isReady(pod) || age >= (pod.spec.nodeName ? LONGEST_BOOST : LONGEST_UNSCHEDULED));
}
