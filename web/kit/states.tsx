import type { ReactNode } from 'react';
import type { Read } from '../api/queries.ts';
import type { Tone } from './badge.tsx';
import { Button } from './button.tsx';

/** Shows that a read is under way or has failed, and else its data. Old data outlasts a failure to read it again. */
export function Loaded<Data>({ read, children }: { read: Read<Data>; children: (data: Data) => ReactNode }): ReactNode {
  const { data, error, refetch } = read;
  return (
    <>
      {error && <Failure error={error} retry={refetch} />}
      {data === undefined ? !error && <Loading /> : children(data)}
    </>
  );
}

export function Loading(): ReactNode {
  return (
    <div className="loading" role="status" aria-busy aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

export function Failure({ error, retry }: { error: Error; retry: () => unknown }): ReactNode {
  const again = (
    <Button small onClick={() => void retry()}>
      Try again
    </Button>
  );
  return (
    <Notice tone="bad" action={again}>
      {error.message}
    </Notice>
  );
}

/** `children` says what to do next. */
export function Empty({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children && <div className="muted">{children}</div>}
      {action}
    </div>
  );
}

export function Notice({
  tone = 'info',
  action,
  children,
}: {
  tone?: Tone;
  action?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
      <div>{children}</div>
      {action}
    </div>
  );
}
