// Which files of a delivered cost report count. AWS writes the whole month anew several times a day, and may leave the
// earlier versions beside it. Only the month's manifest tells which is current.
import { groupBy, maxBy, unique } from '../../../../platform/domain/collections.ts';
import { SourceError } from '../../../../platform/domain/problem.ts';
import { parseTime } from '../../../../platform/domain/time.ts';

export interface ReportFile {
  /** With forward slashes. */
  path: string;
  size: number;
  modified: number;
}

/** Legacy, CUR 2.0, and legacy for Athena. */
const MONTH_FOLDER = /(?:^|\/)(?:(\d{4})(\d\d)\d\d-\d{8}|BILLING_PERIOD=(\d{4})-(\d\d)|year=(\d{4})\/month=(\d\d?))\//i;
const MANIFEST = /(?:^|[/-])Manifest\.json$/;
const DATA = /\.(?:csv|gz|zip|parquet)$/i;

interface Month {
  /** The path up to and including the month's folder, or the file's own folder where there is none. */
  folder: string;
  /** The folder below it, which names a version. */
  version: string;
  end: number;
}

function monthOf({ path }: ReportFile): Month {
  const own = path.slice(0, path.lastIndexOf('/') + 1);
  const match = MONTH_FOLDER.exec(own);
  if (!match) return { folder: own, version: '', end: Infinity };
  const [year = 0, month = 0] = match.slice(1).filter(Boolean).map(Number);
  const folder = own.slice(0, match.index + match[0].length);
  const next = `${year + Math.floor(month / 12)}-${String((month % 12) + 1).padStart(2, '0')}-01T00:00:00Z`;
  return { folder, version: own.slice(folder.length), end: parseTime(next) };
}

function byMonthSince(files: readonly ReportFile[], since: number): ReportFile[][] {
  const recent = files.filter((file) => monthOf(file).end > since);
  return [...groupBy(recent, (file) => monthOf(file).folder).values()];
}

/** One for each month: that in the month's own folder, or else that of the latest version. Undefined without any. */
export function currentManifests(files: readonly ReportFile[], since: number): ReportFile[] | undefined {
  const manifests = files.filter(({ path }) => MANIFEST.test(path));
  if (manifests.length === 0) return undefined;
  return byMonthSince(manifests, since).flatMap((ofMonth) => {
    const atTheTop = ofMonth.filter((file) => monthOf(file).version === '');
    return maxBy(atTheTop.length > 0 ? atTheTop : ofMonth, ({ modified }) => modified) ?? [];
  });
}

/** A manifest names keys of the bucket, and a copy may begin above or below its root. Only listed files can result. */
export function filesOfManifest(manifest: unknown, files: readonly ReportFile[]): ReportFile[] {
  const { reportKeys, dataFiles } = (manifest ?? {}) as { reportKeys?: unknown; dataFiles?: unknown };
  const keys = reportKeys ?? dataFiles;
  if (!Array.isArray(keys) || !keys.every((key) => typeof key === 'string')) {
    throw new SourceError('It has no list of reportKeys or dataFiles, so it is not the manifest of a cost report.');
  }
  return keys.map((key) => {
    const wanted = `/${key.replace(/^s3:\/\/[^/]+/, '')}`.replace(/\/+/g, '/');
    const candidates = files.filter((file) => {
      const path = `/${file.path}`.replace(/\/+/g, '/');
      return wanted.endsWith(path) || path.endsWith(wanted);
    });
    const file = maxBy(candidates, ({ path }) => path.length);
    if (file) return file;
    throw new SourceError(`It names ${key.slice(0, 300)}, which is not there. Copy the whole report.`);
  });
}

/** For a report without manifests, which must then hold each month once. */
export function looseFiles(files: readonly ReportFile[], since: number): ReportFile[] {
  const data = files.filter(({ path }) => DATA.test(path) && !/(?:^|\/)(?:\.|cost_and_usage_data_status\/)/.test(path));
  return byMonthSince(data, since).flatMap((ofMonth) => {
    const months = ofMonth.map(monthOf);
    if (unique(months.map(({ version }) => version)).length === 1) return ofMonth;
    throw new SourceError(
      `${months[0]?.folder ?? ''} holds several versions of the report, and no manifest says which is current. ` +
        'Copy the files that end in Manifest.json too.',
    );
  });
}
