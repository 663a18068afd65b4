import { expect } from 'chai';
import { syncConfigChannels } from '../../modules/notifications/hub/config-channels.ts';
import { SetupError } from '../../platform/domain/problem.ts';
import { expectProblem, ok } from '../support/api.ts';
import {
  addChannel,
  addRule,
  ifMatch,
  newName,
  PRIVATE,
  reason,
  SECRET,
  setDigest,
  signatureOf,
  startReceiver,
} from './fixtures.ts';

const url = `https://127.0.0.1:1/${PRIVATE}`;

export function settingsTests(hub) {
  const update = ({ id, name, type, version }, fields) =>
    hub.api.updateNotificationChannel({
      path: { channelId: id },
      headers: ifMatch(version),
      body: { name, type, reason, ...fields },
    });
  const remove = ({ id, version }) =>
    hub.api.deleteNotificationChannel({ path: { channelId: id }, headers: ifMatch(version), body: { reason } });
  const removeRule = ({ id, version }) =>
    hub.api.deleteNotificationRule({ path: { ruleId: id }, headers: ifMatch(version), body: { reason } });
  const test = ({ id }) => hub.api.testNotificationChannel({ path: { channelId: id } });
  const auditOf = async (targetId) => (await ok(hub.api.queryConfigAudit({ query: { targetId, order: 'asc' } }))).items;
  const actionsOf = async (id) => (await auditOf(id)).map(({ action }) => action.replace('Notification', ''));

  describe('channels', () => {
    it('shows the URL and the secret nowhere, and erases them with the channel', async () => {
      const channel = await addChannel(hub.api, url, { secret: SECRET });
      expect(channel).to.include({ url: 'https://127.0.0.1:1/***', secretSet: true, enabled: true, source: 'api' });
      expect(await ok(hub.api.getNotificationChannel({ path: { channelId: channel.id } }))).to.deep.equal(channel);
      const stored = () => hub.db('notification_channels').where({ id: channel.id }).first();
      const seen = [await stored(), await ok(hub.api.listNotificationChannels()), await auditOf(channel.id), hub.logs];
      expect(JSON.stringify(seen)).to.include(channel.name).and.not.include(PRIVATE).and.not.include(SECRET);

      await ok(remove(channel));
      expect(await stored()).to.include({ sealed_url: null, sealed_secret: null });
      expect(await actionsOf(channel.id)).to.deep.equal(['ChannelCreated', 'ChannelDeleted']);
      for (const call of [remove, update, test]) await expectProblem(call(channel), 404, 'not_found');
      await expectProblem(hub.api.getNotificationChannel({ path: { channelId: channel.id } }), 404, 'not_found');
      await addChannel(hub.api, url, { name: channel.name });
    });

    it('keeps the URL and the secret through an update, until they are replaced or cleared', async () => {
      const receiver = await startReceiver();
      let channel = await addChannel(hub.api, receiver.url, { secret: SECRET });
      channel = await ok(update(channel, { name: newName('renamed'), url: channel.url, enabled: false }));
      expect(await ok(test(channel))).to.include({ ok: true, httpStatus: 200 });
      channel = await ok(update(channel, { url: `${receiver.origin}/other`, clearSecret: true }));
      expect(channel).to.include({ version: 3, secretSet: false, enabled: true });
      await ok(test(channel));

      const [first, second] = receiver.requests;
      expect(first.headers).to.include({ 'x-kerf-signature': signatureOf(first.text), 'x-kerf-event': 'test' });
      expect(first.body.test).to.deep.equal({ channel: channel.name });
      expect([first.path, second.path, second.headers['x-kerf-signature']]).to.deep.equal([
        `/${PRIVATE}`,
        '/other',
        undefined,
      ]);
    });

    it('refuses what cannot work, without repeating it', async () => {
      for (const fields of [
        { url: undefined },
        { url: `not a URL ${PRIVATE}` },
        { url: `ftp://127.0.0.1/${PRIVATE}` },
        { url: `https://127.0.0.2/${PRIVATE}` },
        { name: 'Capitals' },
        { secret: 'short' },
        { secret: SECRET, type: 'slack' },
        { secret: SECRET, clearSecret: true },
      ]) {
        const body = { name: 'refused', type: 'webhook', url, reason, ...fields };
        const { detail } = await expectProblem(
          hub.api.createNotificationChannel({ body }),
          400,
          'invalid_notification',
        );
        expect(detail).to.not.include(PRIVATE).and.not.include(SECRET);
      }
      const [one, other] = [await addChannel(hub.api, url), await addChannel(hub.api, url)];
      const twin = { name: one.name, type: 'slack', url, reason };
      await expectProblem(hub.api.createNotificationChannel({ body: twin }), 409, 'already_exists');
      await expectProblem(update(other, { name: one.name }), 409, 'already_exists');
      await expectProblem(update(one, { type: 'teams' }), 400, 'invalid_notification');
      for (const call of [update, remove]) await expectProblem(call({ ...one, version: 9 }), 412, 'version_conflict');
    });

    it('is not removed while a rule or the digest uses it, even in a race', async () => {
      const channel = await addChannel(hub.api, url);
      const rule = await addRule(hub.api, [channel]);
      await ok(setDigest(hub.api, { channelIds: [channel.id] }));
      const { detail } = await expectProblem(remove(channel), 409, 'channel_in_use');
      expect(detail).to.include(rule.name).and.include('the digest');
      await ok(removeRule(rule));
      await ok(setDigest(hub.api));

      const body = {
        name: newName('rule'),
        eventTypes: ['failed'],
        channelIds: [channel.id],
        clusters: ['none'],
        reason,
      };
      const [removed, created] = await Promise.all([remove(channel), hub.api.createNotificationRule({ body })]);
      expect(`${removed.status} ${created.status}`).to.be.oneOf(['204 400', '409 201']);
    });
  });

  describe('rules', () => {
    it('are created, replaced and removed with versions and audit entries', async () => {
      const channel = await addChannel(hub.api, url);
      const rule = await addRule(hub.api, [channel, { id: channel.id.toUpperCase() }], { namespaces: ['a-*'] });
      expect(rule).to.deep.include({ enabled: true, channelIds: [channel.id], clusters: [], namespaces: ['a-*'] });
      const body = { name: rule.name, enabled: false, eventTypes: ['blocked'], channelIds: [channel.id], reason };
      const put = () => hub.api.updateNotificationRule({ path: { ruleId: rule.id }, headers: ifMatch(1), body });
      const changed = await ok(put());
      expect(changed).to.deep.include({ version: 2, enabled: false, eventTypes: ['blocked'], namespaces: [] });
      expect((await ok(hub.api.listNotificationRules())).items).to.deep.include(changed);
      for (const call of [put, removeRule]) await expectProblem(call(rule), 412, 'version_conflict');

      await ok(removeRule(changed));
      for (const call of [put, removeRule]) await expectProblem(call(changed), 404, 'not_found');
      expect(await actionsOf(rule.id)).to.deep.equal(['RuleCreated', 'RuleUpdated', 'RuleDeleted']);
    });

    it('refuse a taken name, a bad glob and an unknown channel', async () => {
      const channel = await addChannel(hub.api, url);
      const { name } = await addRule(hub.api, [channel], { enabled: false });
      const create = (fields) =>
        hub.api.createNotificationRule({
          body: { name: 'new', eventTypes: ['applied'], channelIds: [channel.id], reason, ...fields },
        });
      await expectProblem(create({ name }), 409, 'already_exists');
      for (const fields of [
        { name: ' ' },
        { clusters: ['[a'] },
        { namespaces: [''] },
        { channelIds: [crypto.randomUUID()] },
        { eventTypes: [] },
      ]) {
        await expectProblem(create(fields), 400, 'invalid_notification');
      }
    });
  });

  describe('channels from the configuration file', () => {
    const sync = (...channels) => syncConfigChannels(hub.modules.notifications, channels);
    const find = async (name) => (await ok(hub.api.listNotificationChannels())).items.find((one) => one.name === name);
    const listed = { name: 'from-file', type: 'webhook', url, secret: SECRET };

    it('follow the file, are read-only, and are only disabled while in use', async () => {
      expect([await sync(listed), await sync(listed), await sync({ ...listed, secret: `${SECRET}-2` })]).to.deep.equal([
        1, 0, 1,
      ]);
      const channel = await find(listed.name);
      expect(channel).to.include({ source: 'config', version: 2 });
      for (const call of [update, remove]) await expectProblem(call(channel), 409, 'channel_read_only');

      const rule = await addRule(hub.api, [channel]);
      expect([await sync(), await sync()]).to.deep.equal([1, 0]);
      expect(await find(listed.name)).to.include({ enabled: false });
      await ok(removeRule(rule));
      expect([await sync(), await find(listed.name)]).to.deep.equal([1, undefined]);
      expect(await actionsOf(channel.id)).to.deep.equal([
        'ChannelCreated',
        'ChannelUpdated',
        'ChannelUpdated',
        'ChannelDeleted',
      ]);
    });

    it('change nothing when one entry is wrong', async () => {
      const { name } = await addChannel(hub.api, url);
      for (const bad of [{ name }, {}, { name: 'Bad' }, { name: 'other', url: PRIVATE }]) {
        const error = await sync(listed, { ...listed, ...bad }).catch((thrown) => thrown);
        expect(error).to.be.instanceOf(SetupError);
        expect(error.message)
          .to.include(bad.name ?? listed.name)
          .and.not.include(PRIVATE);
      }
      expect(await find(listed.name)).to.equal(undefined);
    });
  });
}
