// Every error leaves the hub through here, as RFC 9457 problem details or in the route's dialect.
import { STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { ErrorRequestHandler } from 'express';
import { isDiskFull, isUnavailable } from '../../../db/database.ts';
import { isKeyReplaced } from '../../../db/secrets-key.ts';
import type { Problem as ProblemDetails } from '../../../generated/models.ts';
import { Problem, RateLimited } from '../../domain/problem.ts';
import { keyReplaced } from '../secrets.ts';
import { contextOf } from './request-context.ts';

const CONTENT_TYPE = 'application/problem+json';

export const sendProblem: ErrorRequestHandler = (error: unknown, request, response, next) => {
  const { log, id, signal, dialect } = contextOf(response);
  if (signal.aborted) return;
  if (response.headersSent && !dialect) {
    next(error);
    return;
  }
  const problem = asProblem(error, id);
  if (problem.status >= 500) log.error({ request: id, err: error }, 'request failed');
  if (dialect && response.headersSent) {
    response.end(`${JSON.stringify(dialect.errorEventOf(problem))}\n`);
    return;
  }
  if (problem.status === 401) response.set('WWW-Authenticate', 'Bearer');
  if (problem instanceof RateLimited) response.set('Retry-After', String(problem.retryAfter));
  response.status(problem.status).setHeader('Content-Type', dialect ? 'application/json' : CONTENT_TYPE);
  response.end(JSON.stringify(dialect?.errorBodyOf(problem) ?? detailsOf(problem, request.path)));
};

/** For what Node's parser refuses before there is a request. */
export function refuseMalformedHttp(error: NodeJS.ErrnoException, socket: Duplex): void {
  const problem =
    error.code === 'HPE_HEADER_OVERFLOW'
      ? new Problem(431, 'headers_too_large', 'The URL and the headers together may hold at most 16 KiB.')
      : error.code === 'ERR_HTTP_REQUEST_TIMEOUT'
        ? new Problem(408, 'request_timeout', 'The request took too long to arrive.')
        : new Problem(400, 'invalid_request', 'The request is not valid HTTP.');
  const body = JSON.stringify(detailsOf(problem));
  const head = [
    `HTTP/1.1 ${problem.status} ${STATUS_CODES[problem.status] ?? ''}`,
    `Content-Type: ${CONTENT_TYPE}`,
    `Content-Length: ${Buffer.byteLength(body)}`,
    'Connection: close',
  ];
  if (socket.writable) socket.end(`${head.join('\r\n')}\r\n\r\n${body}`, () => socket.destroy());
  else socket.destroy();
}

export function databaseUnavailable(): Problem {
  return new Problem(503, 'database_unavailable', 'The database cannot be reached, or is busy. Try again shortly.');
}

function asProblem(error: unknown, requestId: string): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof URIError) return new Problem(400, 'invalid_path', 'The path has a malformed percent escape.');
  if (isDiskFull(error)) return new Problem(507, 'storage_full', "The database's disk is full. Make room on it.");
  if (isKeyReplaced(error)) return keyReplaced();
  if (isUnavailable(error)) return databaseUnavailable();
  return new Problem(500, 'internal', `The hub failed. Its log has the cause, under request ${requestId}.`);
}

function detailsOf({ status, code, message }: Problem, path?: string): ProblemDetails {
  return { type: 'about:blank', title: STATUS_CODES[status], status, detail: message, instance: path, code };
}
