import { text } from 'node:stream/consumers';
import type { AwsAccess } from '../../../../platform/adapters/aws.ts';
import { unique } from '../../../../platform/domain/collections.ts';
import { SourceError } from '../../../../platform/domain/problem.ts';
import { MIB } from '../../../../platform/domain/quantity.ts';
import { messageOf } from '../../../../platform/domain/text.ts';
import { Amortiser, REPORT_WINDOW, type EffectiveRates } from '../../domain/pricing/cost-report.ts';
import { currentManifests, filesOfManifest, looseFiles, type ReportFile } from '../../domain/pricing/report-files.ts';
import { openBucket } from '../aws/bucket.ts';
import { readLineItems } from './line-items.ts';
import { openFolder, type ReportStore } from './report-store.ts';

const LARGEST_MANIFEST = 16 * MIB;

/** `location` is a folder, a file or `s3://bucket/prefix`. One unreadable file fails the whole, which it would skew. */
export async function readCostReport(location: string, now: number, access: AwsAccess): Promise<EffectiveRates> {
  const { signal } = access;
  let store: ReportStore | undefined;
  try {
    store = location.startsWith('s3://') ? await openBucket(location, access) : await openFolder(location);
    const amortiser = new Amortiser(now);
    for (const file of await currentFiles(store, now - REPORT_WINDOW)) {
      await readLineItems(store, file, (item, row) => {
        signal?.throwIfAborted();
        try {
          amortiser.add(item);
        } catch (error) {
          failAt(`Row ${row}`)(error);
        }
      }).catch(failAt(file.path));
    }
    return amortiser.result();
  } catch (error) {
    signal?.throwIfAborted();
    return failAt(`Could not read the cost report at ${location}`)(error);
  } finally {
    store?.close();
  }
}

async function currentFiles(store: ReportStore, since: number): Promise<ReportFile[]> {
  const all = await store.list();
  const manifests = currentManifests(all, since);
  const files = manifests ? [] : looseFiles(all, since);
  for (const manifest of manifests ?? []) {
    files.push(...(await readManifest(store, manifest, all).catch(failAt(manifest.path))));
  }
  if (files.length > 0) return unique(files);
  throw new SourceError('There is no CSV or Parquet file for the last 30 days. Name the folder of the report.');
}

async function readManifest(store: ReportStore, manifest: ReportFile, all: ReportFile[]): Promise<ReportFile[]> {
  if (manifest.size > LARGEST_MANIFEST) throw new SourceError(`A manifest may have ${LARGEST_MANIFEST / MIB} MiB.`);
  return filesOfManifest(JSON.parse(await text(await store.open(manifest))), all);
}

function failAt(place: string): (error: unknown) => never {
  return (error) => {
    const message = messageOf(error).slice(0, 1000);
    throw new SourceError(`${place}: ${message}${message.endsWith('.') ? '' : '.'}`);
  };
}
