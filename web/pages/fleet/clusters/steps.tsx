import type { ReactNode } from 'react';
import './clusters.css';

/** Stages in a row, of which the first `done` lie behind. */
export function Steps({ label, names, done }: { label: string; names: readonly string[]; done: number }): ReactNode {
  return (
    <ol className="steps" aria-label={label}>
      {names.map((name, index) => (
        <li key={name} data-done={index < done} aria-current={index === done ? 'step' : undefined}>
          {name}
          {index < done && <span className="unseen"> (done)</span>}
        </li>
      ))}
    </ol>
  );
}
