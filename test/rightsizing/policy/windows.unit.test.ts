import { expect } from 'chai';
import fc from 'fast-check';
import { windowsAt } from '../../../modules/rightsizing/domain/policy/windows.ts';
import { DAY, HOUR, MINUTE } from '../../../platform/domain/time.ts';

const at = (text) => Date.parse(`${text}Z`) / 1000;
const closed = (opensAt) => ({ open: false, broken: false, opensAt: at(opensAt) });

describe('time windows', () => {
  it('includes the start and not the end', () => {
    const single = [{ start: '2026-05-02T04:00:00+02:00', end: '2026-05-02T03:00:00Z' }];
    const start = at('2026-05-02T02:00');
    for (const windows of [single, [{ schedule: '0 2 * * sat', duration: '1h' }]]) {
      const states = [-0.001, 0, HOUR - 0.001, HOUR].map((offset) => windowsAt(windows, start + offset));
      expect(states.map(({ open }) => open)).to.deep.equal([false, true, true, false]);
      expect([states[0].opensAt, states[1].closesAt]).to.deep.equal([start, start + HOUR]);
    }
    expect(windowsAt(single, start + DAY)).to.deep.equal({ open: false, broken: false });
  });

  it('reports a broken window beside the sound ones', () => {
    const windows = [
      { schedule: '0 25 * * *', duration: '1h' },
      { schedule: '@daily', duration: '2h' },
      { schedule: '@hourly', duration: '45m' },
    ];
    expect(windowsAt(windows, at('2026-05-02T00:30'))).to.deep.equal({
      open: true,
      broken: true,
      opensAt: at('2026-05-02T01:00'),
      closesAt: at('2026-05-02T02:00'),
    });
    expect(windowsAt([windows[0]], 0)).to.deep.equal({ open: false, broken: true });
    expect(windowsAt([], 0)).to.deep.equal({ open: false, broken: false });
  });

  it('reads a schedule as a CronJob does', () => {
    const next = (schedule) => windowsAt([{ schedule, duration: '1s' }], at('2026-05-02T00:51')).opensAt;
    expect(next('5/25 * ? * *')).to.equal(at('2026-05-02T00:55'));
    expect(next('0 0 13 * FRI')).to.equal(at('2026-05-08T00:00'));
    expect(next('0 0 */1 * fri')).to.equal(at('2026-05-08T00:00'));
    expect(next('0 0 1-31 * fri')).to.equal(at('2026-05-03T00:00'));
    expect(next('0 0 29 feb *')).to.equal(at('2028-02-29T00:00'));
    expect(next('0 0 30 2 *')).to.equal(undefined);
  });

  describe('when the clocks change', () => {
    const nightly = () => [{ schedule: '30 2 * * *', duration: '20m', timeZone: 'Europe/Berlin' }];

    it('opens at the jump if its time is skipped', () => {
      expect(windowsAt(nightly(), at('2026-03-29T00:00'))).to.deep.equal(closed('2026-03-29T01:00'));
      expect(windowsAt(nightly(), at('2026-03-29T01:10'))).to.include({ closesAt: at('2026-03-29T01:20') });
      expect(windowsAt(nightly(), at('2026-03-29T01:20'))).to.deep.equal(closed('2026-03-30T00:30'));
    });

    it('opens once if its time is repeated', () => {
      expect(windowsAt(nightly(), at('2026-10-25T00:40'))).to.include({ closesAt: at('2026-10-25T00:50') });
      expect(windowsAt(nightly(), at('2026-10-25T01:40'))).to.deep.equal(closed('2026-10-26T01:30'));
    });

    it('answers at any moment, and in any order, as the list of its openings implies', () => {
      const changes = fc.constantFrom(
        ['Europe/Berlin', at('2026-03-29T01:00')],
        ['Europe/Berlin', at('2026-10-25T01:00')],
        ['America/Santiago', at('2026-09-06T04:00')],
        ['America/New_York', at('2026-11-01T06:00')],
        ['Australia/Lord_Howe', at('2026-04-04T15:00')],
      );
      const schedules = fc.constantFrom('30 2 * * *', '0 0 * * *', '45 1 * * *', '*/40 * * * *', '15 0-3 * * *');
      const offsets = fc.array(
        fc.integer({ min: -18, max: 18 }).map((n) => n * 10 * MINUTE),
        { minLength: 4 },
      );
      const minutes = fc.constantFrom(10, 60, 150);
      const property = fc.property(
        changes,
        schedules,
        minutes,
        offsets,
        ([timeZone, change], schedule, length, all) => {
          const window = { schedule, timeZone, duration: `${length}m` };
          const openings = [change - 6 * HOUR];
          while (openings.at(-1) <= change + 3 * HOUR)
            openings.push(windowsAt([{ ...window }], openings.at(-1)).opensAt);

          for (const now of all.map((offset) => change + offset)) {
            const end = openings.findLast((opening) => opening <= now) + length * MINUTE;
            const { open, opensAt, closesAt } = windowsAt([window], now);
            const expected = [now < end, openings.find((opening) => opening > now), now < end ? end : undefined];
            expect([open, opensAt, closesAt]).to.deep.equal(expected);
          }
        },
      );
      fc.assert(property, { seed: 3, numRuns: 100 });
    });
  });

  it('finds the end of a long window that opens every minute', () => {
    const now = at('2026-05-02T00:30');
    const windows = [{ schedule: '* * * * *', duration: '2000000h' }];
    expect(windowsAt(windows, now + 30).closesAt).to.equal(now + 2_000_000 * HOUR);
  });
});
