import { useState, type ComponentProps, type ReactNode } from 'react';
import { Link } from 'react-router';
import { messageOf } from '../../platform/domain/text.ts';
import { refresh } from '../api/queries.ts';
import { toast } from './toast.tsx';

export interface Look {
  variant?: 'plain' | 'primary' | 'danger' | 'quiet';
  small?: boolean;
}

function classOf({ variant = 'plain', small }: Look): string {
  return `button ${variant}${small ? ' small' : ''}`;
}

export function Button({ variant, small, ...props }: Look & ComponentProps<'button'>): ReactNode {
  return <button type="button" className={classOf({ variant, small })} {...props} />;
}

export function LinkButton({ variant, small, ...props }: Look & ComponentProps<typeof Link>): ReactNode {
  return <Link className={classOf({ variant, small })} {...props} />;
}

interface ActionProps extends Look {
  action: () => Promise<unknown>;
  /** Shown after a success. */
  done?: string;
  refreshes?: boolean;
  disabled?: boolean;
  'aria-label'?: string;
  children: ReactNode;
}

/** For an action that needs no input. It reports a failure, and reads the page again after a success. */
export function ActionButton({ action, done, refreshes = true, ...props }: ActionProps): ReactNode {
  const [isBusy, setBusy] = useState(false);
  const act = async (): Promise<void> => {
    if (isBusy) return;
    setBusy(true);
    try {
      await action();
      if (done) toast(done);
      if (refreshes) await refresh();
    } catch (error) {
      toast(messageOf(error), 'bad');
    }
    setBusy(false);
  };
  return <Button aria-busy={isBusy} onClick={() => void act()} {...props} />;
}
