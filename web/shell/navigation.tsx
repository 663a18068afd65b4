import { use, type ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { ROOT } from '../api/root.ts';
import { Button } from '../kit/button.tsx';
import { chooseTheme, useTheme } from '../kit/theme.ts';
import { Modules, SECTIONS } from '../pages/module.ts';
import { useCan, useMe } from '../session/access.ts';
import { SignOutButton } from '../session/session.tsx';

export function Navigation(): ReactNode {
  const { user, role } = useMe();
  const can = useCan();
  const { pathname } = useLocation();
  const otherTheme = useTheme() === 'dark' ? 'light' : 'dark';
  const links = use(Modules)
    .flatMap(({ routes }) => routes)
    .flatMap(({ path, nav, needs }) => (nav && (!needs || can(needs)) ? [{ path, ...nav }] : []))
    .sort((a, b) => a.position - b.position);
  // The longest, since /admin is a page of its own and also the start of others.
  const [current] = links
    .filter(({ path }) => pathname === path || pathname.startsWith(`${path}/`))
    .sort((a, b) => b.path.length - a.path.length);

  return (
    <>
      <nav aria-label="Pages">
        {SECTIONS.filter((name) => links.some(({ section }) => section === name)).map((name) => (
          <div key={name} role="group" aria-label={name}>
            <p aria-hidden>{name}</p>
            {links
              .filter(({ section }) => section === name)
              .map(({ path, label }) => (
                <Link key={path} to={path} aria-current={path === current?.path ? 'page' : undefined}>
                  {label}
                </Link>
              ))}
          </div>
        ))}
      </nav>
      <div className="sidebar-foot">
        <Link className="who" to="/account" title="Your account">
          <strong>{user?.username ?? 'API token'}</strong> <span className="muted">{role}</span>
        </Link>
        <div>
          <Button variant="quiet" small aria-label={`${otherTheme} theme`} onClick={() => chooseTheme(otherTheme)}>
            {otherTheme === 'dark' ? 'Dark' : 'Light'}
          </Button>
          <a className="button quiet small" href={`${ROOT}/docs`}>
            API
          </a>
          {user && <SignOutButton />}
        </div>
      </div>
    </>
  );
}
