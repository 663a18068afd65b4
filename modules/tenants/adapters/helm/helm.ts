// Runs the `helm` program, 3.13 or later, or 4.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import coerce from 'semver/functions/coerce.js';
import type { ConnectOptions } from '../../../../platform/adapters/kubernetes/connect.ts';
import { onAbort } from '../../../../platform/adapters/waiting.ts';
import type { Labels } from '../../../../platform/domain/kubernetes/objects.ts';
import { messageOf } from '../../../../platform/domain/text.ts';

/** Seconds. Helm waits for no pod here, so only a download or a hook takes long. */
const TIME_LIMIT = 300;
const REVISIONS_KEPT = 5;

export interface ReleaseName {
  namespace: string;
  name: string;
}

export interface Upgrade extends ReleaseName {
  /** From `Chart.argumentsFor`. */
  chart: string[];
  values: object;
  /** For the record of the new revision. */
  labels: Labels;
}

export class HelmError extends Error {
  override readonly name = 'HelmError';
}

export class Helm {
  readonly #program: string;
  readonly #cluster: string[];
  readonly #env: NodeJS.ProcessEnv;
  #major: number | undefined;

  /** Helm looks for the cluster as the agent does, given the same options. */
  constructor(program: string, { kubeconfig, context }: ConnectOptions, env = process.env) {
    this.#program = program;
    this.#cluster = [kubeconfig && `--kubeconfig=${kubeconfig}`, context && `--kube-context=${context}`].filter(
      (flag): flag is string => Boolean(flag),
    );
    // Helm has no use for the agent's secrets, and must not be steered to another cluster or store.
    const passed = Object.entries(env).filter(([name]) => !/^(?:ALLOT_|HELM_KUBE)/.test(name));
    this.#env = { ...Object.fromEntries(passed), HELM_DRIVER: 'secret' };
  }

  /** Installs the release if there is none. Values go through standard input, which other processes cannot see. */
  async upgrade({ namespace, name, chart, values, labels }: Upgrade, signal: AbortSignal): Promise<void> {
    const major = await this.#majorVersion(signal);
    const args = [
      ...['upgrade', name, ...chart, '--install', `--namespace=${namespace}`, `--history-max=${REVISIONS_KEPT}`],
      // Without it, Helm takes empty values to mean those of the last revision.
      '--reset-values',
      '--values=-',
      ...Object.entries(labels).map(([key, value]) => `--labels=${key}=${value}`),
      // Applied on the server, an upgrade fails on each field that someone else has set, such as replicas.
      ...(major >= 4 ? ['--server-side=false'] : []),
    ];
    await this.#run([...args, ...this.#cluster], signal, JSON.stringify(values));
  }

  async uninstall({ namespace, name }: ReleaseName, signal: AbortSignal): Promise<void> {
    await this.#run(['uninstall', name, `--namespace=${namespace}`, '--ignore-not-found', ...this.#cluster], signal);
  }

  async #majorVersion(signal: AbortSignal): Promise<number> {
    if (this.#major) return this.#major;
    const version = await this.#run(['version', '--short'], signal);
    const release = coerce(version);
    if (!release || release.compare('3.13.0') < 0)
      throw new HelmError(`${this.#program} reports the version "${version.trim()}". Install Helm 3.13 or later.`);
    return (this.#major = release.major);
  }

  async #run(args: string[], signal: AbortSignal, input = ''): Promise<string> {
    signal.throwIfAborted();
    const child = spawn(this.#program, args, { env: this.#env });
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr'] as const)
      child[stream].setEncoding('utf8').on('data', (text: string) => (output[stream] += text));
    // A Helm that ends without reading its input tells why through its exit code.
    child.stdin.on('error', () => undefined).end(input);

    // A replica that no longer leads must stop writing at once. The next leader clears what is left pending.
    const kill = (): boolean => child.kill('SIGKILL');
    const stopListening = onAbort(signal, kill);
    const timer = setTimeout(kill, TIME_LIMIT * 1000);
    const [code] = (await once(child, 'close')
      .catch((error: unknown) => {
        throw new HelmError(`Cannot run Helm: ${messageOf(error)}. Install it, or name it with --tenant-helm.`);
      })
      .finally(() => {
        stopListening();
        clearTimeout(timer);
      })) as [number | null];

    signal.throwIfAborted();
    if (code === 0) return output.stdout;
    if (child.killed) throw new HelmError(`Helm did not finish within ${TIME_LIMIT} seconds.`);
    throw new HelmError(
      code === null ? 'Helm was killed. Check that the agent has enough memory.' : causeIn(output.stderr),
    );
  }
}

/** Warnings come before the error, and carry times that would make each failure look new. */
function causeIn(stderr: string): string {
  const start = Math.max(stderr.search(/^Error: /m), 0);
  return stderr
    .slice(start)
    .replace(/^Error: /, '')
    .replaceAll(/\s+/g, ' ')
    .trim();
}
