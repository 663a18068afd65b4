// Fields that are typed into.
import { useId, useState, type ComponentProps, type ReactNode } from 'react';
import { Field, type FieldProps } from './field.tsx';

interface Typed<Value, Changed = Value> extends FieldProps {
  value: Value | undefined;
  onChange: (value: Changed) => void;
  placeholder?: string;
}

interface TextProps
  extends Typed<string>, Pick<ComponentProps<'input'>, 'type' | 'autoComplete' | 'autoFocus' | 'maxLength'> {
  /** Offered while typing. Any other text is taken too. */
  suggestions?: readonly string[];
}

export function TextField({ value = '', onChange, suggestions, ...props }: TextProps): ReactNode {
  const { placeholder, type, autoComplete = 'off', autoFocus, maxLength, ...field } = props;
  const listId = useId();
  const options = { value, placeholder, type, autoComplete, autoFocus, maxLength, list: suggestions && listId };
  return (
    <>
      <Field {...field}>
        {(control) => (
          <input {...control} {...options} spellCheck={false} onChange={({ target }) => onChange(target.value)} />
        )}
      </Field>
      {suggestions && (
        <datalist id={listId}>
          {suggestions.map((one) => (
            <option key={one} value={one} />
          ))}
        </datalist>
      )}
    </>
  );
}

export function TextArea({
  value = '',
  onChange,
  placeholder,
  rows = 4,
  ...field
}: Typed<string> & { rows?: number }): ReactNode {
  const options = { value, placeholder, rows };
  return (
    <Field {...field}>
      {(control) => (
        <textarea {...control} {...options} spellCheck={false} onChange={({ target }) => onChange(target.value)} />
      )}
    </Field>
  );
}

/** Undefined while it is empty. */
export function NumberField(props: Typed<number, number | undefined> & { min?: number; max?: number }): ReactNode {
  const { value, onChange, placeholder, min, max, ...field } = props;
  const text = useText(value, onChange, NUMBER);
  return (
    <Field {...field}>
      {(control) => (
        <input {...control} {...text} type="number" step="any" min={min} max={max} placeholder={placeholder} />
      )}
    </Field>
  );
}

/** Words, separated by commas or spaces. */
export function ListField({ value = [], onChange, placeholder, ...field }: Typed<string[]>): ReactNode {
  const text = useText(value, onChange, LIST);
  return <Field {...field}>{(control) => <input {...control} {...text} placeholder={placeholder} />}</Field>;
}

/** Pairs of `key=value`, separated by commas or spaces. */
export function LabelsField({
  value = {},
  onChange,
  placeholder = 'key=value, other=value',
  ...field
}: Typed<Record<string, string>>): ReactNode {
  const text = useText(value, onChange, LABELS);
  return <Field {...field}>{(control) => <input {...control} {...text} placeholder={placeholder} />}</Field>;
}

/** Holds an RFC 3339 time, and shows it in the browser's time zone. */
export function DateTimeField({ value, onChange, ...field }: Typed<string, string | undefined>): ReactNode {
  const text = useText(value, onChange, LOCAL_TIME);
  return <Field {...field}>{(control) => <input {...control} {...text} type="datetime-local" />}</Field>;
}

interface Notation<Value> {
  parse: (text: string) => Value;
  print: (value: Value) => string;
}

const NUMBER: Notation<number | undefined> = {
  parse: (text) => (text === '' ? undefined : Number(text)),
  print: (value) => value?.toString() ?? '',
};

const LIST: Notation<string[]> = {
  parse: (text) => text.split(/[\s,]+/).filter(Boolean),
  print: (items) => items.join(', '),
};

const LABELS: Notation<Record<string, string>> = {
  parse: (text) =>
    Object.fromEntries(
      LIST.parse(text.replace(/\s*=\s*/g, '=')).map((pair) => {
        const [key = '', ...value] = pair.split('=');
        return [key, value.join('=')];
      }),
    ),
  print: (labels) => LIST.print(Object.entries(labels).map((pair) => pair.join('='))),
};

const LOCAL_TIME: Notation<string | undefined> = {
  parse: (text) => (Number.isNaN(Date.parse(text)) ? undefined : new Date(text).toISOString()),
  print: (time) => {
    if (!time) return '';
    const date = new Date(time);
    return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  },
};

/** Keeps the text as it was typed, such as "a, " or "1.0", for as long as it means the value. */
function useText<Value>(
  value: Value,
  onChange: (value: Value) => void,
  { parse, print }: Notation<Value>,
): ComponentProps<'input'> {
  const [typed, setTyped] = useState(print(value));
  return {
    value: print(parse(typed)) === print(value) ? typed : print(value),
    autoComplete: 'off',
    spellCheck: false,
    onChange: ({ target }) => {
      setTyped(target.value);
      onChange(parse(target.value));
    },
  };
}
