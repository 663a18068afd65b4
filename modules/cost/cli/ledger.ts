import { LedgerPeriod, type Ledger, type LedgerFigures } from '../../../generated/models.ts';
import { bodyOf } from '../../../platform/adapters/hub/client.ts';
import { withHub } from '../../../platform/cli/connection.ts';
import type { HubFlags, ReadFlags } from '../../../platform/cli/options.ts';
import { remark, shortTime, show, tableOr } from '../../../platform/cli/output.ts';
import type { Column } from '../../../platform/cli/table.ts';
import { dollars } from '../../../platform/cli/terminal.ts';
import { formatTime } from '../../../platform/domain/time.ts';
import { ledgerCsv, type Figure } from '../domain/ledger.ts';

export interface LedgerFlags extends HubFlags {
  from?: number;
  to?: number;
  period: LedgerPeriod;
  team?: string[];
  output: ReadFlags['output'] | 'csv';
}

const SHOWN: [title: string, Figure][] = [
  ['Core-h asked', 'cpuRequestedCoreHours'],
  ['Core-h used', 'cpuUsedCoreHours'],
  ['GiB-h asked', 'memoryRequestedGiBHours'],
  ['GiB-h used', 'memoryUsedGiBHours'],
  ['Device-h', 'deviceHours'],
  ['Wait-h', 'deviceWaitHours'],
  ['Workloads', 'requestedUSD'],
  ['Tenants', 'tenantUSD'],
  ['Total', 'totalUSD'],
];
const HOURS = new Intl.NumberFormat('en-US', { minimumFractionDigits: 1, maximumFractionDigits: 1 });

export function showLedger(flags: LedgerFlags): Promise<void> {
  const { period, team, output } = flags;
  const [from, to] = [flags.from, flags.to].map((time) => (time === undefined ? undefined : formatTime(time)));
  return withHub(flags, async (hub) => {
    const ledger = (await bodyOf(hub.GET('/v1/ledger', { params: { query: { from, to, period, team } } }))) as Ledger;
    if (output === 'csv') process.stdout.write(ledgerCsv(ledger));
    else await show({ output }, ledger, () => describe(ledger));
  });
}

function describe({ from, to, period, items, total }: Ledger): string[] {
  remark(`From ${shortTime(from)} to ${shortTime(to)}.`);
  const cellsOf = (team: string, day: string, figures: LedgerFigures): string[] => [
    ...(period === 'total' ? [] : [day]),
    team,
    ...SHOWN.map(([, figure]) => (figure.endsWith('USD') ? dollars(figures[figure]) : HOURS.format(figures[figure]))),
  ];
  const columns: Column[] = [
    ...(period === 'total' ? [] : [{ title: 'From' }]),
    { title: 'Team' },
    ...SHOWN.map(([title]): Column => ({ title, align: 'right' })),
  ];
  const rows = items.map((row) => cellsOf(row.team, row.from.slice(0, 10), row));
  if (rows.length > 1) rows.push(cellsOf('(all)', '', total));
  return tableOr(
    "Nothing is recorded for that time. The ledger begins with the hub's first run, tenant or lease.",
    columns,
    rows,
  );
}
