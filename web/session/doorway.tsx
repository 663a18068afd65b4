import type { ReactNode } from 'react';
import { useTitle } from '../kit/page.tsx';
import logo from '../logo.svg';

/** A page without the navigation, for before a session is usable. */
export function Doorway({ title, children }: { title: string; children: ReactNode }): ReactNode {
  useTitle(title);
  return (
    <main className="doorway">
      <p className="brand">
        <img src={logo} alt="" /> Allot
      </p>
      <div className="card stack">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}
