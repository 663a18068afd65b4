import { useSearchParams } from 'react-router';

type Change = Record<string, string | number | readonly string[] | undefined>;

export interface UrlState {
  get: (name: string) => string | undefined;
  /** Undefined when there is none, as a filter of the API expects. */
  all: (name: string) => string[] | undefined;
  /** A value that is not one of the choices counts as absent, so an edited address never breaks a page. */
  oneOf: <Choice extends string>(name: string, choices: readonly Choice[]) => Choice | undefined;
  allOf: <Choice extends string>(name: string, choices: readonly Choice[]) => Choice[] | undefined;
  /** Leaves the other parameters as they are. An empty value removes one. */
  set: (change: Change) => void;
}

/** Filters, sorting and tabs live in the query string, so that a view can be linked to and survives a reload. */
export function useUrlState(): UrlState {
  const [query, setQuery] = useSearchParams();
  const orNothing = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);
  return {
    get: (name) => query.get(name) || undefined,
    all: (name) => orNothing(query.getAll(name).filter(Boolean)),
    oneOf: (name, choices) => choices.find((choice) => choice === query.get(name)),
    allOf: (name, choices) => orNothing(choices.filter((choice) => query.getAll(name).includes(choice))),
    set: (change) => {
      // From the address itself, which is ahead of `query` when two changes come in quick succession.
      const next = new URLSearchParams(location.search);
      for (const [name, values] of Object.entries(change)) {
        next.delete(name);
        for (const value of [values ?? []].flat()) if (value !== '') next.append(name, String(value));
      }
      setQuery(next, { replace: true });
    },
  };
}
