// What the owner of a lease, or an admin, can do with it.
import type { ReactNode } from 'react';
import type { Lease } from '../../../generated/models.ts';
import { unique } from '../../../platform/domain/collections.ts';
import { parseDuration } from '../../../platform/domain/time.ts';
import {
  call,
  CheckboxGroup,
  DialogButton,
  Form,
  format,
  ListField,
  TextField,
  useDraft,
  useEdit,
} from '../../kit/index.ts';
import type { LeaseProps } from './cells.tsx';
import { namesOf } from './lab.ts';
import { clientOf, deviceOf, spanOf, stageOf, wishOf } from './lease-state.ts';

/** With more clients than this, their names are typed. */
const MOST_CHECKBOXES = 30;

export function LeaseActions({ lab, lease, small }: LeaseProps & { small?: boolean }): ReactNode {
  const stage = stageOf(lease);
  if (stage === 'ended' || !lab.actsAs.includes(clientOf(lease))) return null;
  const what = `${clientOf(lease)}'s ${stage === 'holding' ? 'lease of' : 'request for'} ${deviceOf(lease) ?? wishOf(lease)}`;
  const verb = stage === 'holding' ? 'Release' : 'Withdraw';
  return (
    <div className="row">
      {stage !== 'waiting' && (
        <>
          <DialogButton small={small} label="Extend" title={`Extend ${what}`}>
            <ExtendForm lease={lease} />
          </DialogButton>
          <DialogButton small={small} label="Share" title={`Share ${what}`}>
            <ShareForm lab={lab} lease={lease} />
          </DialogButton>
        </>
      )}
      {/* The key closes a dialog about a request once that has become a hold. */}
      <DialogButton key={verb} small={small} label={verb} title={`${verb} ${what}`}>
        <Form
          submit={verb}
          variant="danger"
          done={stage === 'holding' ? 'The device is released.' : 'The request is withdrawn.'}
          onSubmit={() => call('releaseLease', { path: pathOf(lease) })}
        >
          <p>
            {stage === 'holding'
              ? 'Whoever is connected is cut off, and the device goes to the next in the queue.'
              : 'It loses its place. A new request starts at the back.'}
          </p>
        </Form>
      </DialogButton>
    </div>
  );
}

function ExtendForm({ lease }: { lease: Lease }): ReactNode {
  const { draft, bind } = useDraft({ extendBy: '30m' });
  const edit = useEdit({}, lease.metadata.generation, { shown: lease.spec });
  const extendBy = draft.extendBy.replaceAll(' ', '');
  const [end = 0, more] = [spanOf(lease)?.to, parseDuration(extendBy)];
  return (
    <Form
      submit="Extend"
      done="The lease is extended."
      edit={edit}
      onSubmit={({ version }) => call('updateLease', { path: pathOf(lease), version, body: { extendBy } })}
    >
      <TextField
        label="Extend by"
        required
        codes={['invalid_times', 'no_access', 'reservation_clash']}
        hint={more ? `It would end on ${format.dateTime(end + more)}.` : 'Such as 30m, 2h or 1h30m.'}
        {...bind('extendBy')}
      />
    </Form>
  );
}

function ShareForm({ lab, lease }: LeaseProps): ReactNode {
  const edit = useEdit({ sharedWith: lease.spec.sharedWith ?? [] }, lease.metadata.generation);
  const { draft, bind } = edit;
  const known = unique([...namesOf(lab.clients), ...(lease.spec.sharedWith ?? [])]);
  const others = known.filter((name) => name !== clientOf(lease));
  const field = {
    ...bind('sharedWith'),
    name: 'spec.sharedWith',
    label: 'Share with',
    hint:
      others.length > 0 ? 'They can connect to the device, and cannot change the lease.' : 'There is no other client.',
    codes: ['invalid_shared_with', 'no_access'],
  };
  return (
    <Form
      submit="Save"
      done="The sharing is saved."
      edit={edit}
      onSubmit={({ version }) => call('updateLease', { path: pathOf(lease), version, body: { spec: draft } })}
    >
      {others.length > MOST_CHECKBOXES ? <ListField {...field} /> : <CheckboxGroup {...field} options={others} />}
    </Form>
  );
}

function pathOf({ metadata: { namespace, name } }: Lease): { namespace: string; name: string } {
  return { namespace, name };
}
