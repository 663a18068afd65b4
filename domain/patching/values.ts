// Decides the request and the limit of one resource of one container. Amounts are millicores or bytes.
import type { ContainerRecommendation, Quantity, ResourceName } from '../../generated/models.ts';
import { isNear } from '../kubernetes/sizes.ts';
import { parseQuantity } from '../quantity.ts';

export interface Values {
  requests?: number;
  limits?: number;
}

export function amountOf(quantity: Quantity | undefined, resource: ResourceName): number | undefined {
  return quantity === undefined ? undefined : parseQuantity(quantity, resource);
}

/** What the manifest should say instead of `written`, before any guard. */
export function targetValues(written: Values, advice: ContainerRecommendation, resource: ResourceName): Values {
  const requests = amountOf(advice.recommended.requests?.[resource], resource);
  if (!requests) return written;
  const limits = targetLimit(written, advice, resource);
  const exact = withRoom({ requests, limits });
  // Recommendations move a little with every run. Following them would make each `--check` fail.
  const settled = {
    requests: isNear(written.requests, exact.requests) ? written.requests : exact.requests,
    limits: isNear(written.limits, exact.limits) ? written.limits : exact.limits,
  };
  return withRoom(settled).limits === settled.limits ? settled : exact;
}

/** Keeps the increases of `target`. A limit where there was none is a decrease. */
export function withoutDecreases(written: Values, target: Values, running: Values): Values {
  // Kubernetes takes a missing request from the limit, and else from the namespace's defaults.
  const request = written.requests ?? written.limits ?? running.requests ?? 0;
  const limit = written.limits ?? running.limits ?? Infinity;
  const limits = (target.limits ?? Infinity) < limit ? written.limits : target.limits;
  if ((target.requests ?? request) >= request) return withRoom({ requests: target.requests, limits });
  // A request that came from the limit would otherwise move with it.
  const followsLimit = written.requests === undefined && limits !== written.limits;
  return withRoom({ requests: followsLimit ? request : written.requests, limits });
}

export function areEqual(a: Values, b: Values): boolean {
  return a.requests === b.requests && a.limits === b.limits;
}

function targetLimit(written: Values, advice: ContainerRecommendation, resource: ResourceName): number | undefined {
  if (advice.removeLimits?.includes(resource)) return undefined;
  const limit = amountOf(advice.recommended.limits?.[resource], resource);
  const request = amountOf(advice.recommended.requests?.[resource], resource);
  // A limit that is merely kept is no advice. It may be a LimitRange's default, which does not belong in a manifest.
  const isKept = limit === amountOf(advice.current.limits?.[resource], resource) && limit !== request;
  return isKept || !limit ? written.limits : limit;
}

function withRoom({ requests, limits }: Values): Values {
  return { requests, limits: limits === undefined ? undefined : Math.max(limits, requests ?? 0) };
}
