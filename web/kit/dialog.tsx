import { createContext, useId, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { Button, type Look } from './button.tsx';

/** How to close the dialog around a component, if there is one that may be closed. */
export const CloseDialog = createContext<(() => void) | undefined>(undefined);

interface Props {
  title: string;
  wide?: boolean;
  /** Without it the user cannot dismiss the dialog. */
  onClose?: () => void;
  children: ReactNode;
}

/** Open for as long as it is mounted. The browser's own dialog traps the focus, and returns it. */
export function Dialog({ title, wide, onClose, children }: Props): ReactNode {
  const element = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('input:enabled, select:enabled, textarea:enabled')?.focus();
    return () => dialog?.close();
  }, []);

  return createPortal(
    <dialog
      ref={element}
      className={wide ? 'wide' : undefined}
      aria-labelledby={id}
      closedby={onClose ? 'closerequest' : 'none'}
      onCancel={(event) => {
        event.preventDefault();
        event.stopPropagation();
        onClose?.();
      }}
    >
      <div className="card-header">
        <h2 id={id}>{title}</h2>
        {onClose && (
          <Button variant="quiet" small aria-label="Close" onClick={onClose}>
            ✕
          </Button>
        )}
      </div>
      <div className="stack">
        <CloseDialog value={onClose}>{children}</CloseDialog>
      </div>
    </dialog>,
    document.body,
  );
}

interface ButtonProps extends Look {
  label: string;
  /** The dialog's, if not the label. In a table's row it also tells the buttons apart for a screen reader. */
  title?: string;
  wide?: boolean;
  /** Mounted only while the dialog is open, so each opening starts afresh. */
  children: ReactNode;
}

export function DialogButton({ label, title = label, wide, children, ...look }: ButtonProps): ReactNode {
  // The title is that of the moment of opening, as the page behind the dialog may change.
  const [openAs, setOpenAs] = useState<string>();
  return (
    <>
      <Button
        {...look}
        aria-haspopup="dialog"
        title={title === label ? undefined : title}
        onClick={() => setOpenAs(title)}
      >
        {label}
      </Button>
      {openAs !== undefined && (
        <Dialog title={openAs} wide={wide} onClose={() => setOpenAs(undefined)}>
          {children}
        </Dialog>
      )}
    </>
  );
}
