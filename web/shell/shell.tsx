import { Suspense, useEffect, useRef, useState, type ReactNode } from 'react';
import { Link, Outlet, useLocation } from 'react-router';
import { Button } from '../kit/button.tsx';
import { Loading } from '../kit/states.tsx';
import logo from '../logo.svg';
import { Banners } from './banners.tsx';
import { CrashGuard } from './crash-guard.tsx';
import { Navigation } from './navigation.tsx';

export function Shell(): ReactNode {
  const { pathname } = useLocation();
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(pathname);
  // On a narrow screen. Going to another page closes the menu.
  const [menuOpenAt, setMenuOpenAt] = useState<string>();
  const isMenuOpen = menuOpenAt === pathname;

  useEffect(() => {
    if (shownPath.current === pathname) return;
    shownPath.current = pathname;
    setMenuOpenAt(undefined);
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [pathname]);

  return (
    <div className="shell">
      <header className="sidebar" data-open={isMenuOpen}>
        <a className="skip button" href="#content">
          Skip to the content
        </a>
        <div className="sidebar-top">
          <Link className="brand" to="/">
            <img src={logo} alt="" /> Allot
          </Link>
          <Button aria-expanded={isMenuOpen} onClick={() => setMenuOpenAt(isMenuOpen ? undefined : pathname)}>
            Menu
          </Button>
        </div>
        <Navigation />
      </header>
      <main id="content" ref={main} tabIndex={-1}>
        <Banners />
        <Suspense fallback={<Loading />}>
          <CrashGuard key={pathname}>
            <Outlet />
          </CrashGuard>
        </Suspense>
      </main>
    </div>
  );
}
