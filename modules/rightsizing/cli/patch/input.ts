// Reads the recommendations to patch with: from a report, or through operations that a read-only token may call.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { buffer } from 'node:stream/consumers';
import { Ajv } from 'ajv';
import type { RecommendationList, WorkloadRow } from '../../../../generated/models.ts';
import { bodyOf, type HubClient } from '../../../../platform/adapters/hub/client.ts';
import { findLogin } from '../../../../platform/adapters/hub/logins.ts';
import { allPages } from '../../../../platform/adapters/hub/paging.ts';
import { decodeText } from '../../../../platform/adapters/text.ts';
import { UsageError } from '../../../../platform/cli/arguments.ts';
import { clustersOf, withHub } from '../../../../platform/cli/connection.ts';
import { groupBy } from '../../../../platform/domain/collections.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { listSome, messageOf } from '../../../../platform/domain/text.ts';
import { workloadKey } from '../../../../platform/domain/workload.ts';
import type { Advice } from '../../domain/patching/advice.ts';

export interface PatchFlags {
  report?: string;
  url?: string;
  hubCa?: string;
  cluster?: string;
  namespace?: string;
  minConfidence: number;
  diff?: boolean;
  check?: boolean;
}

export async function readAdvice(flags: PatchFlags): Promise<Advice[]> {
  const { report, url } = flags;
  if (report !== undefined && url !== undefined) throw new UsageError('Give --report or --url, not both.');
  if (report !== undefined) return fromReport(report, flags);
  if (url !== undefined || findLogin()) return fromHub(flags);
  throw new UsageError('Say where the recommendations are: --report FILE, or a hub with --url or "allot login".');
}

async function fromReport(file: string, { cluster }: PatchFlags): Promise<Advice[]> {
  const bytes = await (file === '-' ? buffer(process.stdin) : readFile(file)).catch((error: unknown) => {
    throw new UsageError(`Cannot read --report: ${messageOf(error)}`);
  });
  const report = parseReport(bytes);
  if (cluster === undefined || cluster === report.cluster) return report.items;
  throw new UsageError(`The report is for the cluster ${report.cluster}. Give another report, or leave --cluster out.`);
}

function fromHub(flags: PatchFlags): Promise<Advice[]> {
  return withHub(flags, async (hub) => adviceFromHub(hub, chooseCluster(await clustersOf(hub), flags.cluster)));
}

function chooseCluster(clusters: string[], wanted?: string): string {
  const [first, ...others] = clusters;
  if (first === undefined) throw new SetupError('The hub has no cluster yet. Register one, or use --report.');
  if (wanted === undefined && others.length === 0) return first;
  if (wanted !== undefined && clusters.includes(wanted)) return wanted;
  const problem = wanted === undefined ? 'several clusters' : 'no such cluster';
  throw new UsageError(`The hub has ${problem}. Choose with --cluster: ${listSome(clusters, 20)}.`);
}

async function adviceFromHub(hub: HubClient, cluster: string): Promise<Advice[]> {
  const rows = await allPages((page) =>
    bodyOf(hub.GET('/v1/workloads', { params: { query: { cluster: [cluster], sort: 'name', ...page } } })),
  );
  return rows.flatMap(adviceOf);
}

function adviceOf({ namespace, kind, name, containers, ...row }: WorkloadRow): Advice[] {
  if (!containers) return [];
  const { confidence = 0, riskFlags = [], settings = {}, hpa, facts, modes, phase, original } = row;
  const workload = { namespace, kind, name };
  return [{ workload, containers, confidence, riskFlags, settings, hpa, facts, modes, phase, original }];
}

/** Checks a report against the contract, since its values end up in manifests. */
export function parseReport(bytes: Uint8Array): RecommendationList {
  const { components } = createRequire(import.meta.url)('allot/openapi.json') as { components: object };
  const validate = new Ajv({ strict: false, validateFormats: false }).compile<RecommendationList>({
    $ref: '#/components/schemas/RecommendationList',
    components,
  });
  const report = parseJson(bytes);
  if (!validate(report)) {
    const [error] = validate.errors ?? [];
    throw unusable(`is not a list of recommendations: at ${error?.instancePath ?? ''}/ it ${error?.message ?? ''}`);
  }
  for (const [key, items] of groupBy(report.items, ({ workload }) => workloadKey(workload))) {
    if (items.length > 1) throw unusable(`has more than one recommendation for ${key}`);
  }
  return report;
}

function parseJson(bytes: Uint8Array): unknown {
  const text = decodeText(bytes, (reason) => new SetupError(`The report's ${reason}.`));
  if (text.trim() === '') throw unusable('is empty');
  try {
    return JSON.parse(text);
  } catch {
    throw unusable('is not JSON, or is cut short');
  }
}

function unusable(why: string): SetupError {
  return new SetupError(`The report ${why}. Make one with "allot report --format json".`);
}
