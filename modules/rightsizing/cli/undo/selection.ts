import type { WorkloadKind } from '../../../../generated/models.ts';
import { hasStatus } from '../../../../platform/adapters/kubernetes/client.ts';
import type { Connection } from '../../../../platform/adapters/kubernetes/connect.ts';
import { UsageError } from '../../../../platform/cli/arguments.ts';
import { DESCRIPTORS, parseKind } from '../../../../platform/domain/kubernetes/kinds.ts';
import { SetupError } from '../../../../platform/domain/problem.ts';
import { RECORDS } from '../../adapters/custom-resources.ts';
import type { RecordObject } from '../../domain/applying/objects.ts';
import { allStatesOf, stateOf, type State } from '../../domain/applying/state.ts';
import { changesToUndo } from '../../domain/applying/undo.ts';

export interface UndoFlags {
  kubeconfig?: string;
  context?: string;
  namespace?: string;
  since?: number;
  resume?: boolean;
  dryRun?: boolean;
  timeout: number;
}

export interface WorkloadName {
  namespace?: string;
  kind?: WorkloadKind;
  name: string;
}

/** Takes kubectl's spellings of a kind: `deploy`, `deployments`, `deployment.apps`. */
export function parseWorkloadName(text: string): WorkloadName {
  const [name, kindName, namespace, ...rest] = text.split('/').reverse();
  const [spelled = ''] = kindName?.split('.') ?? [];
  const known = DESCRIPTORS.find(({ plural, shortName }) => [plural, shortName].includes(spelled.toLowerCase()));
  const kind = known?.kind ?? parseKind(spelled);
  if (name && rest.length === 0 && (kind ?? kindName === undefined) && namespace !== '')
    return { namespace, kind, name };
  throw new UsageError(
    `Name a workload as NAME, KIND/NAME or NAMESPACE/KIND/NAME, with a KIND such as Deployment or StrimziPodSet.`,
  );
}

export async function selectRecords(
  connection: Connection,
  wanted: WorkloadName | undefined,
  flags: UndoFlags,
): Promise<RecordObject[]> {
  const namespace = wanted?.namespace ?? flags.namespace ?? (wanted && connection.namespace);
  const records = await connection.client.list(RECORDS, { namespace }).catch((error: unknown) => {
    if (!hasStatus(error, 404)) throw error;
    throw new SetupError(
      'This cluster has no RightsizingRecommendations, so Allot has changed nothing here. Check --context.',
    );
  });
  if (!wanted) {
    return records.filter(({ status }) => {
      const state = stateOf(status);
      const isConcerned = (one: State): boolean =>
        (state.undoneAt !== undefined && one.restore !== undefined) || changesToUndo(one, flags.since).length > 0;
      return flags.resume ? state.undoneAt : allStatesOf(state).some(isConcerned);
    });
  }
  const matches = records.filter(
    ({ spec: { targetRef } }) => targetRef.name === wanted.name && targetRef.kind === (wanted.kind ?? targetRef.kind),
  );
  if (matches.length === 1) return matches;
  if (matches.length === 0) {
    throw new SetupError(
      `The agent has no record of ${wanted.name} in the namespace ${namespace ?? ''}. See \`kubectl get rsr -A\`.`,
    );
  }
  throw new UsageError(
    `Say which: ${matches.map(({ spec: { targetRef } }) => `${targetRef.kind}/${targetRef.name}`).join(' or ')}.`,
  );
}
