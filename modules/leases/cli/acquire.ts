import { constants } from 'node:os';
import { v7 as uuid } from 'uuid';
import type { Lease, LeaseSelector, LeaseSpec } from '../../../generated/models.ts';
import { bodyOf } from '../../../platform/adapters/hub/client.ts';
import { UsageError } from '../../../platform/cli/arguments.ts';
import { remark } from '../../../platform/cli/output.ts';
import { parseSelector } from '../../../platform/domain/kubernetes/selector-text.ts';
import { messageOf } from '../../../platform/domain/text.ts';
import { formatTime, HOUR } from '../../../platform/domain/time.ts';
import { withLab } from './connection.ts';
import { endOf, newsOf } from './describe.ts';
import type { LeaseFlags, SelectorFlags } from './options.ts';
import { print } from './output.ts';
import { LeaseRequest } from './request.ts';

export interface AcquireFlags extends LeaseFlags, SelectorFlags {
  exporter?: string;
  allowDisabled?: boolean;
  duration: number;
  begin?: number;
  timeout?: number;
  wait: boolean;
  tag?: Record<string, string>;
  context?: Record<string, string>;
  share?: string[];
  as?: string;
}

/** As `jmp shell` has it. */
const DEFAULT_TIMEOUT = 2 * HOUR;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export function acquire(flags: AcquireFlags): Promise<void> {
  const wanted = specOf(flags);
  return withLab(flags, async (lab) => {
    const { hub, namespace, config } = lab;
    // A wrong address or token fails here and at once. From now on, silence is an outage to wait out.
    await bodyOf(hub.GET('/v1/namespaces/{namespace}', { params: { path: { namespace } } }));

    const timeout = Math.ceil(flags.timeout ?? config?.acquisitionTimeout ?? DEFAULT_TIMEOUT);
    // The hub gives up too, in case this process is killed. A request that is meant to stay gets no default.
    const maxWait = flags.wait || flags.timeout !== undefined ? `${Math.max(1, timeout)}s` : undefined;
    const spec = { ...wanted, clientRef: { name: config?.name ?? flags.as }, maxWait };
    await untilSignal(async (signal) => {
      const request = new LeaseRequest(lab, { name: uuid(), spec, timeout, signal });
      const lease = await request.run({ wait: flags.wait });
      if (!lease) return;
      remark(summaryOf(lease));
      await print(flags, lease, () => [lease.metadata.name]);
    });
  });
}

function specOf(flags: AcquireFlags): Omit<LeaseSpec, 'clientRef'> {
  const { selector = '', exporter, allowDisabled, begin } = flags;
  if (!selector.trim() && !exporter) throw new UsageError('Say which device: -l key=value, or --exporter NAME.');
  if (allowDisabled && !exporter) throw new UsageError('--allow-disabled needs --exporter.');
  return {
    selector: selectorOf(selector),
    exporterRef: exporter ? { name: exporter } : undefined,
    allowDisabled,
    duration: `${flags.duration}s`,
    beginTime: begin === undefined ? undefined : formatTime(begin),
    tags: flags.tag,
    context: flags.context,
    sharedWith: flags.share,
  };
}

function selectorOf(text: string): LeaseSelector {
  try {
    return parseSelector(text);
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

function summaryOf(lease: Lease): string {
  const { exporterRef, spotAccess } = lease.status;
  if (!exporterRef) return newsOf(lease);
  const spot = spotAccess ? ' It is a spot lease, and may be ended early.' : '';
  return `Leased ${exporterRef.name ?? ''} until ${endOf(lease) ?? ''}.${spot}`;
}

/** The first signal aborts the work and sets the exit status. A second one ends the process at once. */
async function untilSignal(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const stop = new AbortController();
  const forget = (): void => {
    for (const name of SIGNALS) process.off(name, interrupt);
  };
  const interrupt = (name: NodeJS.Signals): void => {
    forget();
    process.exitCode = 128 + constants.signals[name];
    stop.abort();
    remark('Withdrawing the request. Another signal ends this at once.');
  };
  // Ctrl-C also ends a `tee` that reads the remarks, and a hang-up takes the terminal away.
  process.stderr.on('error', () => undefined);
  for (const name of SIGNALS) process.on(name, interrupt);
  await work(stop.signal).finally(forget);
}
