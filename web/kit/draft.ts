import { useState } from 'react';

export interface Binding<Value> {
  name: string;
  value: Value;
  onChange: (value: Value) => void;
}

export interface Draft<Values> {
  draft: Values;
  set: (change: Partial<Values>) => void;
  /** The props that tie a field to one value: `<TextField label="Name" {...bind('name')} />`. */
  bind: <Key extends keyof Values & string>(key: Key) => Binding<Values[Key]>;
}

/** What a form holds. It starts as `initial`, and what the hub sends later never overwrites it. */
export function useDraft<Values extends object>(initial: Values): Draft<Values> {
  const [draft, setDraft] = useState(initial);
  const set = (change: object): void => setDraft((current) => ({ ...current, ...change }));
  return bindTo(draft, set);
}

export function bindTo<Values>(draft: Values, set: (change: object) => void): Draft<Values> {
  return { draft, set, bind: (key) => ({ name: key, value: draft[key], onChange: (value) => set({ [key]: value }) }) };
}
