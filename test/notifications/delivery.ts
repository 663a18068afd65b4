import { expect } from 'chai';
import { recordChange } from '../../modules/identity/hub/audited.ts';
import { pruneNotifications } from '../../modules/notifications/hub/delivery.ts';
import { operationsGauges } from '../../modules/notifications/hub/gauges.ts';
import { SYSTEM } from '../../platform/domain/caller.ts';
import { allPages, expectProblem, ok } from '../support/api.ts';
import { eventually, freePort } from '../support/programs.ts';
import {
  addChannel,
  addCluster,
  addRule,
  deliveriesOf,
  eventOf,
  ifMatch,
  PRIVATE,
  reason,
  report,
  SECRET,
  settledDeliveries,
  signatureOf,
  startReceiver,
} from './fixtures.ts';

export function deliveryTests(hub) {
  /** A receiver, its channel, and a rule that sends it the events of a new cluster. */
  async function setUp({ answers = [], url, channel: fields, rule } = {}) {
    const receiver = await startReceiver(...answers);
    const cluster = await addCluster(hub.api);
    const channel = await addChannel(hub.api, url ?? receiver.url, fields);
    await addRule(hub.api, [channel], { clusters: [cluster], ...rule });
    return {
      receiver,
      cluster,
      channel,
      send: (...events) => report(hub.api, cluster, ...events),
      settled: () => settledDeliveries(hub.api, channel),
      read: () => ok(hub.api.getNotificationChannel({ path: { channelId: channel.id } })),
      queue: () => hub.db('notification_deliveries').where({ channel_id: channel.id, status: 'pending' }),
    };
  }
  const ago = (interval) => hub.db.raw('now() - ?::interval', [interval]);
  const wake = ({ id }) =>
    hub.db('notification_channels').where({ id }).update({ ready_at: null, recent_attempts: '[]' });

  describe('delivery', () => {
    it('states its limits', async () => {
      const status = { secretsKey: true, links: true, rateLimitPerMinute: 20, retryWindowSeconds: 3600 };
      expect(await ok(hub.api.getNotificationStatus())).to.deep.equal(status);
    });

    it('posts an event once, signed, however many rules match and however often it is reported', async () => {
      const { receiver, cluster, channel, send, settled, read } = await setUp({ channel: { secret: SECRET } });
      await addRule(hub.api, [channel], { clusters: [cluster], namespaces: ['sh*'] });
      const event = eventOf({
        strategy: 'in-place',
        resources: ['cpu'],
        containers: [{ name: 'app', from: { requests: { cpu: '1' } }, to: { requests: { cpu: '500m' } } }],
        message: 'Done with password=hunter2',
        details: { approvedBy: 'sam', error: 'internal' },
      });
      await send(
        event,
        eventOf({ type: 'blocked', reason: 'Cooldown' }),
        eventOf({ type: 'skipped', reason: 'ModeOff' }),
      );
      await send(event);
      const history = await settled();

      expect(receiver.requests).to.have.length(1);
      const [{ headers, body, text }] = receiver.requests;
      expect(headers).to.include({
        'user-agent': `kerf-hub/${hub.platform.version}`,
        'x-kerf-event': 'applied',
        'x-kerf-delivery': event.id,
        'x-kerf-signature': signatureOf(text),
      });
      expect(body).to.deep.equal({
        version: 1,
        timestamp: Number(headers['x-kerf-timestamp']),
        id: event.id,
        kind: 'event',
        time: event.time,
        event: {
          type: 'applied',
          reason: 'RecommendationApplied',
          cluster,
          namespace: 'shop',
          workload: { kind: 'Deployment', name: 'cart' },
          strategy: 'in-place',
          resources: ['cpu'],
          changes: [{ container: 'app', resource: 'cpu', field: 'requests', from: '1', to: '500m' }],
          message: 'Done with password=***',
          details: { approvedBy: 'sam' },
          link: `${hub.platform.site.url}/workloads/${cluster}/shop/Deployment/cart`,
        },
      });
      const summary = `Resized Deployment shop/cart in ${cluster}`;
      expect(history[0]).to.include({ status: 'sent', attempts: 1, httpStatus: 200, eventType: 'applied', summary });
      expect(await read()).to.include({ pending: 0, version: 1, lastSuccessAt: history[0].sentAt });
    });

    it('tells of a recurring block or failure once, and again after the quiet time', async () => {
      const { channel, send, settled } = await setUp({ rule: { eventTypes: ['blocked', 'failed'] } });
      const blocked = (fields) => eventOf({ type: 'blocked', reason: 'Cooldown', ...fields });
      const failed = () => eventOf({ type: 'failed', reason: 'ApplyError' });
      await send(blocked(), blocked(), failed(), blocked({ reason: 'Paused' }));
      await send(blocked(), failed(), blocked({ workload: { namespace: 'shop', kind: 'Deployment', name: 'api' } }));
      expect(await settled()).to.have.length(4);

      const earlier = { quiet_until: hub.db.raw(`quiet_until - interval '61 minutes'`) };
      await hub.db('notification_repeats').where({ channel_id: channel.id }).update(earlier);
      await send(blocked(), failed());
      const history = await settled();
      expect([history.length, history[0].eventType]).to.deep.equal([5, 'failed']);
    });

    it('tells of pauses, and of readiness that falls, but not of a change that is rolled back', async () => {
      const eventTypes = ['automation_paused', 'automation_resumed', 'readiness_degraded'];
      const { receiver, cluster, settled } = await setUp({ rule: { eventTypes } });
      for (const paused of [true, true, false])
        await ok(hub.api.setClusterAutomation({ path: { cluster }, body: { paused, reason } }));
      const move = (tx, from, to) =>
        recordChange(hub.modules.identity, tx, {
          action: 'ReadinessChanged',
          actor: SYSTEM.actor,
          target: { type: 'readiness', id: cluster, cluster },
          reason,
          before: { state: from },
          after: { state: to },
        });
      await hub.db.transaction((tx) => move(tx, 'MetricsOK', 'AutomationReady'));
      await hub.db.transaction((tx) => move(tx, 'AutomationReady', 'Registered').then(() => tx.rollback()));
      await hub.db.transaction((tx) => move(tx, 'AutomationReady', 'MetricsOK'));
      await settled();

      const [paused, , degraded] = receiver.requests.map(({ body }) => body);
      expect(receiver.requests.map(({ body }) => body.event.type)).to.deep.equal(eventTypes);
      expect(paused.event).to.include({ scope: 'cluster', cluster, actor: 'token:1', message: reason });
      expect(degraded.event).to.include({ fromState: 'AutomationReady', toState: 'MetricsOK' });
      const { items } = await ok(
        hub.api.queryConfigAudit({ query: { cluster, action: 'AutomationPaused', order: 'asc' } }),
      );
      expect(paused.id).to.equal(items[0].id);
    });

    it('gives up at once on a refusal or a redirect, and quotes no error page', async () => {
      const answers = [
        [404, {}, `Cannot POST /${PRIVATE}`],
        [307, { location: '/elsewhere' }],
      ];
      const { receiver, send, settled, read } = await setUp({ answers });
      await send(eventOf(), eventOf());
      const history = await settled();
      expect(history.map(({ status, attempts, httpStatus }) => [status, attempts, httpStatus])).to.deep.equal([
        ['failed', 1, 307],
        ['failed', 1, 404],
      ]);
      expect(receiver.requests).to.have.length(2);
      expect((await read()).lastDelivery).to.include({ status: 'failed', error: history[0].lastError });
      expect(JSON.stringify([history, hub.logs])).to.not.include(PRIVATE);
    });

    it('retries an unreachable receiver for an hour', async () => {
      const { channel, send, settled, queue } = await setUp({ url: `http://127.0.0.1:${await freePort()}/${PRIVATE}` });
      await send(eventOf());
      await eventually(async () => (await deliveriesOf(hub.api, channel))[0].attempts > 1);
      await queue().update({ first_attempt_at: ago('1 hour'), next_attempt_at: ago('1 second') });
      const [{ status, lastError }] = await settled();
      expect(status).to.equal('failed');
      expect(lastError).to.include('ECONNREFUSED').and.not.include(PRIVATE);
    });

    it('rests the whole channel on Retry-After, and fails its queue when it is disabled', async () => {
      const { receiver, channel, send, read, settled } = await setUp({ answers: [[429, { 'retry-after': '600' }]] });
      await send(eventOf(), eventOf());
      const { lastDelivery, pending } = await eventually(async () => (await read()).lastDelivery && read());
      expect([lastDelivery.status, pending]).to.deep.equal(['retrying', 2]);
      for (const { nextAttemptAt } of await deliveriesOf(hub.api, channel)) {
        expect(Date.parse(nextAttemptAt) - Date.parse(lastDelivery.at)).to.be.within(570_000, 600_001);
      }

      const body = { name: channel.name, type: 'webhook', enabled: false, reason };
      await ok(hub.api.updateNotificationChannel({ path: { channelId: channel.id }, headers: ifMatch(1), body }));
      await send(eventOf());
      expect((await settled()).map(({ status }) => status)).to.deep.equal(['failed', 'failed']);
      expect(receiver.requests).to.have.length(1);
    });

    it('sends 20 a minute in order, queues the rest, and pages the history', async () => {
      const { receiver, channel, send, settled } = await setUp();
      const events = Array.from({ length: 23 }, () => eventOf());
      await send(...events);
      await eventually(async () => (await deliveriesOf(hub.api, channel, 'sent')).length === 20);
      const waiting = await deliveriesOf(hub.api, channel, 'pending');
      expect(waiting.map(({ attempts }) => attempts)).to.deep.equal([0, 0, 0]);
      expect(Date.parse(waiting[0].nextAttemptAt) - Date.parse(waiting[0].createdAt)).to.be.at.least(60_000);

      await wake(channel);
      const history = await settled();
      expect(receiver.requests.map(({ body }) => body.id)).to.deep.equal(events.map(({ id }) => id));
      const query = { channelId: channel.id, limit: 10 };
      expect(await allPages(hub.api.listNotificationDeliveries, { query })).to.deep.equal(history);
      await expectProblem(hub.api.listNotificationDeliveries({ query: { continue: 'x' } }), 400, 'invalid_continue');
    });

    it('serves other channels while one does not answer', async () => {
      let answer;
      const slow = await setUp({ answers: [new Promise((resolve) => (answer = resolve))] });
      await slow.send(eventOf());
      await slow.receiver.received(1);
      const quick = await setUp();
      await quick.send(eventOf());
      await quick.settled();
      expect(await slow.read())
        .to.include({ pending: 1 })
        .and.not.have.property('lastDelivery');
      answer([204]);
      expect((await slow.settled())[0]).to.include({ status: 'sent', attempts: 1 });
    });

    it("speaks Slack's and Teams' formats, and understands their refusals", async () => {
      const throttled = [200, {}, 'Microsoft Teams endpoint returned HTTP error 429 with ContextId x'];
      const teams = await setUp({ answers: [throttled, [202]], channel: { type: 'teams' } });
      await teams.send(eventOf());
      expect((await teams.settled())[0]).to.include({ status: 'sent', attempts: 2 });
      expect(teams.receiver.requests[0].body.attachments[0].content).to.include({ type: 'AdaptiveCard' });

      const slack = await setUp({ answers: [[410, {}, 'channel_is_archived']], channel: { type: 'slack' } });
      const result = await ok(hub.api.testNotificationChannel({ path: { channelId: slack.channel.id } }));
      expect(result).to.include({
        ok: false,
        httpStatus: 410,
        error: 'The receiver answered 410 Gone (channel_is_archived).',
      });
      expect(slack.receiver.requests[0].body.blocks[0]).to.include({ type: 'header' });
      expect((await slack.settled())[0]).to.include({ kind: 'test', status: 'failed', attempts: 1 });
    });

    it('says what to do about a URL that another key has encrypted', async () => {
      const [{ channel }, other] = [await setUp(), await setUp()];
      const { sealed_url } = await hub.db('notification_channels').where({ id: other.channel.id }).first();
      await hub.db('notification_channels').where({ id: channel.id }).update({ sealed_url });
      const { error } = await ok(hub.api.testNotificationChannel({ path: { channelId: channel.id } }));
      expect(error).to.include('--secrets-key-file');
    });

    it('prunes the history and the queue, and the counters do not fall', async () => {
      const { channel, send, settled, read } = await setUp({ answers: [[200], [503, { 'retry-after': '600' }]] });
      await send(eventOf(), eventOf());
      await eventually(async () => (await read()).lastDelivery?.status === 'retrying');
      const counters = async () =>
        (await operationsGauges(hub.modules.notifications)).at(-1).samples.map(({ value }) => value);
      const [sent, failed] = await counters();
      expect(sent).to.be.above(0);

      await hub
        .db('notification_deliveries')
        .where({ channel_id: channel.id })
        .update({ created_at: ago('31 days') });
      await pruneNotifications(hub.db, new AbortController().signal);
      expect(await settled()).to.deep.equal([]);
      expect(await counters()).to.deep.equal([sent, failed + 1]);
    });
  });
}
