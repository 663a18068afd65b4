import { use, type ReactNode } from 'react';
import { Button, CloseDialog, Code, Notice } from '../../../kit/index.ts';

/** Takes the place of a dialog's form. The secret lives only in the state of that dialog. */
export function ShownOnce({
  label,
  secret,
  children,
}: {
  label: string;
  secret: string;
  children: ReactNode;
}): ReactNode {
  const close = use(CloseDialog);
  return (
    <>
      <Notice tone="warn">
        <strong>Copy it now: it is not shown again.</strong> {children}
      </Notice>
      <Code label={label} text={secret} />
      <div className="row form-actions">
        <Button autoFocus variant="primary" onClick={close}>
          Done
        </Button>
      </div>
    </>
  );
}
