import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { ok } from '../support/api.ts';
import { atTheEnd } from '../support/cleanup.ts';
import { eventually } from '../support/programs.ts';

export const reason = 'test';
export const SECRET = 'a-signing-secret-for-tests';
/** Stands for the part of a URL that is a credential. */
export const PRIVATE = 'private-part';
export const FAST = { notifications: { allowHttp: true, firstRetry: 0.02, pollEvery: 0.05 } };

export const ifMatch = (version) => ({ 'if-match': `"${version}"` });
export const signatureOf = (text) => `sha256=${createHmac('sha256', SECRET).update(text).digest('hex')}`;

/** A server on loopback. Each answer is `[status, headers, body]` or a promise of it; the last one repeats. */
export async function startReceiver(...answers) {
  const receiver = { requests: [], answers };
  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    receiver.requests.push({ path: request.url, headers: request.headers, text, body: text && JSON.parse(text) });
    const next = receiver.answers.length > 1 ? receiver.answers.shift() : receiver.answers[0];
    const [status, headers, body] = (await next) ?? [200];
    response.writeHead(status, headers).end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const stop = () => server.close().closeAllConnections();
  atTheEnd(stop);
  const received = (count) => eventually(() => receiver.requests.length >= count && receiver.requests);
  return Object.assign(receiver, { origin, url: `${origin}/${PRIVATE}`, stop, received });
}

let count = 0;
export const newName = (prefix) => `${prefix}-${++count}`;

export function addChannel(api, url, fields) {
  return ok(
    api.createNotificationChannel({ body: { name: newName('channel'), type: 'webhook', url, reason, ...fields } }),
  );
}

export function addRule(api, channels, fields) {
  const body = { name: newName('rule'), eventTypes: ['applied'], channelIds: channels.map(({ id }) => id), reason };
  return ok(api.createNotificationRule({ body: { ...body, ...fields } }));
}

export async function addCluster(api, fields) {
  const body = { name: newName('cluster'), environment: 'prod', reason, ...fields };
  await ok(api.createCluster({ body }));
  return body.name;
}

export function eventOf(fields) {
  const workload = { namespace: 'shop', kind: 'Deployment', name: 'cart' };
  const time = new Date(Date.now() - 60_000).toISOString();
  return { id: crypto.randomUUID(), type: 'applied', reason: 'RecommendationApplied', time, workload, ...fields };
}

export const report = (api, cluster, ...items) => ok(api.reportEvents({ path: { cluster }, body: { items } }));

export async function deliveriesOf(api, channel, status) {
  return (await ok(api.listNotificationDeliveries({ query: { channelId: channel.id, status } }))).items;
}

/** The channel's history, once nothing is queued for it. */
export function settledDeliveries(api, channel) {
  return eventually(async () => {
    const items = await deliveriesOf(api, channel);
    return items.every(({ status }) => status !== 'pending') && items;
  });
}

export async function setDigest(api, fields) {
  const { version } = await ok(api.getNotificationDigest());
  const body = { enabled: false, weekday: 1, time: '09:00', timezone: 'UTC', channelIds: [], reason, ...fields };
  return api.updateNotificationDigest({ headers: ifMatch(version), body });
}
