import express, { type Express } from 'express';
import { isReachable } from '../../../db/database.ts';
import { Problem } from '../../domain/problem.ts';
import { createApi } from './api.ts';
import { createConsole } from './console.ts';
import { serveMetrics } from './metrics.ts';
import { databaseUnavailable, sendProblem } from './problems.ts';
import { createReference } from './reference.ts';
import { contextOf, trackRequests } from './request-context.ts';
import type { Surface } from './surface.ts';

export async function createApp(surface: Surface): Promise<Express> {
  const { db, log, metrics } = surface.platform;
  // An ingress that blocks /metrics lets /Metrics through.
  const app = express().disable('x-powered-by').disable('etag').enable('case sensitive routing');
  // Anyone can send X-Forwarded-For, so it counts only as far back as it was written by these.
  app.set('trust proxy', surface.options.trustedProxies ?? []);
  app.use(trackRequests(log, metrics));
  app.use((request, response, next) => {
    contextOf(response).dialect = surface.dialects.find(({ paths }) => paths.test(request.path));
    response.set({ 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff' });
    next();
  });

  app.get('/healthz', (_, response) => {
    response.type('text').send('ok\n');
  });
  app.get('/readyz', async (_, response) => {
    if (!(await isReachable(db))) throw databaseUnavailable();
    response.type('text').send('ok\n');
  });
  app.get('/metrics', serveMetrics(surface));

  app.use(await createApi(surface));
  app.use(createConsole());
  app.use(createReference());
  app.use(() => {
    throw new Problem(
      404,
      'not_found',
      'There is no such path; /docs lists them. Write each slash in a workload id as %2F.',
    );
  });
  app.use(sendProblem);
  return app;
}
