import { gridsFor, profilesWith, type Settings } from '../../domain/sizing/profiles.ts';
import type { Rates } from '../../domain/sizing/savings.ts';
import { sizeCluster } from '../../shared/size-cluster.ts';
import { skipWasmOptimizer } from '../../../../platform/adapters/outbound/client.ts';
import { UsageError } from '../../../../platform/cli/arguments.ts';
import { printable } from '../../../../platform/cli/terminal.ts';
import type { ReportFlags } from './flags.ts';
import { toCsv, toJson } from './data-formats.ts';
import { toHtml } from './html-format.ts';
import { openInput, type LoadPricing } from './input.ts';
import { withProgressBar, type OnProgress } from './progress.ts';
import { toMarkdown, toTable } from './readable-formats.ts';
import type { Report } from './report.ts';

const RENDERERS: Record<ReportFlags['format'], (report: Report) => string> = {
  table: toTable,
  markdown: toMarkdown,
  json: toJson,
  csv: toCsv,
  html: toHtml,
};

const CHARTED_WORKLOADS = 10;

export async function report(flags: ReportFlags, loadPricing: LoadPricing): Promise<void> {
  skipWasmOptimizer();
  const settings = settingsOf(flags);
  const result = await withProgressBar((onProgress) => compute(flags, settings, loadPricing, onProgress));
  process.stdout.write(RENDERERS[flags.format](result));
  for (const warning of result.warnings) process.stderr.write(`warning: ${printable(warning)}\n`);
}

async function compute(
  flags: ReportFlags,
  settings: Settings,
  loadPricing: LoadPricing,
  onProgress: OnProgress,
): Promise<Report> {
  const now = Math.floor(Date.now() / 1000);
  const { source, cluster, until, namespaces, warnings } = await openInput(flags, now, { loadPricing });
  const sized = await sizeCluster(source, {
    now,
    until,
    namespaces,
    settings,
    profiles: profilesWith(flags.profile, flags.strategy),
    rates: ratesOf(flags),
    onProgress,
  });
  const all = sized.workloads
    .flatMap(({ advice }) => advice ?? [])
    .sort((a, b) => b.recommendation.monthlySavingsUSD.total - a.recommendation.monthlySavingsUSD.total);
  const shown = all
    .map(({ recommendation }) => recommendation)
    .filter(({ monthlySavingsUSD }) => monthlySavingsUSD.total >= (flags.minSaving ?? -Infinity))
    .slice(0, flags.limit);
  const result = {
    cluster,
    until,
    settings,
    strategy: flags.strategy,
    all,
    shown,
    warnings: [...warnings, ...sized.warnings],
  };
  if (flags.format !== 'html' || shown.length === 0) return result;

  // Which workloads come first is known only at the end, when their usage is no longer held.
  const workloads = shown.slice(0, CHARTED_WORKLOADS);
  const { cpu, memory } = gridsFor(flags.profile, until);
  const usage = await source.readUsage({
    workloads: workloads.map(({ workload }) => workload),
    until,
    grids: { cpu, memory },
  });
  return { ...result, charted: { workloads, usage } };
}

function settingsOf(flags: ReportFlags): Settings {
  const { profile, cpuLimits, cpuLimitRatio, keepMemoryLimits, memoryLimitEqualsRequest } = flags;
  if ((cpuLimits === 'ratio') !== (cpuLimitRatio !== undefined)) {
    throw new UsageError('--cpu-limits ratio and --cpu-limit-ratio go together.');
  }
  return {
    profile,
    cpuLimits,
    cpuLimitRatio: cpuLimitRatio?.toString(),
    memoryLimitEqualsRequest: keepMemoryLimits ? false : memoryLimitEqualsRequest,
  };
}

function ratesOf({ cpuPrice, memoryPrice }: ReportFlags): Partial<Rates> {
  const rates: Partial<Rates> = {};
  if (cpuPrice !== undefined) rates.cpuCoreHourUSD = cpuPrice;
  if (memoryPrice !== undefined) rates.memoryGiBHourUSD = memoryPrice;
  return Object.keys(rates).length > 0 ? { ...rates, source: 'default', rateSources: undefined } : {};
}
