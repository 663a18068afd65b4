import { createStore } from './store.ts';

type Theme = 'light' | 'dark';

const KEY = 'allot-theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const theme = createStore<Theme>('light');
let chosen = withStorage((storage) => storage.getItem(KEY));

export const useTheme = theme.useValue;

/** Choosing the system's theme goes back to following the system. */
export function chooseTheme(next: Theme): void {
  chosen = next === systemTheme() ? null : next;
  withStorage((storage) => (chosen ? storage.setItem(KEY, chosen) : storage.removeItem(KEY)));
  apply();
}

function systemTheme(): Theme {
  return systemIsDark.matches ? 'dark' : 'light';
}

function apply(): void {
  const shown = chosen === 'light' || chosen === 'dark' ? chosen : systemTheme();
  document.documentElement.dataset.theme = shown;
  theme.set(shown);
}

/** A browser may refuse storage. The choice then lasts as long as the page. */
function withStorage<Result>(action: (storage: Storage) => Result): Result | undefined {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

systemIsDark.addEventListener('change', apply);
apply();
