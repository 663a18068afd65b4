import { expect } from 'chai';
import { sendDigestIfDue } from '../../modules/notifications/hub/digest.ts';
import { SHOP, sourceOf } from '../rightsizing/hub/fixtures.ts';
import { expectProblem, ok } from '../support/api.ts';
import { eventually } from '../support/programs.ts';
import {
  addChannel,
  addCluster,
  eventOf,
  ifMatch,
  reason,
  report,
  setDigest,
  settledDeliveries,
  startReceiver,
} from './fixtures.ts';

/** They need a hub that nothing has happened on yet. */
export function digestTests(hub) {
  /** Enables a digest whose time came this many hours ago. */
  async function missedBy(hours, channel) {
    const due = new Date(Math.floor(Date.now() / 60_000) * 60_000 - hours * 3600_000);
    const schedule = {
      enabled: true,
      weekday: due.getUTCDay(),
      time: due.toISOString().slice(11, 16),
      channelIds: [channel.id],
    };
    const { nextSendAt } = await ok(setDigest(hub.api, schedule));
    expect(Date.parse(nextSendAt) - due).to.equal(7 * 24 * 3600_000);
    await hub.db('notification_digest').update({ next_send_at: due });
    return { due, nextSendAt, schedule };
  }

  describe('the digest', () => {
    before(async () => {
      await ok(hub.api.createTeam({ body: { id: 'shop', displayName: 'The shop', reason } }));
      hub.modules.rightsizing.openSource = () => sourceOf(SHOP);
      await addCluster(hub.api);
      await hub.settled();
    });
    after(async () => {
      delete hub.modules.rightsizing.openSource;
      await ok(setDigest(hub.api));
    });

    it('starts disabled, and refuses what cannot be sent', async () => {
      const digest = await ok(hub.api.getNotificationDigest());
      expect(digest)
        .to.include({ enabled: false, weekday: 1, time: '09:00', timezone: 'UTC' })
        .and.not.have.property('nextSendAt');
      await expectProblem(hub.api.sendNotificationDigest(), 409, 'no_channels');
      for (const fields of [
        { enabled: true },
        { timezone: 'Mars/Olympus' },
        { time: '24:00' },
        { channelIds: [crypto.randomUUID()] },
      ]) {
        await expectProblem(setDigest(hub.api, fields), 400, 'invalid_notification');
      }
      const stale = { headers: ifMatch(9), body: { ...digest, reason } };
      await expectProblem(hub.api.updateNotificationDigest(stale), 412, 'version_conflict');
    });

    it('is sent on request, with the figures of the API', async () => {
      const receiver = await startReceiver();
      const channels = [
        await addChannel(hub.api, receiver.url),
        await addChannel(hub.api, receiver.url, { enabled: false }),
      ];
      await ok(setDigest(hub.api, { channelIds: channels.map(({ id }) => id) }));
      const { fleet, clusters, teams } = await ok(hub.api.getSummary());
      const [{ cluster }] = clusters;
      const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);
      await report(
        hub.api,
        cluster,
        eventOf(),
        eventOf({ type: 'failed' }),
        eventOf({ time: daysAgo(8).toISOString() }),
      );
      await hub
        .db('run_totals')
        .insert({ cluster, team: 'unassigned', time: daysAgo(8), savings_cpu: 7, savings_memory: 3 });

      expect(await ok(hub.api.sendNotificationDigest())).to.deep.equal({ queued: 1 });
      const [
        {
          headers,
          body: { digest },
        },
      ] = await receiver.received(1);
      expect(headers['x-kerf-event']).to.equal('digest');
      const { total } = fleet.monthlySavingsUSD;
      expect(digest.estimatedSavings).to.include({ currentUSD: total, previousUSD: 10 });
      expect(digest.estimatedSavings.changeUSD).to.be.closeTo(total - 10, 0.001);
      const { savings, increases } = fleet.monthlySplitUSD;
      expect(digest.estimatedSavings).to.include({ grossSavingsUSD: savings.total, increasesUSD: increases.total });
      expect(digest.changes).to.deep.equal({ applied: 1, rolledBack: 0, failed: 1 });
      const { items } = await ok(hub.api.listWorkloads({ query: { limit: 5, minSavings: 0.01 } }));
      expect(items).to.not.have.length(0);
      expect(digest.topOpportunities.map(({ link, monthlySavingsUSD }) => [link, monthlySavingsUSD])).to.deep.equal(
        items.map(({ id, monthlySavingsUSD }) => [`${hub.platform.site.url}/workloads/${id}`, monthlySavingsUSD.total]),
      );
      expect(digest.attention[0]).to.deep.include({ cluster, reasons: ['agent_silent', 'not_automation_ready'] });
      expect(
        digest.teams.map(({ team, workloads, monthlySavingsUSD }) => [team, workloads, monthlySavingsUSD]),
      ).to.have.deep.members(
        teams.map(({ team, workloads, monthlySavingsUSD }) => [team, workloads, monthlySavingsUSD.total]),
      );
      expect(await ok(hub.api.getNotificationDigest())).to.not.have.property('lastSentAt');
    });

    it('splits realized savings between this week and the one before', async () => {
      const receiver = await startReceiver();
      await ok(setDigest(hub.api, { channelIds: [(await addChannel(hub.api, receiver.url)).id] }));
      const [{ id, containers }] = (await ok(hub.api.listWorkloads({ query: { limit: 1 } }))).items;
      const [cluster, namespace, kind, name] = id.split('/');
      const change = { name: containers[0].name, from: { requests: { cpu: '2' } }, to: { requests: { cpu: '1' } } };
      const time = new Date(Date.now() - 9 * 86_400_000).toISOString();
      await report(hub.api, cluster, eventOf({ time, workload: { namespace, kind, name }, containers: [change] }));
      const realized = await eventually(async () => {
        const reply = await ok(hub.api.getRealizedSavings({ query: { cluster } }));
        return reply.since && Date.now() - Date.parse(reply.computedThrough) < 2 * 3600_000 && reply;
      });

      await ok(hub.api.sendNotificationDigest());
      const { periodUSD, previousPeriodUSD, since } = (await receiver.received(1))[0].body.digest.realizedSavings;
      expect(since).to.equal(realized.since);
      expect(previousPeriodUSD).to.be.above(0).and.below(periodUSD);
      expect(periodUSD + previousPeriodUSD).to.be.closeTo(realized.total.total, 0.03);
    });

    it('goes out once when it is 11 hours late, and not at all when it is 13', async () => {
      const receiver = await startReceiver();
      const channel = await addChannel(hub.api, receiver.url);
      const { due, nextSendAt, schedule } = await missedBy(11, channel);
      await ok(setDigest(hub.api, schedule));
      await Promise.all([1, 2, 3].map(() => sendDigestIfDue(hub.modules.notifications)));
      expect(await ok(hub.api.getNotificationDigest())).to.include({ lastSentAt: due.toISOString(), nextSendAt });

      const skipped = await missedBy(13, channel);
      await sendDigestIfDue(hub.modules.notifications);
      expect(await ok(hub.api.getNotificationDigest())).to.include({
        lastSentAt: due.toISOString(),
        nextSendAt: skipped.nextSendAt,
      });
      expect(await settledDeliveries(hub.api, channel)).to.have.length(1);
      expect(Date.parse(receiver.requests[0].body.digest.periodEnd)).to.equal(due.getTime());
    });
  });
}
