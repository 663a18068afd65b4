// What the HTTP server is given to serve. It knows no module.
import type { Request } from 'express';
import type { OperationId } from '../../../generated/operations.ts';
import type { Access, Caller } from '../../domain/caller.ts';
import type { Family } from '../metrics/families.ts';
import type { Platform } from '../platform.ts';
import type { Dialect, RequestContext } from './request-context.ts';

export interface Surface {
  platform: Platform;
  options: HttpOptions;
  /** Holds a token that reads /metrics and nothing else. */
  metricsTokenFile?: string;
  handlers: Record<OperationId, (request: object) => unknown>;
  admission: Admission;
  dialects: Dialect[];
  gauges: Record<string, () => Promise<Family[]>>;
}

export interface HttpOptions {
  /** Addresses and CIDR ranges whose X-Forwarded-For is believed. */
  trustedProxies?: string[];
  /** Lets a browser send the cookies over plain HTTP. */
  insecureCookies?: boolean;
}

export interface Admission {
  /** Finds out who is calling, and refuses unless `access` lets them in. */
  admit(access: Access, arrival: Arrival): Promise<Caller>;
  /** Narrows the caller to the workload's team, where only a role on that team allows the change. */
  bindToTeam(caller: Caller, access: Access, workloadId?: string): Promise<Caller>;
}

export interface Arrival {
  request: Request;
  pathParameters: Partial<Record<string, string>>;
  cookies: Partial<Record<string, string>>;
  context: RequestContext;
}
