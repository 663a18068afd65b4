// Fields that are chosen from.
import type { ReactNode } from 'react';
import { Field, useField, type FieldProps } from './field.tsx';

export type Options<Value extends string> = readonly (Value | { value: Value; label: string })[];

export function spellOut<Value extends string>(options: Options<Value>): { value: Value; label: string }[] {
  return options.map((option) => (typeof option === 'string' ? { value: option, label: option } : option));
}

export function toggled<Value>(values: readonly Value[], value: Value): Value[] {
  return values.includes(value) ? values.filter((other) => other !== value) : [...values, value];
}

type SelectProps<Value extends string> = FieldProps & { options: Options<Value>; value: NoInfer<Value> | undefined } & (
    | { blank?: undefined; onChange: (value: NoInfer<Value>) => void }
    /** `blank` labels the choice of nothing. */
    | { blank: string; onChange: (value: NoInfer<Value> | undefined) => void }
  );

export function SelectField<Value extends string>(props: SelectProps<Value>): ReactNode {
  const options = spellOut(props.options);
  const choose = (chosen: string): void => {
    const option = options.find(({ value }) => value === chosen);
    if (option) props.onChange(option.value);
    else if (props.blank !== undefined) props.onChange(undefined);
  };
  return (
    <Field {...props}>
      {(control) => (
        <select {...control} value={props.value ?? ''} onChange={({ target }) => choose(target.value)}>
          {props.blank !== undefined && <option value="">{props.blank}</option>}
          {options.map(({ value, label }) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Checkbox({
  value = false,
  onChange,
  ...field
}: FieldProps & { value?: boolean; onChange: (value: boolean) => void }): ReactNode {
  const { control, notes } = useField(field);
  return (
    <div className="field">
      <label className="check">
        <input {...control} type="checkbox" checked={value} onChange={({ target }) => onChange(target.checked)} />
        {field.label}
      </label>
      {notes}
    </div>
  );
}

interface GroupProps<Value extends string> extends FieldProps {
  options: Options<Value>;
  value: readonly NoInfer<Value>[] | undefined;
  onChange: (value: NoInfer<Value>[]) => void;
}

/** Any number of the options. With `required`, at least one. */
export function CheckboxGroup<Value extends string>({
  options,
  value: chosen = [],
  onChange,
  ...field
}: GroupProps<Value>): ReactNode {
  const { control, notes } = useField({ ...field, required: field.required && chosen.length === 0 });
  return (
    <fieldset className="field">
      <legend>{field.label}</legend>
      <div className="checks">
        {spellOut(options).map(({ value, label }) => (
          <label key={value} className="check">
            <input
              {...control}
              id={undefined}
              type="checkbox"
              checked={chosen.includes(value)}
              onChange={() => onChange(toggled(chosen, value))}
            />
            {label}
          </label>
        ))}
      </div>
      {notes}
    </fieldset>
  );
}
