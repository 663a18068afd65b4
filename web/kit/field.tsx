import { use, useId, type ReactNode } from 'react';
import { FailureContext } from './form.tsx';

export interface FieldProps {
  label: string;
  /** Its dotted path in the request's body, by which a problem from the hub finds it. */
  name: string;
  hint?: ReactNode;
  /** Problem codes that are about this field, besides `invalid_<name>`: for example `already_exists`. */
  codes?: readonly string[];
  required?: boolean;
  disabled?: boolean;
}

interface Wiring {
  /** For the input, select or textarea. */
  control: Pick<FieldProps, 'name' | 'required' | 'disabled'> & {
    id: string;
    'aria-invalid': boolean;
    'aria-describedby': string;
    'data-label': string;
    'data-codes': string | undefined;
  };
  /** The hint, and the failure if there is one. */
  notes: ReactNode;
}

export function useField({ label, name, hint, codes, required, disabled }: FieldProps): Wiring {
  const id = useId();
  const failure = use(FailureContext);
  const error = failure?.field === name ? failure.message : undefined;
  return {
    control: {
      id,
      name,
      required,
      disabled,
      'aria-invalid': error !== undefined,
      'aria-describedby': `${id}-notes`,
      'data-label': label,
      'data-codes': codes?.join(' '),
    },
    notes: (
      <div id={`${id}-notes`} className="field-notes">
        {error && <p role="alert">{error}</p>}
        {hint && <p className="muted">{hint}</p>}
      </div>
    ),
  };
}

/** A label, a control and its notes. */
export function Field({
  children,
  ...field
}: FieldProps & { children: (control: Wiring['control']) => ReactNode }): ReactNode {
  const { control, notes } = useField(field);
  return (
    <div className="field">
      <label htmlFor={control.id}>{field.label}</label>
      {children(control)}
      {notes}
    </div>
  );
}
