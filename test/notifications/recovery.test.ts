import { expect } from 'chai';
import { expectProblem, ok } from '../support/api.ts';
import { serveOn } from '../support/cli.ts';
import { ENGINES, onEachEngine, startTestHub } from '../support/hub.ts';
import { eventually, needs } from '../support/programs.ts';
import {
  addChannel,
  addCluster,
  addRule,
  deliveriesOf,
  eventOf,
  FAST,
  reason,
  report,
  SECRET,
  settledDeliveries,
  signatureOf,
  startReceiver,
} from './fixtures.ts';

const NEVER = new Promise(() => undefined);

onEachEngine('a hub that is killed', (newStorage) => {
  it('delivers, signed, to a receiver that fails, then answers 429, then succeeds', async () => {
    const storage = await newStorage();
    const first = await serveOn(storage, ['--notify-allow-http', '--notify-first-retry', '1s']);
    const { api } = first;
    const flaky = await startReceiver([500], [429, { 'retry-after': '600' }], [200]);
    // This one is in the middle of an attempt at the moment of the kill.
    const hanging = await startReceiver(NEVER, [200]);
    const channels = await Promise.all([flaky, hanging].map(({ url }) => addChannel(api, url, { secret: SECRET })));
    await addRule(api, channels);
    const event = eventOf();
    await report(api, await addCluster(api), event);
    await eventually(async () => (await deliveriesOf(api, channels[0]))[0].httpStatus === 429);
    await hanging.received(1);
    await first.stop('SIGKILL');

    const second = await startTestHub(storage, { options: FAST });
    expect(flaky.requests).to.have.length(2);
    const sooner = (column) => ({ [column]: second.db.raw(`?? - interval '10 minutes'`, [column]) });
    await second.db('notification_deliveries').update(sooner('next_attempt_at'));
    await second.db('notification_channels').update({ ...sooner('ready_at'), ...sooner('claimed_until') });
    expect((await settledDeliveries(second.api, channels[0]))[0]).to.include({ status: 'sent', attempts: 3 });
    expect((await settledDeliveries(second.api, channels[1]))[0]).to.include({ status: 'sent', attempts: 2 });
    expect([flaky.requests.length, hanging.requests.length]).to.deep.equal([3, 2]);
    for (const { headers, text } of [...flaky.requests, ...hanging.requests]) {
      expect(headers).to.include({ 'x-kerf-delivery': event.id, 'x-kerf-signature': signatureOf(text) });
    }
    if (storage.dataDir)
      expect(
        (await ok(second.api.getMaintenance())).components.filter(({ component }) => component === 'hub'),
      ).to.have.length(1);
    await second.stop();
  });
});

describe('two replicas', () => {
  needs('postgres');
  let storage, first, second;
  const leaders = async ({ api }) =>
    (await ok(api.getMaintenance())).components
      .filter(({ component }) => component === 'hub')
      .map(({ leader }) => leader);
  before(async () => {
    storage = await ENGINES.PostgreSQL();
    first = await startTestHub(storage, { options: FAST });
    second = await startTestHub(storage, { options: FAST });
  });
  after(() => Promise.all([first?.stop(), second?.stop()]));

  it('send each message once, in order, and share the rate', async () => {
    const receiver = await startReceiver();
    const channel = await addChannel(first.api, receiver.url);
    await addRule(first.api, [channel]);
    const events = Array.from({ length: 22 }, () => eventOf());
    await report(second.api, await addCluster(first.api), ...events);
    await eventually(async () => (await deliveriesOf(first.api, channel, 'sent')).length >= 20);
    expect(receiver.requests.map(({ body }) => body.id)).to.deep.equal(events.slice(0, 20).map(({ id }) => id));
    expect(receiver.requests[0].body.event, 'without --public-url').to.not.have.property('link');
  });

  it('show one leader, and pass over one that has gone quiet', async () => {
    expect([await leaders(second), await leaders(first)]).to.deep.equal([
      [true, false],
      [true, false],
    ]);
    const dead = { component: 'hub', id: 'dead', instance: 'dead', version: '0.0.1', started_at: new Date(0) };
    await first.db('component_check_ins').insert({ ...dead, last_seen_at: new Date(Date.now() - 80_000) });
    expect(await leaders(first)).to.deep.equal([false, true, false]);
    await first.db('component_check_ins').where({ id: 'dead' }).delete();
  });

  it('hand over the lead and an attempt under way when one stops', async () => {
    await second.stop();
    const receiver = await startReceiver(NEVER, [200]);
    const channel = await addChannel(first.api, receiver.url);
    await addRule(first.api, [channel]);
    await report(first.api, await addCluster(first.api), eventOf());
    await receiver.received(1);
    second = await startTestHub(storage, { options: FAST });
    await first.stop();
    expect(await leaders(second)).to.deep.equal([true]);
    expect((await settledDeliveries(second.api, channel))[0]).to.include({ status: 'sent', attempts: 2 });
  });

  it('neither accept nor call an http URL without the flag', async () => {
    const receiver = await startReceiver();
    const channel = await addChannel(second.api, receiver.url);
    second.modules.notifications.options = {};
    const body = { name: 'plain', type: 'slack', url: receiver.url, reason };
    await expectProblem(second.api.createNotificationChannel({ body }), 400, 'invalid_notification');
    const { error } = await ok(second.api.testNotificationChannel({ path: { channelId: channel.id } }));
    expect(error).to.include('--notify-allow-http');
    expect(receiver.requests).to.deep.equal([]);
  });
});
