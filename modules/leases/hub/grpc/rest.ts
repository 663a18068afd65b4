import type { RequestListener } from 'node:http';
import express, { type ErrorRequestHandler } from 'express';
import { Problem } from '../../../../platform/domain/problem.ts';
import { sendProblem } from '../../../../platform/hub/http/problems.ts';
import { trackRequests } from '../../../../platform/hub/http/request-context.ts';
import { authenticate } from '../../../identity/hub/tokens.ts';
import type { LeasesHub } from '../context.ts';

/**
 * The part of the REST API that a ClientConfig reaches. This port is often open to a whole lab while the API's is not,
 * so no other credential works here.
 */
export function restForClients(hub: LeasesHub, api: RequestListener): RequestListener {
  const track = trackRequests(hub.log, hub.metrics);
  const refuse: ErrorRequestHandler = (error, request, response, next) => {
    void track(request, response, () => void sendProblem(error, request, response, next));
  };
  return express()
    .disable('x-powered-by')
    .use(async (request, response) => {
      if (!request.path.startsWith('/v1/namespaces/')) {
        throw new Problem(404, 'not_found', 'This is the gRPC port. Of the REST API it serves only /v1/namespaces/.');
      }
      const { client } = await authenticate(hub.identity, request.get('Authorization'));
      if (!client) throw new Problem(403, 'role_forbidden', "The gRPC port takes only a Client's token.");
      delete request.headers.cookie;
      api(request, response);
    })
    .use(refuse);
}
