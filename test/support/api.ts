import { randomUUID } from 'node:crypto';
import { expect } from 'chai';
import { operations } from '../../generated/operations.ts';
import { expectReply } from './contract.ts';
import { eventually } from './programs.ts';

export const ADMIN_TOKEN = 'an-admin-token-for-tests';
export const PASSWORD = 'a password for tests';

/** A method for each operation. Every reply is checked against the contract; a string body is sent as it is. */
export function apiAt(url, token = ADMIN_TOKEN, ownHeaders = {}, check = expectReply) {
  const call = async (operationId, { path = {}, query = {}, headers = {}, body } = {}) => {
    const operation = operations[operationId];
    const target = new URL(url + operation.path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(path[name])));
    for (const [name, values] of Object.entries(query)) {
      for (const value of [values].flat()) if (value !== undefined) target.searchParams.append(name, value);
    }
    const response = await fetch(target, {
      method: operation.method.toUpperCase(),
      redirect: 'manual',
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        'content-type': operation.takesForm ? 'application/x-www-form-urlencoded' : 'application/json',
        ...ownHeaders,
        ...headers,
      },
      body: encodeBody(body, operation),
    });
    const content = decodeBody(await response.text(), response.headers.get('content-type') ?? '');
    const reply = { status: response.status, headers: response.headers, body: content };
    check(operationId, reply);
    return reply;
  };
  return Object.fromEntries(Object.keys(operations).map((id) => [id, (request) => call(id, request)]));
}

function decodeBody(text, type) {
  if (type.startsWith('text/')) return text;
  if (type.includes('stream=watch')) return (text.match(/.+\n/g) ?? []).map((line) => JSON.parse(line));
  return text ? JSON.parse(text) : undefined;
}

function encodeBody(body, { takesForm }) {
  if (body === undefined || typeof body === 'string' || body instanceof Uint8Array) return body;
  if (!takesForm) return JSON.stringify(body);
  return new URLSearchParams(Object.entries(body ?? {}).filter(([, value]) => value !== undefined)).toString();
}

/** The `name=value` of a cookie that a reply sets. */
export function cookieOf({ headers }, name) {
  return headers
    .getSetCookie()
    .find((cookie) => cookie.startsWith(`${name}=`))
    ?.split(';')[0];
}

/** The API on a session, which it also holds as `me` and `cookie`. */
export async function onSession(url, cookie) {
  const me = await ok(apiAt(url, null, { cookie }).getMe());
  return { ...apiAt(url, null, { cookie, 'x-csrf-token': me.csrfToken }), me, cookie };
}

export async function signIn(url, username, password = PASSWORD) {
  const reply = await apiAt(url, null).login({ body: { username, password } });
  await ok(reply);
  return onSession(url, cookieOf(reply, 'kerf_session'));
}

/** Creates a user and signs in. The teams in `teamRoles` must exist. */
export async function asNewUser(hub, fields = {}) {
  const defaults = { username: `user-${randomUUID()}`, role: 'viewer', password: PASSWORD, mustChangePassword: false };
  const body = { ...defaults, ...fields, reason: 'for a test' };
  await ok(hub.api.createUser({ body: { ...body, role: body.role ?? 'viewer' } }));
  return signIn(hub.url, body.username, body.password);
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
