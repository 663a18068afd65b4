// Specs on both sides of every rule. Each has one subject, so that one mistake does not hide behind another.
import fc from 'fast-check';

const textOf = (pieces, maxLength, minLength = 0) =>
  fc.array(fc.constantFrom(...pieces), { minLength, maxLength }).map((all) => all.join(''));
const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const mostly = (usual, ...rare) => fc.oneof({ arbitrary: usual, weight: 12 }, fc.constantFrom(...rare));

const at = (path, value) => path.split('.').reduceRight((inner, key) => ({ [key]: inner }), value);
const under = (paths, values) => fc.tuple(fc.constantFrom(...paths), values).map(([path, value]) => at(path, value));

const GLOB_LISTS = ['selector.namespaces', 'selector.excludeNamespaces'];
const WINDOW_LISTS = ['apply.maintenanceWindows', 'apply.freezeWindows'];
const inWindow = (windows) =>
  under(
    WINDOW_LISTS,
    windows.map((window) => [window]),
  );

const globs = textOf(['a', 'z', '*', '?', '[', '[', ']', ']', '^', '-', '\\', '[a-z]', '/', 'é'], 6);

function cronField(min, max, names = []) {
  const known = fc.oneof(fc.integer({ min, max }), fc.constantFrom(min, max, `0${min}`, ...names));
  const value = mostly(known, min - 1, max + 1, 'mon', 'may', 'L', '');
  const item = fc.tuple(
    fc.oneof(
      value,
      fc.constantFrom('*', '?'),
      fc.tuple(value, value).map((ends) => ends.join('-')),
    ),
    mostly(fc.constantFrom('', '', '/1', '/07', '/100'), '/0', '/', '#2', '-3'),
  );
  return fc
    .array(
      item.map((parts) => parts.join('')),
      { minLength: 1, maxLength: 2 },
    )
    .map((items) => items.join(','));
}

const CRON_FIELDS = [
  cronField(0, 59),
  cronField(0, 23),
  cronField(1, 31),
  cronField(1, 12, ['jan', 'Jun', 'DEC']),
  cronField(0, 6, ['sun', 'Wed', 'SAT']),
];
const schedules = fc
  .nat(4)
  .chain((index) => CRON_FIELDS[index].map((field) => ['*', '*', '*', '*', '*'].with(index, field).join(' ')));

const SCHEDULE_SHAPES = [
  ...['@hourly', '@daily', '@midnight', '@weekly', '@monthly', '@yearly', '@annually', ' 0  2 * * * ', '0 0 30 2 *'],
  ...['@Daily', '@daily ', '@every 1h', '', '* * * *', '* * * * * *', '0\t2 * * *', '* * * * *\n', 'TZ=UTC 0 2 * * *'],
];
const ZONES = [
  ...['', 'UTC', 'Europe/Berlin', 'Asia/Kolkata', 'America/Argentina/Buenos_Aires', 'Etc/GMT+5', 'Japan', 'EST5EDT'],
  ...['Local', 'Factory', 'utc', 'europe/berlin', 'Europe/BERLIN', 'Europe', 'Europe//Berlin', 'Mars/Olympus'],
  ...['+01:00', 'PST', 'IST', 'SystemV/EST5', 'posix/Europe/Berlin'],
  ...['US/Eastern', 'US/EASTERN', 'Us/Eastern', 'Asia/KOLKATA', 'JAPAN', 'Etc/UTC', 'Etc/Utc', 'Mexico/BajaSur'],
];
const DURATIONS = [
  '1ns',
  '90m',
  '1h30m',
  '1.5h',
  '2µs',
  '2562046h',
  '0s',
  '0h0m',
  '0.1ns',
  '-1h',
  '1d',
  '',
  '9999999h',
];
const TIMES = ['2026-01-01T00:00:00Z', '2026-01-01T01:00:00+01:00', '2026-01-01T00:00:00.5Z', '2027-06-01T00:00:00Z'];
const BAD_TIMES = [
  ...['2026-02-30T00:00:00Z', '2026-01-01', '2026-01-01T00:00:00', '2026-01-01 00:00:00Z', '2026-01-01t00:00:00z'],
  ...['2026-06-30T23:59:60Z', '2026-01-01T00:00:00+0100', '2026-01-01T24:00:00Z'],
];

const labelNames = mostly(textOf(['a', 'Z', '9', 'a', '-', '_', '.'], 4), 'a'.repeat(63), 'a'.repeat(64), 'a b', 'é');
const prefixes = mostly(textOf(['a', 'b', '9', '-', '.'], 4), 'a'.repeat(253), 'a'.repeat(254), 'A', 'a._b', 'a/b');
const kinds = mostly(fc.constantFrom('Deployment', 'StatefulSet', 'DaemonSet', 'CronJob', 'StrimziPodSet'), 'a job');
const percents = fc.constantFrom(0, 1, 40, 41, 100, 101, 1.5, '40');
const workload = { kind: 'Deployment', namespace: 'shop', name: 'web' };
const daily = { schedule: '@daily', duration: '1h' };
const listOf = (length, entry) => Array.from({ length }, (_, index) => entry(index));

/** Families that are too large to try whole. */
export const GENERATED = {
  globs: under(
    GLOB_LISTS,
    globs.map((glob) => [glob]),
  ),
  repeats: fc.oneof(
    under(GLOB_LISTS, fc.array(fc.constantFrom('a', 'b', 'c*'), { maxLength: 3 })),
    under(['selector.kinds'], fc.array(kinds, { maxLength: 4 })),
  ),
  'label keys': fc
    .oneof(
      labelNames,
      fc.tuple(prefixes, fc.constantFrom('a', 'A_1', '')).map((parts) => parts.join('/')),
    )
    .map((key) => at('selector.matchLabels', { [key]: 'x' })),
  'label values': labelNames.map((value) => at('selector.matchLabels', { tier: value })),
  ratios: under(
    ['cpu'],
    some({
      limits: fc.constantFrom('keep', 'ratio', 'ratio'),
      limitRatio: fc.constantFrom('1', '2.125', '0.5', '1.2345', 2),
    }),
  ),
  schedules: inWindow(schedules.map((schedule) => ({ ...daily, schedule }))),
  'single windows': inWindow(fc.record({ start: fc.constantFrom(...TIMES), end: fc.constantFrom(...TIMES) })),
  'HPA bounds': under(['hpa.targetBounds'], some({ minUtilization: percents, maxUtilization: percents })),
};

const each = (path, values) => values.map((value) => at(path, value));
const eachWindow = (windows) => windows.map((window, index) => at(WINDOW_LISTS[index % 2], [window]));
const WINDOW_PARTS = Object.entries({ ...daily, start: TIMES[0], end: TIMES[3] });

/** Families that are tried whole. */
export const LISTED = {
  'window shapes': eachWindow(
    listOf(16, (bits) => Object.fromEntries(WINDOW_PARTS.filter((_, bit) => bits & (1 << bit)))),
  ),
  'schedule shapes': eachWindow(SCHEDULE_SHAPES.map((schedule) => ({ ...daily, schedule }))),
  'time zones': eachWindow(ZONES.map((timeZone) => ({ ...daily, timeZone }))),
  'window lengths': eachWindow(DURATIONS.map((duration) => ({ ...daily, duration }))),
  times: eachWindow([...TIMES, ...BAD_TIMES].map((start) => ({ start, end: '2030-01-01T00:00:00Z' }))),
  'health checks': each('guardrails.rollback.health', [
    {},
    { query: '' },
    { query: 'up' },
    { max: '1' },
    { query: '', min: '1' },
    { query: 'up', min: '-1.5', max: '10' },
    { query: 'up', min: '10', max: '9' },
    { query: 'up', max: '1e3' },
  ]),
  'single values': [
    ...each('priority', [1, 899_999, -1, 1_000_001, 1.5]),
    ...each('cpu.startupBoost', ['1', '2.5', '10', '0.5', '11', 2]),
    ...each('profile', ['dev', 'prod']),
    ...each('memory.mode', ['off', 'auto-patch', false, 'auto']),
    ...each('guardrails.cooldown', ['0s', '36h', '-1h', '1d', 60]),
    ...each('guardrails.minMemory', ['0', '1.5Gi', '-1', '1e3', 64]),
    ...each('guardrails.minConfidence', ['0', '1.000', '1.1', '0.1234', 0.7]),
    ...each('guardrails.maxChangePercent', [1, 100, 0, 101]),
    ...each('guardrails.rollback.oomKills', [1, 0]),
    ...each('selector.workloads', [[workload], [{ ...workload, name: '' }], [{ kind: 'Deployment', name: 'web' }]]),
  ],
  'unknown fields': [{}, { mode: 'off' }, at('cpu.limit', 'keep'), ...eachWindow([{ ...daily, zone: 'UTC' }])],
  // The longest that are allowed also show that the rules stay within the API server's budget when they run.
  sizes: [
    ...each(
      'selector.namespaces',
      [64, 65].map((length) => listOf(length, (index) => `${index}`.padEnd(253, '*'))),
    ),
    ...each('selector.namespaces', [['a'.repeat(254)]]),
    ...each(
      'selector.workloads',
      [100, 101].map((length) => listOf(length, () => workload)),
    ),
    ...each(
      'apply.freezeWindows',
      [16, 17].map((length) => listOf(length, () => ({ ...daily, schedule: `${'1-2,'.repeat(29)}1-59 * * * *` }))),
    ),
  ],
};
