import { useState, type ReactNode } from 'react';
import { Button } from './button.tsx';

const COPIED_MS = 2000;

interface Props {
  label: string;
  text: string;
  /** With a name, it can be downloaded too. */
  file?: string;
  /** For one long line, such as a command. */
  wraps?: boolean;
}

/** Text to take away. */
export function Code({ label, text, file, wraps }: Props): ReactNode {
  return (
    <figure className="code">
      <figcaption>
        <span className="muted">{label}</span>
        {file && (
          <Button variant="quiet" small onClick={() => download(file, [text])}>
            Download
          </Button>
        )}
        <CopyButton text={text} />
      </figcaption>
      <pre tabIndex={0} className={wraps ? 'wraps' : undefined}>
        {text}
      </pre>
    </figure>
  );
}

function CopyButton({ text }: { text: string }): ReactNode {
  const [outcome, setOutcome] = useState<string>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome('Copied');
    } catch {
      // There is no clipboard on plain HTTP beyond loopback.
      setOutcome('Not allowed: select the text');
    }
    setTimeout(() => setOutcome(undefined), COPIED_MS);
  };
  return (
    <Button variant="quiet" small aria-live="polite" onClick={() => void copy()}>
      {outcome ?? 'Copy'}
    </Button>
  );
}

export function download(file: string, parts: string[]): void {
  const href = URL.createObjectURL(new Blob(parts, { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
