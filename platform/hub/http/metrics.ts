// Anyone may read how this replica is doing. What /metrics says of the fleet takes a credential.
import { timingSafeEqual } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { parse as parseCookies } from 'cookie';
import type { Request, RequestHandler, Response } from 'express';
import { sha256Of } from '../../adapters/digest.ts';
import { isUnavailable } from '../../../db/database.ts';
import type { Access } from '../../domain/caller.ts';
import { SESSION_COOKIE } from '../../domain/cookies.ts';
import type { Hub } from '../hub.ts';
import type { Metrics } from '../metrics/process.ts';
import { FleetMetrics, unreadableFleet } from '../metrics/fleet.ts';
import { admit } from '../../../modules/identity/hub/admission.ts';
import { contextOf } from './request-context.ts';

/** The page is read once for all scrapers, so a credential that is limited to teams or a cluster is refused. */
const ACCESS: Access = { allow: ['metrics', 'viewer'], teamScoped: false };

const NO_CREDENTIAL = '# The series about the fleet need a token with the role metrics.\n';

export function serveMetrics(hub: Hub, { registry }: Metrics): RequestHandler {
  const fleet = new FleetMetrics(hub);

  const fleetFor = async (request: Request, response: Response): Promise<string> => {
    const cookies = parseCookies(request.get('Cookie') ?? '');
    const authorization = request.get('Authorization');
    if (authorization === undefined && !cookies[SESSION_COOKIE]) return NO_CREDENTIAL;
    if (await isTokenOfFile(hub, authorization)) return fleet.text();
    try {
      await admit(hub, ACCESS, { request, pathParameters: {}, cookies, context: contextOf(response) });
    } catch (error) {
      // The credential cannot be checked. A failed scrape would hide the cause, and silence its alert.
      if (isUnavailable(error)) return unreadableFleet();
      throw error;
    }
    return fleet.text();
  };

  return async (request, response) => {
    const ofFleet = await fleetFor(request, response);
    response.type(registry.contentType).send((await registry.metrics()) + ofFleet);
  };
}

/** The file is read for each scrape, so that a Secret can change under a running hub. */
async function isTokenOfFile({ options, log }: Hub, authorization = ''): Promise<boolean> {
  const file = options.savings?.metricsTokenFile;
  const given = /^Bearer +(\S+) *$/i.exec(authorization)?.[1];
  if (!file || !given) return false;
  const token = await readFile(file, 'utf8').catch((err: unknown) => {
    log.warn({ err }, 'could not read --metrics-token-file');
    return '';
  });
  return timingSafeEqual(Buffer.from(sha256Of(given)), Buffer.from(sha256Of(token.trim())));
}
