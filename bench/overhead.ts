// What the contract's machinery costs a small request, and what loading the program costs `allot --help`.
import { execFileSync } from 'node:child_process';
import { connect } from 'node:net';
import { join } from 'node:path';
import { BUILT } from '../test/support/cli.ts';
import { eventually, ROOT, start } from '../test/support/programs.ts';
import { alternate, benchmark, median, millisecondsOf, printRatios } from './measuring.ts';

const CONNECTIONS = 16;
const REQUESTS_EACH = 100;
const ROUNDS = 41;

const LOGIN = JSON.stringify({ username: 'admin', password: 'a password' });
const REQUESTS = {
  GET: 'GET /v1/workloads/eu%2Fshop%2FDeployment%2Fcart/history?limit=10 HTTP/1.1\r\nHost: hub\r\n\r\n',
  POST: `POST /v1/auth/login HTTP/1.1\r\nHost: hub\r\nContent-Type: application/json\r\nContent-Length: ${LOGIN.length}\r\n\r\n${LOGIN}`,
};

async function startServer(kind) {
  const server = start(process.execPath, [join(ROOT, 'bench/overhead-server.js'), kind]);
  const port = () => Number(server.stdout);
  return eventually(port, () => server.stderr);
}

/** On bare sockets, since an HTTP client would cost as much as the servers that it is to compare. */
async function requestsPerSecond(port, request) {
  const keepAsking = () =>
    new Promise((resolve, reject) => {
      let left = REQUESTS_EACH;
      const socket = connect(port, '127.0.0.1', () => socket.write(request)).on('error', reject);
      socket.on('data', (reply) => {
        if (!reply.includes('HTTP/1.1 200')) reject(new Error(reply.toString()));
        else if (--left > 0) socket.write(request);
        else socket.end(resolve);
      });
    });
  const ms = await millisecondsOf(() => Promise.all(Array.from({ length: CONNECTIONS }, keepAsking)));
  return (1000 * CONNECTIONS * REQUESTS_EACH) / ms;
}

await benchmark(async () => {
  const figures = {};
  const ports = [await startServer('hub'), await startServer('express')];
  for (const [method, request] of Object.entries(REQUESTS)) {
    const both = ports.map((port) => () => requestsPerSecond(port, request));
    const [measured, baseline] = (await alternate(ROUNDS, both)).map(median);
    figures[`${method} requests a second, beside bare express`] = { measured, baseline, atLeast: 0.6 };
  }
  const starts = [
    [BUILT, '--help'],
    ['-e', '0'],
  ].map((args) => () => millisecondsOf(() => execFileSync(process.execPath, args, { env: {} })));
  const [measured, baseline] = (await alternate(ROUNDS, starts)).map(median);
  printRatios({ ...figures, 'allot --help, ms, beside node -e 0': { measured, baseline, atMost: 3 } });
});
