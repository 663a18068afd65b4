import { expect } from 'chai';
import { operations } from '../../generated/operations.ts';
import { expectReply } from './contract.ts';
import { eventually } from './programs.ts';

export const ADMIN_TOKEN = 'an-admin-token-for-tests';

/** A method for each operation. Every reply is checked against the contract; a string body is sent as it is. */
export function apiAt(url, token = ADMIN_TOKEN) {
  const call = async (operationId, { path = {}, query = {}, headers = {}, body } = {}) => {
    const operation = operations[operationId];
    const target = new URL(url + operation.path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(path[name])));
    for (const [name, values] of Object.entries(query)) {
      for (const value of [values].flat()) if (value !== undefined) target.searchParams.append(name, value);
    }
    const response = await fetch(target, {
      method: operation.method.toUpperCase(),
      headers: { ...(token && { authorization: `Bearer ${token}` }), 'content-type': 'application/json', ...headers },
      body: typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const reply = { status: response.status, headers: response.headers, body: text ? JSON.parse(text) : undefined };
    expectReply(operationId, reply);
    return reply;
  };
  return Object.fromEntries(Object.keys(operations).map((id) => [id, (request) => call(id, request)]));
}

/** The body of a reply that must have succeeded. */
export async function ok(call) {
  const { status, body } = await call;
  expect(status, JSON.stringify(body)).to.be.below(300);
  return body;
}

export async function expectProblem(call, status, code) {
  const reply = await call;
  expect([reply.status, reply.body?.code], reply.body?.detail).to.deep.equal([status, code]);
  return reply.body;
}

export async function allPages(list, request = {}) {
  const items = [];
  let token;
  do {
    const page = await ok(list({ ...request, query: { ...request.query, continue: token } }));
    items.push(...page.items);
    token = page.continue;
  } while (token);
  return items;
}

/** Asks for a run of one cluster and returns how it ended. */
export async function rerun(api, cluster) {
  const { requestedAt } = await ok(api.recompute({ query: { cluster } }));
  return eventually(async () => {
    const { lastRun } = (await ok(api.listClusters())).items.find(({ name }) => name === cluster);
    return lastRun?.finishedAt > requestedAt && lastRun;
  });
}
