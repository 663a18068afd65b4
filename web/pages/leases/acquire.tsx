import type { ReactNode } from 'react';
import type { Exporter, Lease, LeaseSelector } from '../../../generated/models.ts';
import { unique } from '../../../platform/domain/collections.ts';
import { parseSelector } from '../../../platform/domain/kubernetes/selector-text.ts';
import { selects } from '../../../platform/domain/kubernetes/selectors.ts';
import { messageOf } from '../../../platform/domain/text.ts';
import {
  call,
  DateTimeField,
  DialogButton,
  FieldError,
  Form,
  format,
  SelectField,
  TextField,
  toast,
  useDraft,
  type Binding,
} from '../../kit/index.ts';
import type { Lab } from './lab.ts';
import { deviceOf, deviceStatusOf, stageOf, statusOf } from './lease-state.ts';

interface Props {
  lab: Lab;
  /** Without one, any that matches a selector. */
  device?: string;
}

const SELECTOR = 'spec.selector';

export function AcquireButton({ lab, device }: Props): ReactNode {
  if (lab.actsAs.length === 0 || lab.exporters.length === 0) return null;
  return (
    <DialogButton
      small={device !== undefined}
      variant={device ? 'plain' : 'primary'}
      label={device ? 'Acquire' : 'Acquire a device'}
      title={`Acquire ${device ?? 'a device'}`}
    >
      <AcquireForm lab={lab} device={device} />
    </DialogButton>
  );
}

function AcquireForm({ lab, device }: Props): ReactNode {
  const { draft, bind } = useDraft({
    // An admin without a client of their own must choose whom to act as.
    client: lab.own[0],
    selector: '',
    duration: '1h',
    beginTime: undefined as string | undefined,
  });
  const acquire = async (): Promise<void> => {
    const spec = {
      clientRef: { name: draft.client },
      ...(device ? { selector: {}, exporterRef: { name: device } } : { selector: selectorOf(draft.selector) }),
      duration: draft.duration.replaceAll(' ', ''),
      beginTime: draft.beginTime,
    };
    const lease = await call('createLease', { path: { namespace: lab.namespace }, body: { spec } });
    // The hub records a request that no device could ever serve, and ends it at once.
    if (lease.status.ended) throw new Error(statusOf(lease).message);
    toast(outcomeOf(lease));
  };
  return (
    <Form submit={draft.beginTime ? 'Reserve' : 'Acquire'} onSubmit={acquire}>
      {!device && <SelectorField exporters={lab.exporters} {...bind('selector')} />}
      <div className="fields">
        <TextField
          label="Duration"
          required
          hint="Such as 30m, 2h or 1h30m."
          codes={draft.beginTime ? [] : ['invalid_times']}
          {...bind('duration')}
          name="spec.duration"
        />
        <DateTimeField
          label="Begin"
          hint="Empty for as soon as possible."
          codes={['invalid_times', 'reservation_clash']}
          {...bind('beginTime')}
          name="spec.beginTime"
        />
      </div>
      {(lab.actsAs.length > 1 || lab.own.length === 0) && (
        <SelectField
          label="As the client"
          required
          blank="Choose a client"
          options={lab.actsAs}
          codes={['invalid_client', 'client_forbidden', 'too_many_leases']}
          {...bind('client')}
        />
      )}
    </Form>
  );
}

function SelectorField({ exporters, ...binding }: Binding<string> & { exporters: Exporter[] }): ReactNode {
  const pairs = unique(
    exporters.flatMap(({ metadata }) => Object.entries(metadata.labels).map((pair) => pair.join('='))),
  );
  return (
    <TextField
      {...binding}
      name={SELECTOR}
      label="Labels"
      required
      suggestions={pairs.toSorted()}
      placeholder={pairs[0]}
      codes={['invalid_selector']}
      hint={matchesOf(binding.value, exporters)}
    />
  );
}

function selectorOf(text: string): LeaseSelector {
  try {
    return parseSelector(text);
  } catch (error) {
    throw new FieldError(SELECTOR, messageOf(error));
  }
}

function matchesOf(text: string, exporters: Exporter[]): string {
  const usage = 'A selector as in Kubernetes. Any device that matches will do.';
  try {
    const selector = parseSelector(text);
    const matching = exporters.filter(({ metadata }) => selects(selector, metadata.labels));
    const free = matching.filter((exporter) => deviceStatusOf(exporter).label === 'Free');
    return text.trim()
      ? `Matches ${format.count(matching.length, 'device')}, ${format.number(free.length)} free.`
      : usage;
  } catch {
    // It is still being typed.
    return usage;
  }
}

function outcomeOf(lease: Lease): string {
  const [stage, device] = [stageOf(lease), deviceOf(lease)];
  if (stage === 'waiting') return `The request has place ${lease.status.queuePosition ?? 1} in the queue.`;
  if (device === undefined) return 'The request is scheduled. It joins the queue when its time comes.';
  return `${device} is ${stage === 'holding' ? 'acquired' : 'reserved'}.`;
}
