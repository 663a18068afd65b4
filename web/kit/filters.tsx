// Controls that change a view at once. They go in a `row`, outside any form.
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { spellOut, type Options } from './choices.tsx';

const TYPING_PAUSE_MS = 250;

interface SearchProps {
  label: string;
  value: string | undefined;
  onChange: (value: string) => void;
  type?: 'search' | 'number' | 'date';
}

/** Reports the text once the typing pauses. */
export function Search({ label, value = '', onChange, type = 'search' }: SearchProps): ReactNode {
  const [text, setText] = useState(value);
  const [known, setKnown] = useState({ given: value, reported: value });
  // A value other than the one reported comes from elsewhere, such as a button that clears the filters.
  if (known.given !== value) {
    if (value !== known.reported) setText(value);
    setKnown({ given: value, reported: value });
  }

  const report = useEffectEvent(() => {
    if (text.trim() === known.reported) return;
    setKnown({ given: value, reported: text.trim() });
    onChange(text.trim());
  });
  useEffect(() => {
    const timer = setTimeout(() => report(), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);

  return (
    <input
      className="filter"
      type={type}
      aria-label={label}
      placeholder={label}
      value={text}
      onChange={({ target }) => setText(target.value)}
    />
  );
}

interface ChoiceProps<Value extends string> {
  label: string;
  options: Options<Value>;
  value: NoInfer<Value> | undefined;
}

/** `all` labels the choice of no filter. Without it, one option is always chosen. */
export function Filter<Value extends string>({
  label,
  all,
  options,
  value,
  onChange,
}: ChoiceProps<Value> & { all?: string; onChange: (value: Value | undefined) => void }): ReactNode {
  const offered = spellOut(options);
  // A link may name something that the list lacks, and the filter is in force all the same.
  if (value !== undefined && !offered.some((option) => option.value === value)) offered.push({ value, label: value });
  return (
    <select
      className="filter"
      aria-label={label}
      value={value ?? ''}
      onChange={({ target }) => onChange(offered.find((option) => option.value === target.value)?.value)}
    >
      {all !== undefined && <option value="">{all}</option>}
      {offered.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

/** One of a few, side by side. */
export function Segments<Value extends string>({
  label,
  options,
  value,
  onChange,
}: ChoiceProps<Value> & { onChange: (value: Value) => void }): ReactNode {
  return (
    <div className="segments" role="group" aria-label={label}>
      {spellOut(options).map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {option.label}
        </button>
      ))}
    </div>
  );
}
