import { createContext, use, useRef, useState, type ReactNode } from 'react';
import { hasCode } from '../api/client.ts';
import { refresh } from '../api/queries.ts';
import { Button, type Look } from './button.tsx';
import { CloseDialog } from './dialog.tsx';
import { FieldError, placeFailure, type FormFailure, type KnownField } from './form-errors.ts';
import { Notice } from './states.tsx';
import { toast } from './toast.tsx';

type Version = number | string | undefined;

export interface FormProps<Submission = { version: Version }> {
  /** The button's label. */
  submit: string;
  variant?: Look['variant'];
  /** What it throws is shown at the field concerned, or else above the buttons. */
  onSubmit: (submission: Submission) => Promise<unknown>;
  /** The version that the page last read. `onSubmit` gets the one that the user started from. */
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

const CONFLICT =
  'Someone else changed this meanwhile. What you entered is kept: sending it again replaces their change.';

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
  const [version, moveOn] = useStartingVersion(props.version);

  const fail = async (error: unknown, form: HTMLFormElement): Promise<void> => {
    if (hasCode(error, 'version_conflict', 'precondition_required')) {
      moveOn();
      await refresh();
      setFailure({ message: CONFLICT });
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
    try {
      requireValid(form);
      await onSubmit({ version });
      moveOn();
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
      onChange={({ target }) => failure?.field === target.name && setFailure(undefined)}
      onSubmit={(event) => {
        event.preventDefault();
        // React would pass it on to a form around this one's dialog.
        event.stopPropagation();
        void send();
      }}
    >
      <FailureContext value={failure}>{children}</FailureContext>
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

/**
 * A read in the background must not lend a newer version to a draft that was made from an older one. So the version
 * stays put until `moveOn`, which follows the user's own write or a conflict that they were told of.
 */
function useStartingVersion(latest: Version): [Version, moveOn: () => void] {
  const [held, setHeld] = useState({ version: latest, isSpent: false });
  if (held.isSpent && held.version !== latest) setHeld({ version: latest, isSpent: false });
  return [held.version, () => setHeld({ ...held, isSpent: true })];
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
