import { ResourceName, type WorkloadRef } from '../../../../generated/models.ts';
import { groupBy, unique } from '../../../../platform/domain/collections.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import { formatTime } from '../../../../platform/domain/time.ts';
import { workloadKey, type Container, type Workload } from '../../../../platform/domain/workload.ts';
import {
  Usage,
  type Inventory,
  type InventoryRequest,
  type UsageRequest,
  type UsageSource,
} from '../../domain/sizing/usage-source.ts';
import { comparable, describeIdentity } from './identity.ts';
import { matchRequests, readRequestsFile, type Matches } from './requests-file.ts';
import { addLifetime, addUsage } from './steps.ts';
import { readUsageFile, type Series } from './usage-file.ts';
import { warningsAbout } from './warnings.ts';

export interface UsageFiles {
  usage: string;
  requests?: string;
  /** For a caller that compares nothing with the current requests, and so needs no warning of their absence. */
  requestsAreOptional?: boolean;
}

/** Reads the files whole, or throws a SourceError. The times are those of the oldest and the newest sample. */
export async function openUsageFile(
  files: UsageFiles,
): Promise<{ source: UsageSource; firstSample: number; lastSample: number }> {
  // The small file comes first, so that a mistake in it is reported without a wait.
  const requests = files.requests === undefined ? undefined : await readRequestsFile(files.requests);
  const { series, warnings } = await readUsageFile(files.usage);
  const identities = series.map(({ identity }) => identity);
  const matches = matchRequests(files.requests ?? '', requests?.rows ?? [], identities);
  const allWarnings = [...warnings, ...(requests?.warnings ?? []), ...matches.warnings];
  return {
    source: new FileSource(files, series, { rowOf: matches.rowOf, warnings: allWarnings }),
    firstSample: periodOf(series).first,
    lastSample: periodOf(series).last,
  };
}

class FileSource implements UsageSource {
  readonly #files: UsageFiles;
  readonly #series: Series[];
  readonly #byWorkload: Map<string, Series[]>;
  readonly #rowOf: Matches['rowOf'];
  readonly #warnings: string[];

  constructor(files: UsageFiles, series: Series[], { rowOf, warnings }: Matches) {
    this.#files = files;
    this.#series = series;
    this.#byWorkload = byWorkload(series);
    this.#rowOf = rowOf;
    this.#warnings = warnings;
  }

  readInventory({ until, namespaces }: InventoryRequest): Promise<Inventory> {
    const series = inNamespaces(this.#series, namespaces).filter((one) => periodOf([one]).first <= until);
    const workloads = [...byWorkload(series).values()].flatMap((group) => this.#workloadOf(group) ?? []);
    const aboutUsage = warningsAbout(series, until).map((warning) => `${this.#files.usage}: ${warning}`);
    return Promise.resolve({
      workloads,
      warnings: [...this.#warnings, ...aboutUsage, ...this.#missingRequests(series)],
    });
  }

  readUsage({ workloads, until, grids }: UsageRequest): Promise<Usage> {
    const usage = new Usage();
    for (const workload of workloads) {
      const containers = this.#byWorkload.get(keyOf(workload)) ?? [];
      for (const series of containers) {
        for (const resource of ResourceName) {
          const grid = grids[resource];
          if (grid)
            addUsage(
              usage.containerSeries(workload, series.identity.container, resource, grid),
              series,
              resource,
              until,
            );
        }
      }
      if (grids.lifetime) addLifetime(usage.workloadSeries(workload, 'lifetime', grids.lifetime), containers, until);
    }
    return Promise.resolve(usage);
  }

  explainNoData({ until, namespaces }: InventoryRequest): Promise<string> {
    const path = this.#files.usage;
    const series = inNamespaces(this.#series, namespaces);
    const asked = listSome(namespaces);
    const { first, last } = periodOf(series.length > 0 ? series : this.#series);
    const period = `from ${formatTime(first)} to ${formatTime(last)}`;
    if (series.length === 0) {
      const present = listSome(unique(this.#series.map(({ identity }) => identity.namespace)).sort());
      return Promise.resolve(
        `${path} has no series in ${asked}. Its samples run ${period}, in these namespaces: ${present}. ` +
          'Choose one of them, or leave out --namespace.',
      );
    }
    const where = until < first ? 'at or before' : 'in the window that ends at';
    return Promise.resolve(
      `${path} has no samples${asked && ` in ${asked}`} ${where} ${formatTime(until)}. ` +
        `They run ${period}. Set --until to a time in that period.`,
    );
  }

  #workloadOf(group: Series[]): Workload | undefined {
    if (!group[0]) return undefined;
    const { namespace, kind, name } = group[0].identity;
    const containers = group.map(({ identity }): Container => {
      const { requests = {}, limits = {} } = this.#rowOf.get(identity)?.resources ?? {};
      return { name: identity.container, requests, limits };
    });
    const isListed = group.every(({ identity }) => this.#rowOf.has(identity));
    return { namespace, kind, name, containers, requestsUnknown: isListed ? undefined : true };
  }

  #missingRequests(series: Series[]): string[] {
    const names = series
      .filter(({ identity }) => !this.#rowOf.has(identity))
      .map(({ identity }) => describeIdentity(identity));
    if (names.length === 0 || this.#files.requestsAreOptional) return [];
    const effect = 'so there is nothing to compare the recommendations with';
    if (this.#files.requests === undefined) return [`No requests were given, ${effect}. Add them with --requests.`];
    return [`${this.#files.requests}: No requests for ${names.length} series, ${effect}: ${listSome(names)}.`];
  }
}

function keyOf(workload: WorkloadRef): string {
  return comparable(workloadKey(workload));
}

function byWorkload(series: Series[]): Map<string, Series[]> {
  return groupBy(series, ({ identity }) => keyOf(identity));
}

function inNamespaces(series: Series[], namespaces: readonly string[]): Series[] {
  return series.filter(({ identity }) => namespaces.length === 0 || namespaces.includes(identity.namespace));
}

function periodOf(series: Series[]): { first: number; last: number } {
  return {
    first: series.reduce((first, { samples }) => Math.min(first, samples.times[0] ?? Infinity), Infinity),
    last: series.reduce((last, { samples }) => Math.max(last, samples.times.at(-1) ?? -Infinity), -Infinity),
  };
}
