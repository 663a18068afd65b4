import type { ReactNode } from 'react';

export type Tone = 'neutral' | 'info' | 'good' | 'warn' | 'bad';

export function Badge({
  tone = 'neutral',
  title,
  children,
}: {
  tone?: Tone;
  title?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <span className={`badge ${tone}`} title={title}>
      {children}
    </span>
  );
}

export function Labels({ labels = {} }: { labels?: Record<string, string> }): ReactNode {
  return (
    <span className="badges">
      {Object.entries(labels).map(([key, value]) => (
        <span key={key} className="badge neutral label">
          {key}={value}
        </span>
      ))}
    </span>
  );
}

/** A share of something, as a bar. Put the figures beside it. */
export function Meter({ share, tone = 'info', label }: { share: number; tone?: Tone; label: string }): ReactNode {
  const width = Math.min(Math.max(share || 0, 0), 1) * 100;
  return (
    <span className={`meter ${tone}`} role="meter" aria-label={label} aria-valuenow={Math.round(width)}>
      <span style={{ width: `${width}%` }} />
    </span>
  );
}
