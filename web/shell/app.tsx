import { lazy, type ReactNode } from 'react';
import { Link, Route, Routes } from 'react-router';
import type { OperationId } from '../../generated/operations.ts';
import { Page } from '../kit/page.tsx';
import { Empty } from '../kit/states.tsx';
import { Toasts } from '../kit/toast.tsx';
import { Modules } from '../pages/module.ts';
import * as modules from '../pages/modules.ts';
import { useCan } from '../session/access.ts';
import { Login } from '../session/login.tsx';
import { Session } from '../session/session.tsx';
import { Shell } from './shell.tsx';

const MODULES = Object.values(modules);
const PAGES = MODULES.flatMap(({ routes }) => routes).map((route) => ({ ...route, Content: lazy(route.load) }));

export function App(): ReactNode {
  const signedIn = (
    <Session>
      <Shell />
    </Session>
  );
  return (
    <Modules value={MODULES}>
      <Routes>
        <Route path="/login" element={<Login />} />
        <Route element={signedIn}>
          {PAGES.map(({ path, needs, Content }) => (
            <Route key={path} path={path} element={<Guarded needs={needs} page={<Content />} />} />
          ))}
          <Route path="*" element={<DeadEnd title="Page not found" why="There is no page at this address." />} />
        </Route>
      </Routes>
      <Toasts />
    </Modules>
  );
}

function Guarded({ needs, page }: { needs?: OperationId; page: ReactNode }): ReactNode {
  const can = useCan();
  if (!needs || can(needs)) return page;
  return <DeadEnd title="No access" why="Your role does not cover this page. An admin can change that." />;
}

function DeadEnd({ title, why }: { title: string; why: string }): ReactNode {
  return (
    <Page title={title}>
      <Empty title={why}>
        <Link to="/">Go to the overview</Link>
      </Empty>
    </Page>
  );
}
