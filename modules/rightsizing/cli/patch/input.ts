import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { findLogin } from '../../../../platform/adapters/hub/logins.ts';
import type { Advice } from '../../domain/patching/advice.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { listSome, messageOf } from '../../../../platform/domain/text.ts';
import { adviceFromHub } from './hub-advice.ts';
import { clustersOf, withHub } from '../../../../platform/cli/connection.ts';
import { parseReport } from './report-advice.ts';
import { UsageError } from '../../../../platform/cli/arguments.ts';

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
