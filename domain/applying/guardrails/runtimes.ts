// Some runtimes read their memory limit once, at start, and never notice that it has moved.
import type { Step } from '../../kubernetes/sizes.ts';
import type { ContainerSpec } from '../../kubernetes/objects.ts';
import { containerIn, restartsOnResize } from '../../kubernetes/pods.ts';
import { templateOf } from '../../kubernetes/workloads.ts';
import { detectJvm } from '../../planning/runtime-detection.ts';
import { blocked, type Notice } from '../pass.ts';
import type { Situation } from '../situation.ts';
import type { Method } from '../state.ts';

const PYTHON_IMAGE = /(?:^|[^a-z0-9])(?:python|pypy)\d*(?:$|[^a-z0-9])/i;
const PYTHON_WORD = /(?:^|[\s/"';&|])(?:python[\d.]*|pypy[\d.]*|gunicorn|uvicorn|celery)(?:$|[\s"';&|])/;

export function runtimeRefusal(situation: Situation, step: Step, method: Method): Notice | undefined {
  const container = containerIn(templateOf(situation.object).spec, step.container);
  if (step.resource !== 'memory' || !container) return undefined;
  const { detectJvm: detects } = situation.policy.rules;
  const jvm = detects ? detectJvm(container) : undefined;
  const flags = situation.recommendation?.containers.find(({ name }) => name === step.container)?.riskFlags;
  if (jvm?.maxHeap || flags?.includes('jvm-fixed-heap')) {
    const message = `${step.container} has a fixed maximum heap. Use -XX:MaxRAMPercentage to let its memory be sized.`;
    return blocked('JVMFixedHeap', message);
  }
  return detects && method === 'resize' ? restartRefusal(container) : undefined;
}

function restartRefusal(container: ContainerSpec): Notice | undefined {
  const runtime = detectJvm(container) ? 'a JVM' : runsPython(container) && 'Python';
  if (!runtime || restartsOnResize(container, 'memory')) return undefined;
  return blocked(
    'RestartPolicyRequired',
    `${container.name} runs ${runtime}, which needs a restart to follow its memory. ` +
      'Set its memory resizePolicy to RestartContainer, or use the rollout strategy.',
  );
}

function runsPython({ image = '', command = [], args = [], env = [] }: ContainerSpec): boolean {
  return (
    PYTHON_IMAGE.test(image) ||
    [...command, ...args].some((text) => PYTHON_WORD.test(text)) ||
    env.some(({ name }) => name.startsWith('PYTHON'))
  );
}
