import type { ReactNode } from 'react';
import { createStore } from './store.ts';

interface Toast {
  id: number;
  text: string;
  tone: 'good' | 'bad';
}

const SHOWN_MS = { good: 6000, bad: 15_000 };
const toasts = createStore<Toast[]>([]);
let lastId = 0;

export function toast(text: string, tone: Toast['tone'] = 'good'): void {
  const id = ++lastId;
  const others = toasts.get().filter((one) => one.text !== text);
  toasts.set([...others.slice(-2), { id, text, tone }]);
  setTimeout(() => toasts.set(toasts.get().filter((one) => one.id !== id)), SHOWN_MS[tone]);
}

export function Toasts(): ReactNode {
  return (
    <div className="toasts" aria-live="polite">
      {toasts.useValue().map(({ id, text, tone }) => (
        <p key={id} className={`notice ${tone}`}>
          {text}
        </p>
      ))}
    </div>
  );
}
