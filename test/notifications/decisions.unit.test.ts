import { expect } from 'chai';
import fc from 'fast-check';
import { parse } from 'yaml';
import { installFile } from '../../modules/fleet/adapters/install-files.ts';
import { parseReleases } from '../../modules/fleet/adapters/releases.ts';
import { parseChart } from '../../modules/fleet/domain/maintenance/chart.ts';
import { nextCheckIn } from '../../modules/fleet/domain/maintenance/releases.ts';
import { latestRelease } from '../../modules/fleet/hub/maintenance/update-check.ts';
import { slackBody, teamsBody } from '../../modules/notifications/adapters/payloads.ts';
import { cardOf } from '../../modules/notifications/domain/card.ts';
import { weekAt } from '../../modules/notifications/domain/digest.ts';
import { scrub } from '../../modules/notifications/domain/events.ts';
import { withLinks } from '../../modules/notifications/domain/links.ts';
import { judge, takeTurn } from '../../modules/notifications/domain/pacing.ts';
import { routerOf } from '../../modules/notifications/domain/routing.ts';
import { shorten } from '../../platform/domain/text.ts';
import { DAY, formatTime, HOUR, parseTime } from '../../platform/domain/time.ts';
import { expectSchema } from '../support/contract.ts';

const holds = (property, numRuns = 100) => fc.assert(property, { seed: 20261225, numRuns });

describe('retries', () => {
  const failing = (retryAfter) => ({ result: 'unavailable', retryAfter });

  it('double from 30 seconds to 15 minutes, and end after an hour', () => {
    const times = [0];
    for (;;) {
      const { retryAt } = judge(failing(), { attempts: times.length, firstAttemptAt: 0 }, times.at(-1));
      if (retryAt === undefined) break;
      times.push(retryAt);
    }
    expect(times).to.deep.equal([0, 30, 90, 210, 450, 930, 1830, 2730, 3600]);
  });

  it('obey Retry-After in both its forms, within the hour', () => {
    const after = (header) => judge(failing(header), { attempts: 1, firstAttemptAt: 0 }, 0);
    const headers = ['5', 'Thu, 01 Jan 1970 00:20:00 GMT', '0', '-1', 'soon', '1.5'];
    expect(headers.map((header) => after(header).retryAt)).to.deep.equal([5, 1200, 30, 30, 30, 30]);
    expect(after('9'.repeat(400))).to.deep.equal({ status: 'failed', restUntil: HOUR });
  });
});

describe('the rate of a channel', () => {
  it('holds in every 60 seconds, and delays nothing below it', () => {
    holds(
      fc.property(
        fc.array(fc.nat(30), { maxLength: 60, size: 'max' }),
        fc.integer({ min: 1, max: 8 }),
        (gaps, rate) => {
          let turn = { recent: [], readyAt: 0 };
          const times = [];
          for (const gap of gaps) {
            const wanted = (times.at(-1) ?? 0) + gap;
            const now = Math.max(wanted, turn.readyAt);
            expect(now).to.equal(Math.max(wanted, (times.at(-rate) ?? -60) + 60));
            times.push(now);
            turn = takeTurn(turn.recent, now, rate);
          }
        },
      ),
    );
  });
});

describe('routing', () => {
  const rule = (id, fields) => ({
    eventTypes: ['applied', 'automation_paused'],
    clusters: [],
    namespaces: [],
    channelIds: [id],
    ...fields,
  });
  const channelsOf = routerOf([
    rule('all'),
    rule('prod', { clusters: ['prod-*'] }),
    rule('shop', { namespaces: ['*'] }),
  ]);

  it('goes by type, cluster and namespace', () => {
    expect(channelsOf({ type: 'applied', cluster: 'prod-eu', namespace: 'a' })).to.deep.equal(['all', 'prod', 'shop']);
    expect(channelsOf({ type: 'automation_paused', cluster: 'dev' })).to.deep.equal(['all']);
    expect(channelsOf({ type: 'automation_paused' })).to.deep.equal(['all', 'prod']);
    expect(channelsOf({ type: 'failed', cluster: 'dev', namespace: 'a' })).to.deep.equal([]);
  });
});

describe("the digest's schedule", () => {
  const berlin = (time, now) => weekAt({ weekday: 0, time, timezone: 'Europe/Berlin' }, parseTime(now));

  it('follows the local clock through its changes', () => {
    const spring = berlin('09:00', '2026-03-29T07:00:00Z');
    expect([formatTime(spring.to), (spring.to - spring.from) / HOUR]).to.deep.equal(['2026-03-29T07:00:00Z', 167]);
    expect(formatTime(berlin('02:30', '2026-03-28T00:00:00Z').next), 'a time that is skipped').to.equal(
      '2026-03-29T01:00:00Z',
    );
    const twice = berlin('02:30', '2026-10-24T00:00:00Z').next;
    expect(formatTime(twice)).to.be.oneOf(['2026-10-25T00:30:00Z', '2026-10-25T01:30:00Z']);
    expect(formatTime(berlin('02:30', formatTime(twice + 600)).next)).to.equal('2026-11-01T01:30:00Z');
  });

  it('has weeks that adjoin, one for each week, in any zone', () => {
    const schedule = fc.record({
      weekday: fc.constantFrom(0, 0, 5, 6),
      time: fc.constantFrom('00:00', '01:30', '02:15', '23:59'),
      timezone: fc.constantFrom(
        'America/New_York',
        'America/Santiago',
        'Australia/Lord_Howe',
        'Africa/Cairo',
        'Asia/Kathmandu',
      ),
    });
    const aroundChanges = fc
      .constantFrom('03-12', '04-08', '04-27', '09-09', '10-07', '11-03')
      .map((day) => parseTime(`2026-${day}T00:00:00Z`));
    holds(
      fc.property(schedule, aroundChanges, (one, now) => {
        const { previousFrom, from, to, next } = weekAt(one, now);
        expect(now).to.be.at.least(to).and.below(next);
        for (const length of [from - previousFrom, to - from, next - to]) expect(length).to.be.closeTo(7 * DAY, HOUR);
        expect(weekAt(one, next)).to.include({ previousFrom: from, from: to, to: next });
      }),
      40,
    );
  });
});

describe("other people's text", () => {
  it('loses what looks like a credential', () => {
    for (const text of [
      'postgres://u:s3cr3t99@db/x',
      'Authorization: Bearer s3cr3t99',
      '{"apiKey": "a s3cr3t99"}',
      'GET https://a.example/b?sig=s3cr3t99',
      'https://hooks.slack.com/services/T/B/s3cr3t99',
      `ro-s3cr3t99${'a'.repeat(35)}`,
      '-----BEGIN RSA PRIVATE KEY-----\ns3cr3t99',
    ]) {
      expect(scrub(text)).to.include('***').and.not.include('s3cr3t99');
    }
    const harmless = 'secret "db" not found in ro-spoke-1';
    expect(scrub(harmless)).to.equal(harmless);
    expect(shorten('a😀b', 3)).to.equal('a…');
  });

  const hostile = `<!channel> [x](https://a.example) ${'&'.repeat(600)}`;
  const many = (item) => Array.from({ length: 100 }, () => item);
  const cards = [
    {
      kind: 'event',
      event: {
        type: 'failed',
        reason: 'X',
        cluster: 'a',
        namespace: 'b',
        workload: { kind: 'Deployment', name: hostile.slice(0, 253) },
        message: hostile,
        changes: many({ container: hostile, resource: 'cpu', field: 'limits' }),
      },
    },
    {
      kind: 'digest',
      digest: {
        periodStart: '2026-01-05T09:00:00Z',
        periodEnd: '2026-01-12T09:00:00Z',
        estimatedSavings: { currentUSD: 1234.5, previousUSD: 1000, grossSavingsUSD: 1300, increasesUSD: 65.5 },
        realizedSavings: { periodUSD: 86.4, previousPeriodUSD: 0 },
        changes: { applied: 1, rolledBack: 0, failed: 0 },
        topOpportunities: [],
        attention: many({ cluster: 'a', reasons: ['paused'] }),
        teams: many({ team: 'a', displayName: hostile, workloads: 1, monthlySavingsUSD: 1 }),
      },
    },
  ].map((message) => cardOf(withLinks(message, 'https://allot.example.com')));

  it("shows a digest's savings and needed increases apart", () => {
    expect(cards.at(-1).sections[0].lines[0].text).to.include(
      '$1,300.00 a month, beside $65.50 of needed increases, so $1,234.50 net',
    );
  });

  it("is no markup in Slack, and stays within Block Kit's limits", () => {
    for (const { text, blocks } of cards.map(slackBody)) {
      const marked = [text, ...blocks.filter((block) => block.text.type === 'mrkdwn').map((block) => block.text.text)];
      expect(marked.join()).to.not.match(/<(?!https:\/\/allot\.example\.com)/);
      expect(blocks.length).to.be.at.most(50);
      for (const block of blocks) expect(block.text.text.length).to.be.within(1, block.type === 'header' ? 150 : 3000);
    }
    expect(JSON.stringify(slackBody(cards[1])))
      .to.include('$1,300.00 a month')
      .and.include('$86.40')
      .and.include('and 90 more');
  });

  it('is no markup in Teams, and stays under 28 KB', () => {
    for (const body of cards.map(teamsBody)) {
      for (const { type } of body.attachments[0].content.body) expect(type).to.equal('RichTextBlock');
      expect(Buffer.byteLength(JSON.stringify(body), 'utf16le')).to.be.below(28_000);
    }
  });

  it('comes out of a values file as it went in', () => {
    const text = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.string({ unit: fc.constantFrom(...'\n\r\t "\'\\#:-\u0085\u2028\ufeffa'), size: 'medium' }),
    );
    holds(
      fc.property(text, (value) => {
        const cluster = { name: 'a', description: value, metrics: { clusterLabel: 'a', clusterLabelValue: value } };
        const { content } = installFile('values', { cluster, chart: parseChart('./chart') });
        expect(parse(content, { version: '1.1' }).agent.health.clusterLabelValue).to.equal(value);
        expect(content.split('\n').filter((line) => line.includes('clusterLabelValue'))[0]).to.match(/"$/);
      }),
    );
  });
});

describe('the update check', () => {
  it('offers a pre-release only to whoever runs one of that minor version', () => {
    const releases = parseReleases(
      JSON.stringify(['1.9.0', 'v1.10.0', 'v2.0.0-rc.2', 'v2.1.0-rc.1', 'nightly'].map((tag_name) => ({ tag_name }))),
    );
    const offered = ['1.0.0', '2.0.0-rc.1', 'dev'].map((current) => latestRelease(releases, current).version);
    expect(offered).to.deep.equal(['1.10.0', '2.0.0-rc.2', '1.10.0']);
  });

  it('makes a valid reply of any list', () => {
    const field = fc.oneof(
      fc.jsonValue(),
      fc.webUrl(),
      fc.constantFrom('javascript:x', '2026-99', '2026-01-02', 'https://a/%'),
    );
    holds(
      fc.property(
        fc.record({ tag_name: fc.constant('1.0.0'), name: field, html_url: field, published_at: field }),
        (entry) => {
          const [{ name, url, publishedAt }] = parseReleases(JSON.stringify([entry, 1, null]));
          const status = { enabled: true, state: 'pending', currentVersion: '', interval: '1h', source: '' };
          expectSchema('UpdateStatus', { ...status, releaseName: name, releaseURL: url, publishedAt });
        },
      ),
    );
  });

  it('adds at most a tenth or an hour, and retries a failure within an hour', () => {
    expect([nextCheckIn(600, false, 1), nextCheckIn(DAY, false, 1), nextCheckIn(DAY, true, 1)]).to.deep.equal([
      660,
      DAY + HOUR,
      HOUR,
    ]);
  });
});
