import type { Profile } from '../../../../generated/models.ts';
import { markdownTable, markdownText, plainTable, type Column } from '../../../../platform/cli/table.ts';
import { printable } from '../../../../platform/cli/terminal.ts';
import { GIB } from '../../../../platform/domain/quantity.ts';
import { countOf } from '../../../../platform/domain/text.ts';
import type { Rule } from '../../domain/backtest/replay.ts';
import { MEASURES, type Measure, type Score } from '../../domain/backtest/scores.ts';
import type { BacktestFlags } from '../report/flags.ts';

/** As `--format json` prints it. */
export interface Backtest {
  cluster: string;
  profile: Profile;
  daysLearnt: number;
  daysHeld: number;
  periods: { from: string; to: string }[];
  containers: number;
  /** What `cpuTimeAbove` is a share of. */
  cpuSamples: number;
  /** What `memoryDaysAbove` is a part of. */
  memoryDays: number;
  rules: Score[];
  warnings: string[];
}

const RULE_TITLES: Record<Rule, string> = {
  krr: "KRR's rule",
  vpa: "VPA's rule",
  percentile: 'percentile',
  adaptive: 'adaptive',
};

const CELLS: Record<Measure, { title: string; print: (figure: number) => string }> = {
  cpuReserved: { title: 'CPU reserved', print: (cores) => `${cores.toFixed(2)} cores` },
  cpuTimeAbove: { title: 'Time above', print: (share) => `${(share * 100).toFixed(2)}%` },
  cpuDemandAbove: { title: 'Demand above', print: (hours) => `${hours.toFixed(1)} core-h` },
  memoryReserved: { title: 'Memory reserved', print: (bytes) => `${(bytes / GIB).toFixed(2)} GiB` },
  memoryDaysAbove: { title: 'Days above', print: String },
  containersAboveRequest: { title: 'Above request', print: String },
  containersAboveLimit: { title: 'Above limit', print: String },
};

const COLUMNS: Column[] = [
  { title: 'Rule' },
  ...MEASURES.map((measure): Column => ({ title: CELLS[measure].title, align: 'right' })),
];

export const RENDERERS: Record<BacktestFlags['format'], (backtest: Backtest) => string> = {
  json: (backtest) => `${JSON.stringify(backtest, undefined, 2)}\n`,
  table: (backtest) =>
    `${printable(headline(backtest))}\n\n${plainTable(COLUMNS, rowsOf(backtest))}\n\n${legend(backtest).join('\n')}\n`,
  markdown: (backtest) => {
    const notes = [...legend(backtest), ...backtest.warnings].map((note) => `- ${markdownText(note)}\n`);
    return `## ${markdownText(headline(backtest))}\n\n${markdownTable(COLUMNS, rowsOf(backtest))}\n\n${notes.join('')}`;
  },
};

function headline({ cluster, containers, profile, daysLearnt, daysHeld, periods }: Backtest): string {
  const held = `${periods.length > 1 ? `${periods.length} periods of ` : ''}${countOf(daysHeld, 'day')}`;
  return (
    `Cluster ${cluster}: ${countOf(containers, 'container')}, ${profile} profile, learnt on ${daysLearnt} days and ` +
    `held for ${held} until ${periods.at(-1)?.to ?? ''}`
  );
}

function rowsOf({ rules }: Backtest): string[][] {
  return rules.map((score) => [
    RULE_TITLES[score.rule],
    ...MEASURES.map((one) => `${CELLS[one].print(score[one])} (${score.relativeToKrr[one]?.toFixed(2) ?? '-'})`),
  ]);
}

function legend({ memoryDays }: Backtest): string[] {
  return [
    "Less is better. In brackets: the ratio to KRR's rule.",
    'Time above and demand above: the CPU usage of the busiest pod, against the request.',
    `Days above: the days on which a container passed its memory request, of ${memoryDays}.`,
    'Above request and above limit: the containers that passed the advised memory value, counted in each period.',
  ];
}
