import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { openUsageFile } from '../../../modules/rightsizing/adapters/usage-file/source.ts';
import { folder, open, read, refusal, rows, T0, USAGE_HEADER } from './helpers.ts';

describe('a usage file with faults', () => {
  for (const [row, warning] of [
    [`api,${T0 - 300},abc,1Gi`, 'cpu_cores "abc" is not a number or a Kubernetes quantity'],
    [`api,${T0 - 300},1,-5`, 'memory_bytes "-5" is negative'],
    ['api,yesterday,1,1Gi', 'timestamp "yesterday" is not a time'],
    [`,${T0},1,1Gi`, 'series "" is empty'],
    [`\u001b[1mapi,${T0},1,1Gi`, 'series "\\u001b[1mapi" contains a control character'],
    [`api,${T0},1`, `The row "api,${T0},1" has fewer cells`],
    [`api,${T0},1,5,1Gi`, `The row "api,${T0},1,5,1Gi" has more cells`],
  ]) {
    it(`loses one row and warns: ${warning}`, async () => {
      const { samples, warnings } = await read([USAGE_HEADER, row, ...rows(1)]);
      expect(samples).to.deep.equal({ 'default/Deployment/api/main': { cpu: [[0, 0.5]], memory: [[0, 2 ** 30]] } });
      expect(warnings).to.have.length(1);
      expect(warnings[0]).to.include(`usage.csv, line 2: ${warning}`);
    });
  }

  it('names the first bad rows and counts the rest', async () => {
    const { api, warnings } = await read([USAGE_HEADER, ...rows(300, (index) => (index % 10 ? '1,1Gi' : '?,1Gi'))]);
    expect(api.memory).to.have.length(270);
    expect(warnings).to.have.length(6);
    expect(warnings[5]).to.equal('usage.csv: In all, 30 of 300 rows could not be read and were left out.');
  });

  const zipped = gzipSync([USAGE_HEADER, ...rows(2000)].join('\n'));
  for (const [name, content, message] of [
    ['is empty', '', 'usage.csv: The file is empty'],
    ['has only a header', [USAGE_HEADER], 'usage.csv: There are no rows below the header'],
    ['has no header', rows(500), 'usage.csv: There is no header in the first 100 lines'],
    [
      "is Grafana's download",
      ['sep=,', '"Time","api-1","api-2"', '2024-01-31 12:00:00,0.25,0.3'],
      /line 2: It looks like a download from Grafana.*rename the fields to timestamp, series/,
    ],
    ['lacks a column', ['Title', 'series,timestamp,cpu,memory_bytes'], /^usage.csv, line 2: .* lacks cpu_cores\./],
    ['has a column twice', [`${USAGE_HEADER},CPU cores`], 'line 1: The header names cpu_cores twice'],
    ['has no values', [USAGE_HEADER, ...rows(3, () => ',NaN')], 'No row has a value'],
    ['is mostly unreadable', [USAGE_HEADER, ...rows(3, (i) => (i ? 'x,1Gi' : '1,1Gi'))], /line 3: .* 2 of 3 rows/],
    [
      'has decimal commas without quotes in a third of its rows',
      [USAGE_HEADER, ...rows(90, (index) => (index % 3 ? '1,1Gi' : '0,5,1Gi'))],
      /line 2: .* has more cells .* 30 of 90 rows/,
    ],
    ['counts nanocores', [USAGE_HEADER, ...rows(3, () => '250000000,1Gi')], 'Most values of cpu_cores are above'],
    ['counts mebibytes', [USAGE_HEADER, ...rows(3, () => '1,512')], 'Most values of memory_bytes are below'],
    ['has rounded timestamps', [USAGE_HEADER, 'api,1.7067E+09,1,1Gi'], /line 2: .* have lost their last digits/],
    ['has a name in Windows-1252', Buffer.from(`${USAGE_HEADER}\ncafé,${T0},1,1Gi`, 'latin1'), /line 2: .* UTF-8/],
    ['has an unclosed quote', [USAGE_HEADER, ...rows(1), '"api', ...rows(3)], 'line 3: A quote is not closed.'],
    ['has an unclosed quote early on', [USAGE_HEADER, '"api', ...rows(9000)], 'line 2: A quote is not closed within'],
    ['has two stray quotes', [USAGE_HEADER, '"api', ...rows(3), '"api'], 'line 2: A quote is not closed, or'],
    ['has an enormous line', [USAGE_HEADER, 'x'.repeat(1e6)], 'line 2: The line is longer than the limit of 65536'],
    ['is a truncated gzip', zipped.subarray(0, -100), 'usage.csv: The gzip data is truncated'],
    ['is a damaged gzip', Buffer.from(zipped).fill(7, 3000, 3010), 'usage.csv: The gzip data is damaged'],
    ['is a workbook', Buffer.from('PK\u0003\u0004rest'), 'usage.csv: This is an Excel workbook'],
    ['is UTF-16 with no mark', Buffer.from(USAGE_HEADER, 'utf16le'), 'or UTF-16 without a byte-order mark. Save it'],
    ['is binary', Buffer.from(Array.from({ length: 999 }, (_, i) => i * 7)), 'usage.csv: This is binary data'],
  ]) {
    it(`is refused if it ${name}`, async () => {
      const refused = await refusal(open(content));
      if (message instanceof RegExp) expect(refused).to.match(message);
      else expect(refused).to.include(message);
    });
  }

  it('is refused if it is missing or a directory', async () => {
    const missing = await refusal(openUsageFile({ usage: join(folder, 'absent.csv') }));
    expect(missing).to.equal('absent.csv: There is no such file. Check the path.');
    expect(await refusal(openUsageFile({ usage: folder }))).to.include(`${folder}: This is a directory`);
  });
});
