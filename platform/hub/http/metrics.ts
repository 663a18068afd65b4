// Anyone may read how this replica is doing. What /metrics says of the fleet takes a credential.
import { timingSafeEqual } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { parse as parseCookies } from 'cookie';
import type { Request, RequestHandler, Response } from 'express';
import { isUnavailable } from '../../../db/database.ts';
import { sha256Of } from '../../adapters/digest.ts';
import { SESSION_COOKIE, type Access } from '../../domain/caller.ts';
import { FleetMetrics } from '../metrics/fleet.ts';
import { contextOf } from './request-context.ts';
import type { Surface } from './surface.ts';

/** The page is read once for all scrapers, so a credential that is limited to teams or a cluster is refused. */
const ACCESS: Access = { allow: ['metrics', 'viewer'], teamScoped: false };

const NO_CREDENTIAL = '# The series about the fleet need a token with the role metrics.\n';

export function serveMetrics(surface: Surface): RequestHandler {
  const {
    metrics: { registry },
    log,
  } = surface.platform;
  const fleet = new FleetMetrics(surface.gauges, log);

  const fleetFor = async (request: Request, response: Response): Promise<string> => {
    const cookies = parseCookies(request.get('Cookie') ?? '');
    const authorization = request.get('Authorization');
    if (authorization === undefined && !cookies[SESSION_COOKIE]) return NO_CREDENTIAL;
    if (await isTokenOfFile(surface, authorization)) return fleet.text();
    try {
      await surface.admission.admit(ACCESS, { request, pathParameters: {}, cookies, context: contextOf(response) });
    } catch (error) {
      // The credential cannot be checked. A failed scrape would hide the cause, and silence its alert.
      if (isUnavailable(error)) return fleet.unreadable();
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
async function isTokenOfFile(
  { metricsTokenFile: file, platform: { log } }: Surface,
  authorization = '',
): Promise<boolean> {
  const given = /^Bearer +(\S+) *$/i.exec(authorization)?.[1];
  if (!file || !given) return false;
  const token = await readFile(file, 'utf8').catch((err: unknown) => {
    log.warn({ err }, 'could not read --metrics-token-file');
    return '';
  });
  return timingSafeEqual(Buffer.from(sha256Of(given)), Buffer.from(sha256Of(token.trim())));
}
