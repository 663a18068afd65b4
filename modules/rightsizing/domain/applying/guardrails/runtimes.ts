// Some runtimes read their limit once, at start, and never notice that it has moved.
import type { ContainerSpec } from '../../../../../platform/domain/kubernetes/objects.ts';
import { containerIn, resourceFieldOf, restartsOnResize } from '../../../../../platform/domain/kubernetes/pods.ts';
import { tightens, type Step } from '../../../../../platform/domain/kubernetes/sizes.ts';
import { templateOf } from '../../../../../platform/domain/kubernetes/workloads.ts';
import { detectJvm } from '../../planning/runtime-detection.ts';
import { isStarved } from '../modes.ts';
import { blocked, type Notice } from '../pass.ts';
import type { Situation } from '../situation.ts';

const RUNTIMES = [
  {
    name: 'Python',
    image: /(?:^|[^a-z0-9])(?:python|pypy)\d*(?:$|[^a-z0-9])/i,
    program: /^(?:python[\d.]*|pypy[\d.]*|gunicorn|uvicorn|celery)$/,
    variable: /^PYTHON/,
  },
  {
    name: 'Node.js',
    image: /(?:^|\/)(?:node(?:$|[:@])|nodejs)/,
    program: /^(?:node|npm)$/,
    variable: /^NODE_(?:ENV|OPTIONS)$/,
  },
  { name: '.NET', image: /(?:^|\/)dotnet\//, program: /^dotnet$/, variable: /^(?:DOTNET|ASPNETCORE)_/ },
];

export function restartRefusal(situation: Situation, step: Step): Notice | undefined {
  const { resource, from, to } = step;
  const container = containerIn(templateOf(situation.object).spec, step.container);
  if (!container || restartsOnResize(container, resource) || from.limit === to.limit) return undefined;
  // More room helps a starved container even if its runtime does not notice.
  if (!tightens(step) && isStarved(situation.recommendation, step)) return undefined;
  const variable = container.env?.find((one) => resourceFieldOf(one) === `limits.${resource}`);
  const runtime = resource === 'memory' && situation.policy.rules.detectJvm ? runtimeOf(container) : undefined;
  const reader = variable ? `takes ${variable.name} from its limit` : runtime && `runs ${runtime}`;
  if (!reader) return undefined;
  const message =
    `${container.name} ${reader}, which needs a restart to follow its ${resource}. ` +
    `Set its ${resource} resizePolicy to RestartContainer, or use the rollout strategy.`;
  return blocked('RestartPolicyRequired', message, { needsRollout: true });
}

function runtimeOf(container: ContainerSpec): string | undefined {
  if (detectJvm(container)) return 'a JVM';
  const { image = '', command = [], args = [], env = [] } = container;
  const words = [...command, ...args].flatMap((text) => text.split(/[\s/"';&|]/));
  return RUNTIMES.find(
    (runtime) =>
      runtime.image.test(image) ||
      words.some((word) => runtime.program.test(word)) ||
      env.some(({ name }) => runtime.variable.test(name)),
  )?.name;
}

export function namesRuntime({ name }: { name: string }): boolean {
  return RUNTIMES.some(({ variable }) => variable.test(name));
}
