import { useEffect, useId, type ReactNode } from 'react';
import { Link } from 'react-router';

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Allot`;
  }, [title]);
}

interface PageProps {
  title: string;
  description?: ReactNode;
  /** The pages above this one, outermost first. */
  crumbs?: { label: string; to: string }[];
  badges?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, description, crumbs, badges, actions, children }: PageProps): ReactNode {
  useTitle(title);
  return (
    <>
      <div className="page-header">
        <div>
          {crumbs && (
            <nav className="crumbs" aria-label="Breadcrumbs">
              {crumbs.map(({ label, to }) => (
                <Link key={to} to={to}>
                  {label}
                </Link>
              ))}
            </nav>
          )}
          <div className="row">
            <h1>{title}</h1>
            {badges}
          </div>
          {description && <p className="muted">{description}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </>
  );
}

interface CardProps {
  title?: string;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** A table that is a direct child runs from edge to edge. */
export function Card({ title, description, actions, children }: CardProps): ReactNode {
  const id = useId();
  return (
    <section className="card stack" aria-labelledby={title && id}>
      {title && (
        <div className="card-header">
          <div>
            <h2 id={id}>{title}</h2>
            {description && <p className="muted">{description}</p>}
          </div>
          {actions && <div className="row">{actions}</div>}
        </div>
      )}
      {children}
    </section>
  );
}

interface StatProps {
  label: string;
  value: string;
  /** In small print after the value, such as "a month". */
  unit?: string;
  children?: ReactNode;
}

/** A headline figure. Several go in `<div className="stats">`. */
export function Stat({ label, value, unit, children }: StatProps): ReactNode {
  return (
    <div className="card stat" role="group" aria-label={label}>
      <span className="muted">{label}</span>
      <strong>
        {value}
        {unit && (
          <>
            {' '}
            <small>{unit}</small>
          </>
        )}
      </strong>
      {children && <span className="muted">{children}</span>}
    </div>
  );
}

/** Names and values. One that is undefined is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts)
        .filter(([, value]) => value !== undefined)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
