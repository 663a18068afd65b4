// Refusals in the form that Kubernetes clients understand. They decide what to do next by the `reason`.
import type { KubernetesStatus, KubernetesStatusCause, KubernetesStatusDetails } from '../../../generated/models.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { GROUP, type StoredLease } from './lease.ts';

const REASONS: Partial<Record<number | string, string>> = {
  400: 'BadRequest',
  401: 'Unauthorized',
  403: 'Forbidden',
  404: 'NotFound',
  405: 'MethodNotAllowed',
  409: 'Conflict',
  410: 'Expired',
  413: 'RequestEntityTooLarge',
  415: 'UnsupportedMediaType',
  422: 'Invalid',
  429: 'TooManyRequests',
  500: 'InternalError',
  503: 'ServiceUnavailable',
  already_exists: 'AlreadyExists',
};

const STATUS = { apiVersion: 'v1', kind: 'Status', metadata: {} } as const;

/** A refusal that concerns one Lease. */
class LeaseProblem extends Problem {
  readonly details: KubernetesStatusDetails;

  constructor(status: number, code: string, message: string, details: KubernetesStatusDetails) {
    super(status, code, message);
    this.details = { group: GROUP, kind: 'leases', ...details };
  }
}

export function failureOf(problem: Problem): KubernetesStatus {
  const { status, code, message } = problem;
  const details = problem instanceof LeaseProblem ? problem.details : undefined;
  return { ...STATUS, status: 'Failure', message, reason: REASONS[code] ?? REASONS[status], details, code: status };
}

export function deletionOf({ name, uid }: StoredLease): KubernetesStatus {
  return { ...STATUS, status: 'Success', details: { name, group: GROUP, kind: 'leases', uid }, code: 200 };
}

function subject(name: string): string {
  return `leases.${GROUP} "${name}"`;
}

export function badRequest(message: string): Problem {
  return new Problem(400, 'invalid_request', message);
}

export function notFound(name: string): Problem {
  return new LeaseProblem(404, 'not_found', `${subject(name)} not found`, { name });
}

export function alreadyExists(name: string): Problem {
  return new LeaseProblem(409, 'already_exists', `${subject(name)} already exists`, { name });
}

export function conflict(name: string, cause: string): Problem {
  return new LeaseProblem(409, 'version_conflict', `${subject(name)} ${cause}. Read it and try again.`, { name });
}

export function invalid(name: string, causes: KubernetesStatusCause[]): Problem {
  const message = `${subject(name)} is invalid: ${causes.map(({ field, message }) => `${field} ${message}`).join('; ')}.`;
  return new LeaseProblem(422, 'invalid_lease', message, { name, causes });
}
