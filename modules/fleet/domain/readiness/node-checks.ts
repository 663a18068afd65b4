// Whether the store says enough about nodes to price them and to judge their GPUs.
import { exportedLabel, NODE_LABELS } from '../../../../platform/domain/kubernetes/node-labels.ts';
import { countOf, listSome } from '../../../../platform/domain/text.ts';
import { advice, pass, problem, unknown, type Finding } from './finding.ts';
import { absent } from './pod-checks.ts';
import { allowNodeLabels, scrapeKubeStateMetrics } from './remedies.ts';
import { missingAmong, type Survey, type SurveyContext } from './survey.ts';

export interface PriceFacts {
  nodes: number;
  priced: number;
  /** Node names. */
  unpriced: string[];
  curProblem?: string;
}

export function checkNodeLabels({ nodeLabels }: Survey): Finding {
  const remedy = allowNodeLabels(Object.values(NODE_LABELS).flat());
  if (nodeLabels.size === 0) return problem(`${absent(['kube_node_labels'])} Nodes cannot be priced.`, remedy);
  const gaps = Object.entries(NODE_LABELS).flatMap(([meaning, keys]) => {
    const without = [...nodeLabels]
      .filter(([, labels]) => !keys.some((key) => exportedLabel(labels, key)))
      .map(([node]) => node);
    return without.length > 0 ? [`the ${meaning} of ${listSome(without, 3)}`] : [];
  });
  if (gaps.length === 0) return pass('Every node has its instance type, capacity type, zone and region.');
  return problem(
    `kube_node_labels lacks ${gaps.join('; ')}. Export the labels, and set one of them on a node that has none.`,
    remedy,
  );
}

export function checkAllocatable({ allocatable }: Survey, { binding }: SurveyContext): Finding {
  if (allocatable.series > 0) return pass('What each node can hold is there.');
  const remedy = scrapeKubeStateMetrics(binding, ['nodes'], [allocatable.metric]);
  return problem(`${absent([allocatable.metric])} Advice cannot be kept within the room on a node.`, remedy);
}

export function checkGpus({ hasGpus, gpuMetrics, podsWithGpus, podsWithGpuMetrics }: Survey): Finding {
  if (!hasGpus) return pass('The cluster has no GPUs.');
  const missing = missingAmong(...gpuMetrics);
  if (missing.length > 0) {
    const remedy = `Run NVIDIA's dcgm-exporter on the GPU nodes, with ${missing.join(', ')} among its counters, and scrape it.`;
    return problem(`${absent(missing)} The use of GPUs goes unseen.`, advice(remedy));
  }
  // Not all of them: a pod that waits for a GPU has no series.
  if (podsWithGpus.length === 0 || podsWithGpus.some((pod) => podsWithGpuMetrics.has(pod))) {
    return pass('The use of GPUs is measured.');
  }
  return problem(
    `The GPU series name none of the pods that ask for a GPU: ${listSome(podsWithGpus)}.`,
    advice('Set DCGM_EXPORTER_KUBERNETES=true on dcgm-exporter, and keep the labels namespace and pod that it adds.'),
  );
}

export function checkPrices({ nodes, priced, unpriced, curProblem }: PriceFacts): Finding {
  if (curProblem) {
    return problem(
      `The Cost and Usage Report could not be read: ${curProblem}`,
      advice("Correct --cur, or the hub's right to read it. The hub tries again by itself."),
    );
  }
  if (nodes === 0) return unknown('No nodes are known, so savings use the default or a fixed rate.');
  if (priced >= nodes) return pass(`Every node has a price (${nodes}).`);
  return problem(
    `Only ${priced} of ${countOf(nodes, 'node')} have a price. Without one: ${listSome(unpriced)}.`,
    advice(
      "Add their instance types and regions to the hub's --price-file, or start it with --aws-prices. Both need the " +
        'labels that metrics.node-labels looks for.',
    ),
  );
}
