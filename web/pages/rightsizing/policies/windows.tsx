import type { ReactNode } from 'react';
import type { TimeWindow } from '../../../../generated/models.ts';
import { Checkbox, DateTimeField, TextField, type Binding } from '../../../kit/index.ts';
import { Rows } from './rows.tsx';

interface Props extends Binding<TimeWindow[] | undefined> {
  label: string;
  hint?: string;
  inherited: string | undefined;
}

const BLANKS: Record<string, TimeWindow> = { 'Add a recurring one': { schedule: '' }, 'Add a single one': {} };

/** No list inherits the windows, and an empty one lifts them. */
export function WindowsField({ label, hint = '', name, value, onChange, inherited = 'none' }: Props): ReactNode {
  const below = inherited === 'none' ? '' : ` Inherited: ${inherited}. A list here replaces that.`;
  return (
    <Rows
      label={label}
      hint={hint + below}
      rows={value ?? []}
      onChange={(windows) => onChange(windows.length > 0 ? windows : undefined)}
      blanks={BLANKS}
      fields={(window, change, index) => <WindowFields name={`${name}.${index}`} window={window} change={change} />}
    >
      {!value?.length && (
        <Checkbox
          label="Lift the inherited ones"
          name={name}
          value={value !== undefined}
          onChange={(isLifted) => onChange(isLifted ? [] : undefined)}
        />
      )}
    </Rows>
  );
}

interface WindowProps {
  name: string;
  window: TimeWindow;
  change: (change: TimeWindow) => void;
}

function WindowFields({ name, window, change }: WindowProps): ReactNode {
  const bind = (key: keyof TimeWindow): Binding<string | undefined> => ({
    name: `${name}.${key}`,
    value: window[key],
    onChange: (value) => change({ [key]: value }),
  });
  if (window.schedule === undefined) {
    return (
      <>
        <DateTimeField label="Start" required hint="In your time zone." {...bind('start')} />
        <DateTimeField label="End" required {...bind('end')} />
      </>
    );
  }
  return (
    <>
      <TextField label="Schedule" required placeholder="0 2 * * sat" {...bind('schedule')} />
      <TextField label="Duration" required placeholder="4h" {...bind('duration')} />
      <TextField
        label="Time zone"
        placeholder="UTC"
        {...bind('timeZone')}
        onChange={(timeZone) => change({ timeZone: timeZone || undefined })}
      />
    </>
  );
}
