// A draft of something that others may change too.
import { useState } from 'react';
import { bindTo, type Draft } from './draft.ts';
import { isSameValue, merge, valueAt, withValueAt, type Clash, type Path } from './merge.ts';

export type Version = number | string | undefined;

/** What someone else saved while the form was open. */
export interface Conflict {
  before: unknown;
  after: unknown;
  /** False for an action, which has no fields. */
  isMerged: boolean;
  /** `chosen` is undefined until the person has decided. Typing into the field decides it too. */
  clashes: (Clash & { chosen?: Side })[];
}

export type Side = 'mine' | 'theirs';

/** The part of an edit that `<Form>` drives. */
export interface Editing {
  /** The one that the draft was made from. */
  version: Version;
  conflict: Conflict | undefined;
  /** The hub has refused `version`. The draft is merged with the next one that the page reads. */
  markStale: () => void;
  choose: (path: Path, side: Side) => void;
}

export interface Edit<Values> extends Draft<Values>, Editing {
  /** What the draft was made from. */
  loaded: Values;
  /** The fields that the person changed, for a request that leaves the others alone. */
  changes: Partial<Values>;
  discard: () => void;
}

interface Options<Values> {
  /** Edits that the form opens with. */
  start?: Values;
  /** What to show of someone else's change, if it is more than the form's own values. */
  shown?: unknown;
  /** For a form that stays on its page: while it has no edits, it follows the hub. */
  follows?: boolean;
}

interface State<Values> {
  loaded: { values: Values; version: Version; shown: unknown };
  draft: Values;
  isStale?: boolean;
  conflict?: Conflict;
}

/**
 * `values` and `version` are those that the page last read. A read in the background lends no newer version to a draft
 * that was made from an older one: the draft moves on only by a merge that the person is shown.
 */
export function useEdit<Values extends object>(
  values: Values,
  version: Version,
  { start = values, shown = values, follows }: Options<Values> = {},
): Edit<Values> {
  const latest = { values, version, shown };
  const [state, setState] = useState<State<Values>>({ loaded: latest, draft: start });
  const { loaded, draft, conflict } = state;
  const edited = (Object.keys({ ...loaded.values, ...draft }) as (keyof Values)[]).filter(
    (key) => !isSameValue(loaded.values[key], draft[key]),
  );

  if (loaded.version !== version) {
    if (state.isStale) {
      const { value, clashes } = merge(loaded.values, draft, values);
      const isMerged = Object.keys(value).length > 0;
      setState({ loaded: latest, draft: value, conflict: { before: loaded.shown, after: shown, isMerged, clashes } });
    } else if (follows && edited.length === 0) setState({ loaded: latest, draft: values });
  }

  const set = (change: object): void => setState((current) => withDraft(current, { ...current.draft, ...change }));
  return {
    ...bindTo(draft, set),
    loaded: loaded.values,
    changes: Object.fromEntries(edited.map((key) => [key, draft[key]])) as Partial<Values>,
    version: loaded.version,
    conflict,
    markStale: () => setState((current) => ({ ...current, isStale: true })),
    choose: (path, side) => setState((current) => withChoice(current, path, side)),
    discard: () => setState((current) => ({ loaded: current.loaded, draft: current.loaded.values })),
  };
}

function withDraft<Values>(state: State<Values>, draft: Values): State<Values> {
  const { conflict } = state;
  const clashes = (conflict?.clashes ?? []).map((clash) => {
    const mine = valueAt(draft, clash.path);
    return isSameValue(mine, valueAt(state.draft, clash.path)) ? clash : { ...clash, mine, chosen: 'mine' as const };
  });
  return { ...state, draft, conflict: conflict && { ...conflict, clashes } };
}

function withChoice<Values>(state: State<Values>, path: Path, chosen: Side): State<Values> {
  const { conflict } = state;
  const clash = conflict?.clashes.find((one) => one.path === path);
  if (!conflict || !clash) return state;
  const clashes = conflict.clashes.map((one) => (one === clash ? { ...one, chosen } : one));
  return { ...state, draft: withValueAt(state.draft, path, clash[chosen]), conflict: { ...conflict, clashes } };
}
