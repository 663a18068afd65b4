import type { ComponentProps, ReactNode } from 'react';
import { DialogButton } from './dialog.tsx';
import { WriteForm } from './write-form.tsx';

interface Props extends Pick<ComponentProps<typeof WriteForm>, 'version' | 'clusters' | 'onSubmit' | 'done'> {
  /** What goes, such as "the team payments". */
  what: string;
  verb?: string;
  /** Why it cannot go yet. */
  obstacle?: string;
  /** What follows from it. */
  children: ReactNode;
}

/** For a row of a table. It says what will happen, and asks for a reason. */
export function DeleteButton({ what, verb = 'Delete', obstacle, children, ...write }: Props): ReactNode {
  return (
    <DialogButton small variant="quiet" label={verb} title={`${verb} ${what}`}>
      {obstacle ? (
        <p>{obstacle}</p>
      ) : (
        <WriteForm submit={verb} variant="danger" {...write}>
          <p>{children}</p>
        </WriteForm>
      )}
    </DialogButton>
  );
}
