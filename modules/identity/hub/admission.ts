import type { Request } from 'express';
import { ANONYMOUS, authorize, type Access, type Caller } from '../../../platform/domain/caller.ts';
import { SESSION_COOKIE } from '../../../platform/domain/cookies.ts';
import { Problem } from '../../../platform/domain/problem.ts';
import { findCaller, requireCsrfToken } from './sessions.ts';
import { authenticate } from './tokens.ts';
import type { Hub } from '../../../platform/hub/hub.ts';
import type { RequestContext } from '../../../platform/hub/http/request-context.ts';

interface Arrival {
  request: Request;
  pathParameters: Partial<Record<string, string>>;
  cookies: Partial<Record<string, string>>;
  context: RequestContext;
}

/** Finds out who is calling, and refuses unless the operation's `x-access` lets them in. */
export async function admit(hub: Hub, access: Access, arrival: Arrival): Promise<Caller> {
  const { request, context } = arrival;
  const isWrite = !['GET', 'HEAD'].includes(request.method);
  if (access.allow.includes('anyone')) {
    // There is no CSRF token yet to stop another site's form from signing a browser in to an account of its choosing.
    if (isWrite && ['cross-site', 'same-site'].includes(request.get('Sec-Fetch-Site') ?? '')) {
      throw new Problem(403, 'csrf_invalid', "A browser may send this only from the hub's own pages.");
    }
    return ANONYMOUS;
  }
  const caller = await identify(hub, arrival);
  context.actor = caller.actor.name;
  if (caller.session && isWrite) requireCsrfToken(caller.session, request.get('X-CSRF-Token'));
  authorize(caller, access, arrival.pathParameters);
  return caller;
}

/** A live session counts before a token that comes with it. */
async function identify(hub: Hub, { request, cookies }: Arrival): Promise<Caller> {
  const cookie = cookies[SESSION_COOKIE];
  const authorization = request.get('Authorization');
  const caller = await findCaller(hub, cookie);
  if (caller) return caller;
  if (cookie && !authorization) throw new Problem(401, 'unauthorized', 'The session has ended. Sign in again.');
  return authenticate(hub.db, authorization);
}
