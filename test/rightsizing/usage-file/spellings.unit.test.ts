import { gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { open, read, refusal, rows, T0, USAGE_HEADER } from './helpers.ts';

const LINES = [USAGE_HEADER, `api,${T0},1.125,1073741824`, `api,${T0 + 300},0.5,524288`];
const TEXT = `${LINES.join('\n')}\n`;
const API = {
  cpu: [
    [0, 1.125],
    [300, 0.5],
  ],
  memory: [
    [0, 1073741824],
    [300, 524288],
  ],
};
const eachCell = (change) => LINES.map((line) => line.split(',').map(change).join(','));
const utf16 = (text) => Buffer.from(text, 'utf16le');

describe('a usage file as people save it', () => {
  for (const [name, content] of Object.entries({
    'gzip under a plain name': gzipSync(TEXT),
    'a UTF-8 byte-order mark': `\uFEFF${TEXT}`,
    'UTF-16LE': utf16(`\uFEFF${TEXT}`),
    'UTF-16BE': utf16(`\uFEFF${TEXT}`).swap16(),
    'gzipped UTF-16': gzipSync(utf16(`\uFEFF${TEXT}`)),
    CRLF: LINES.join('\r\n'),
    CR: LINES.join('\r'),
    semicolons: TEXT.replaceAll(',', ';'),
    tabs: TEXT.replaceAll(',', '\t'),
    bars: TEXT.replaceAll(',', '|'),
    'a sep= line': `sep=^\n${TEXT.replaceAll(',', '^')}`,
    quotes: eachCell((cell) => ` "${cell}"`),
    padding: eachCell((cell) => `  ${cell} `),
    'a header in words': ['Series,TimeStamp,CPU (cores),Memory Bytes', ...LINES.slice(1)],
    'columns in another order': LINES.map((line) => line.split(',').reverse().join(',')),
    'an extra column': LINES.map((line) => `"a ""note"",\t1",${line}`),
    'a separator after each row': [USAGE_HEADER, ...LINES.slice(1).map((line) => `${line},`)],
    'title rows': ['The 5" report', 'series,2', '', ...LINES],
    'a title in Windows-1252': Buffer.from(`Données\n${TEXT}`, 'latin1'),
    'empty rows': [LINES[0], '', LINES[1], ' ', LINES[2], ',,,'],
    'a totals row': [...LINES, 'Total,,1.625,1074266112'],
    'a totals row that sums the timestamps': [...LINES, `Total,${2 * T0 + 300},1.625,1074266112`],
    'a repeated header': [LINES[0], LINES[1], LINES[0], LINES[2]],
    'thousands commas': [USAGE_HEADER, `api,${T0},1.125,"1,073,741,824"`, `api,${T0 + 300},0.5,"524,288"`],
    'decimal commas and thousands points': [
      USAGE_HEADER.replaceAll(',', ';'),
      'api;31.01.2024 12:00;1,125;1.073.741.824',
      'api;31.01.2024 12:05;0,5;524.288',
    ],
    quantities: [USAGE_HEADER, `api,${T0},1125m,1Gi`, `api,${T0 + 300},500m,512Ki`],
  })) {
    it(`gives the same samples with ${name}`, async () => {
      const { samples, warnings } = await read(content);
      expect(samples).to.deep.equal({ 'default/Deployment/api/main': API });
      expect(warnings).to.deep.equal([]);
    });
  }

  it('counts lines rightly across chunks, CRLF and quoted line breaks', async () => {
    const long = rows(9000, (index) => `0.5,1Gi,"${'é'.repeat(index % 7)}\r\n\r\n"`);
    const { api, warnings } = await read([`${USAGE_HEADER},note`, ...long, '', `api,${T0},oops,1Gi,`].join('\r\n'));
    expect(api.cpu).to.have.length(9000);
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.include('line 27003: cpu_cores "oops"');
  });

  describe('with cells that have two meanings', () => {
    const dated = (...dates) => [USAGE_HEADER, ...dates.map((date) => `api,${date},1,1Gi`)];
    const measured = (...values) => [
      USAGE_HEADER.replaceAll(',', ';'),
      ...values.map((v, i) => `api;${T0 + i};${v};1Gi`),
    ];

    it('takes the order of day and month from any other row', async () => {
      expect((await open(dated('02/03/2024', '13/01/2024'))).lastSample).to.equal(Date.UTC(2024, 2, 2) / 1000);
      expect((await open(dated('02/03/2024', '01/13/2024'))).lastSample).to.equal(Date.UTC(2024, 1, 3) / 1000);
    });

    it('refuses a date that nothing settles', async () => {
      expect(await refusal(open(dated('01/01/2024', '01/02/2024')))).to.equal(
        'usage.csv, line 3: "01/02/2024" is ambiguous: it may have the day first or the month first, and nothing in ' +
          'the file settles which. Write dates like 2024-01-31T12:00:00Z.',
      );
    });

    it('refuses a number that nothing settles', async () => {
      expect(await refusal(open(measured('2', '1.234')))).to.include('line 3: "1.234" is ambiguous');
      expect(await refusal(open([USAGE_HEADER, `api,${T0},"1,234",1Gi`]))).to.include('line 2: "1,234" is ambiguous');
    });

    it('takes a point as decimal where commas separate the cells', async () => {
      expect((await read([USAGE_HEADER, `api,${T0},1.234,1Gi`])).api.cpu).to.deep.equal([[0, 1.234]]);
    });

    it('refuses it when the other rows disagree', async () => {
      expect(await refusal(open(measured('0.5', '0,5', '1.234')))).to.include(
        'the file uses both ("0.5" on line 2, "0,5" on line 3)',
      );
    });

    it('is not swayed by one odd cell', async () => {
      const { api } = await read(measured('1.234', '0,5', ...Array(20).fill('0.5')));
      expect(api.cpu).to.deep.equal([
        [0, 1.234],
        [300, 0.5],
      ]);
    });
  });
});
