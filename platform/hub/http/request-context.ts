import { randomUUID } from 'node:crypto';
import type { Request, RequestHandler, Response } from 'express';
import type { Logger } from 'pino';
import type { OperationId } from '../../../generated/operations.ts';
import { Problem } from '../../domain/problem.ts';
import type { Metrics } from '../metrics/process.ts';

export interface RequestContext {
  id: string;
  log: Logger;
  /** Aborted when the caller hangs up before the reply is complete. */
  signal: AbortSignal;
  operation?: string;
  actor?: string;
  /** A success is logged only for debugging. */
  isRoutine?: boolean;
  dialect?: Dialect;
}

/** For routes whose clients were written for another server, and expect its bodies and errors. */
export interface Dialect {
  paths: RegExp;
  readBody: (request: Request, limitKiB: number) => Promise<object>;
  errorBodyOf(problem: Problem): object;
  /** The last event of a stream that has begun. */
  errorEventOf(problem: Problem): object;
  /** For any other of its paths, which no other part of the hub may answer. */
  notFound: string;
  /** Their successes are logged only for debugging. */
  routine: OperationId[];
}

const ACCEPTABLE_ID = /^[\w.-]{1,128}$/;
/** What nginx logs for a caller that hung up. */
const CLIENT_CLOSED = 499;

export function contextOf(response: Response): RequestContext {
  return response.locals.context as RequestContext;
}

/** Gives each request an id, and when it ends a log line and a measurement. Headers, query and body are never logged. */
export function trackRequests(log: Logger, metrics: Metrics): RequestHandler {
  return (request, response, next) => {
    const given = request.get('X-Request-Id') ?? '';
    const id = ACCEPTABLE_ID.test(given) ? given : randomUUID();
    const hungUp = new AbortController();
    const context: RequestContext = { id, log, signal: hungUp.signal };
    const { method, path } = request;
    const stopTimer = metrics.requests.startTimer();
    response.locals.context = context;
    response.set('X-Request-Id', id);

    response.on('close', () => {
      if (!response.writableEnded) hungUp.abort();
      const { operation, actor, isRoutine } = context;
      const status = response.writableEnded ? response.statusCode : CLIENT_CLOSED;
      const ms = Math.round(stopTimer({ operation: operation ?? 'other', status }) * 1000);
      // Probes and scrapes would drown out everything else.
      const isNotable = (operation !== undefined && !isRoutine) || status >= 400;
      log[isNotable ? 'info' : 'debug']({ request: id, method, path, operation, actor, status, ms }, 'request');
    });
    next();
  };
}
