import { createContext, use, useRef, useState, type ReactNode } from 'react';
import { hasCode } from '../api/client.ts';
import { refresh } from '../api/queries.ts';
import { Button, type Look } from './button.tsx';
import { ConflictNotice } from './conflict.tsx';
import { CloseDialog } from './dialog.tsx';
import { useEdit, type Editing, type Version } from './edit.ts';
import { FieldError, placeFailure, type FormFailure, type KnownField } from './form-errors.ts';
import { Notice } from './states.tsx';
import { toast } from './toast.tsx';

export interface FormProps<Submission = { version: Version }> {
  /** The button's label. */
  submit: string;
  variant?: Look['variant'];
  /** What it throws is shown at the field concerned, or else above the buttons. */
  onSubmit: (submission: Submission) => Promise<unknown>;
  /** From `useEdit`, for a form that edits something versioned. `onSubmit` gets the version that its draft is based on. */
  edit?: Editing;
  /** In place of `edit`, for an action that edits no field, such as a deletion: the version that the page last read. */
  version?: Version;
  /** Shown after a success. */
  done?: string;
  /** In a dialog: leaves it open after a success, as for a secret that is shown once. */
  staysOpen?: boolean;
  /** False when what the page shows is gone, and `onSubmit` leaves for another page. */
  refreshes?: boolean;
  disabled?: boolean;
  /** Further buttons. */
  actions?: ReactNode;
  children?: ReactNode;
}

const STALE = 'This has changed meanwhile, and its new version could not be read. Try again.';
const UNDECIDED = 'Choose which value to keep where you both changed a field.';

export const FailureContext = createContext<FormFailure | undefined>(undefined);

export function Form(props: FormProps): ReactNode {
  const {
    submit,
    variant = 'primary',
    onSubmit,
    done,
    staysOpen,
    refreshes = true,
    disabled,
    actions,
    children,
  } = props;
  const close = use(CloseDialog);
  const element = useRef<HTMLFormElement>(null);
  const [failure, setFailure] = useState<FormFailure>();
  const [isBusy, setBusy] = useState(false);
  const action = useEdit({}, props.version);
  const { version, conflict, markStale, choose } = props.edit ?? action;
  const [refused, setRefused] = useState<{ version: Version }>();

  const fail = async (error: unknown, form: HTMLFormElement): Promise<void> => {
    if (hasCode(error, 'version_conflict', 'precondition_required')) {
      markStale();
      await refresh();
      setRefused({ version });
      return;
    }
    const placed = placeFailure(error, fieldsOf(form));
    setFailure(placed);
    const control = controlsOf(form).find(({ name }) => name === placed.field);
    control?.closest('details')?.setAttribute('open', '');
    control?.focus();
  };

  const send = async (): Promise<void> => {
    const form = element.current;
    if (!form || isBusy) return;
    setBusy(true);
    setFailure(undefined);
    setRefused(undefined);
    try {
      if (conflict?.clashes.some(({ chosen }) => !chosen)) throw new Error(UNDECIDED);
      requireValid(form);
      await onSubmit({ version });
      if (refreshes) await refresh();
      if (done) toast(done);
      if (!staysOpen) close?.();
    } catch (error) {
      await fail(error, form);
    }
    setBusy(false);
  };

  return (
    <form
      ref={element}
      className="stack"
      noValidate
      onChange={({ target }) =>
        (failure?.field === target.name || failure?.message === UNDECIDED) && setFailure(undefined)
      }
      onSubmit={(event) => {
        event.preventDefault();
        // React would pass it on to a form around this one's dialog.
        event.stopPropagation();
        void send();
      }}
    >
      <FailureContext value={failure}>{children}</FailureContext>
      {refused && refused.version === version ? (
        <Notice tone="bad">{STALE}</Notice>
      ) : (
        conflict && <ConflictNotice conflict={conflict} choose={choose} />
      )}
      {failure && failure.field === undefined && <Notice tone="bad">{failure.message}</Notice>}
      <div className="row form-actions">
        <Button type="submit" variant={variant} aria-busy={isBusy} disabled={disabled}>
          {submit}
        </Button>
        {actions}
        {close && <Button onClick={close}>Cancel</Button>}
      </div>
    </form>
  );
}

function controlsOf(form: HTMLFormElement): HTMLInputElement[] {
  return [...form.querySelectorAll<HTMLInputElement>('[name][data-label]')];
}

function fieldsOf(form: HTMLFormElement): KnownField[] {
  return controlsOf(form).map(({ name, dataset }) => ({
    name,
    label: dataset.label ?? name,
    codes: dataset.codes?.split(' ') ?? [],
  }));
}

function requireValid(form: HTMLFormElement): void {
  const invalid = controlsOf(form).find((control) => !control.checkValidity());
  if (!invalid) return;
  throw new FieldError(invalid.name, invalid.validity.valueMissing ? 'This is required.' : invalid.validationMessage);
}
