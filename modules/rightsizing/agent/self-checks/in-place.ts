// Whether, and where, pods can be resized without a restart.
import { readServerVersion } from '../../../../platform/adapters/kubernetes/version.ts';
import type { Node } from '../../../../platform/domain/kubernetes/objects.ts';
import { hasLabels } from '../../../../platform/domain/kubernetes/selectors.ts';
import { listSome } from '../../../../platform/domain/text.ts';
import { advice, pass, problem } from '../../../fleet/domain/readiness/finding.ts';
import { FIRST_MINOR_WITH_RESIZE } from '../../domain/applying/guardrails/in-place.ts';
import type { Finding, SelfCheckInput } from './finding.ts';

export async function checkInPlaceResize({ client }: SelfCheckInput): Promise<Finding> {
  const [{ gitVersion, minor }, { resources }] = await Promise.all([
    readServerVersion(client),
    client.request<{ resources: { name: string }[] }>('GET', '/api/v1'),
  ]);
  const orRollOut = 'or set apply.strategy to rollout in your policies.';
  if (minor < FIRST_MINOR_WITH_RESIZE) {
    const remedy = advice(`Upgrade to Kubernetes 1.${FIRST_MINOR_WITH_RESIZE} or later, ${orRollOut}`);
    return problem(`Kubernetes ${gitVersion} is too old to resize pods in place.`, remedy);
  }
  if (!resources.some(({ name }) => name === 'pods/resize')) {
    const remedy = advice(`Turn on the feature gate InPlacePodVerticalScaling, ${orRollOut}`);
    return problem(`Kubernetes ${gitVersion} does not serve pods/resize here.`, remedy);
  }
  return pass(`Kubernetes ${gitVersion} resizes pods in place.`);
}

export function checkNodes({ nodes, unsupportedNodes }: SelfCheckInput): Finding {
  const namesOf = (test: (node: Node) => boolean): string =>
    listSome(
      nodes
        .filter(test)
        .map(({ metadata }) => metadata.name)
        .sort(),
    );
  const swap = namesOf(({ status }) => (status?.nodeInfo?.swap?.capacity ?? 0) > 0);
  const unsupported = namesOf(({ metadata }) => unsupportedNodes.some((wanted) => hasLabels(metadata.labels, wanted)));

  const limits = [
    swap && `Memory is not resized in place on nodes with swap: ${swap}.`,
    unsupported &&
      `Nothing is resized in place on nodes marked as having a static CPU or memory manager: ${unsupported}.`,
  ].filter(Boolean);
  if (limits.length === 0) return pass('No node has swap, or is marked as having a static CPU or memory manager.');
  return problem(limits.join(' '), advice('Set apply.strategy to rollout for the workloads on these nodes.'));
}
