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
  const { createApp } = await import('../dist/platform/hub/http/app.js');
  const { Metrics } = await import('../dist/platform/hub/metrics/process.js');
  const { admit, bindToTeam } = await import('../dist/modules/identity/hub/admission.js');
  const { kubernetesDialect } = await import('../dist/modules/coordination/hub/dialect.js');
  const reply = () => ({ status: 200, body: BODY });
  return createApp({
    platform: { log: pino(destination('/dev/null')), metrics: new Metrics() },
    options: {},
    handlers: { getWorkloadHistory: reply, login: reply },
    admission: {
      admit: (_, arrival) => admit({}, { allow: ['anyone'] }, arrival),
      bindToTeam: (caller) => bindToTeam({}, caller, { allow: ['anyone'] }),
    },
    dialects: [kubernetesDialect],
    gauges: {},
  });
}

const app = process.argv[2] === 'hub' ? await hubApp() : bareExpress();
const server = app.listen(0, '127.0.0.1', () => process.stdout.write(`${server.address().port}\n`));
