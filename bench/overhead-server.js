// Serves two small requests, through the built hub's routing and validation or through bare express.
import process from 'node:process';
import express from 'express';
import { destination, pino } from 'pino';

const BODY = { items: [] };

function bareExpress() {
  return express()
    .get('/v1/workloads/:id/history', (_, response) => response.json(BODY))
    .post('/v1/auth/login', express.json(), (_, response) => response.json(BODY));
}

/** The handlers are replaced and nobody signs in, so that no database is involved. All else is as in production. */
async function hubApp() {
  const { operations } = await import('../dist/generated/operations.js');
  const { handlers } = await import('../dist/apps/hub/handlers.js');
  const { createApp } = await import('../dist/platform/hub/http/app.js');
  const { Metrics } = await import('../dist/platform/hub/metrics/process.js');
  operations.getWorkloadHistory.access = operations.login.access;
  handlers.getWorkloadHistory = handlers.login = () => ({ status: 200, body: BODY });
  return createApp({ hub: { options: {} }, log: pino(destination('/dev/null')), metrics: new Metrics() });
}

const app = process.argv[2] === 'hub' ? await hubApp() : bareExpress();
const server = app.listen(0, '127.0.0.1', () => process.stdout.write(`${server.address().port}\n`));
