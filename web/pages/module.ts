// What a module hands the console.
import { createContext, type ComponentType } from 'react';
import type { OperationId } from '../../generated/operations.ts';

export const SECTIONS = ['Rightsizing', 'Shared capacity', 'Administration'] as const;

export interface ConsoleModule {
  routes: PageRoute[];
  teamColumn?: TeamColumn;
}

/** For a page that shows something of other modules. */
export const Modules = createContext<ConsoleModule[]>([]);

/** A column in the table of teams. */
export interface TeamColumn {
  title: string;
  /** Above the table. */
  Notice: ComponentType;
  Cell: ComponentType<{ team: string }>;
  Action: ComponentType<{ team: string; name: string }>;
}

export interface PageRoute {
  /** Its first segment must be one that the hub serves: see platform/hub/http/console.ts. */
  path: string;
  /** The page is the module's default export. */
  load: () => Promise<{ default: ComponentType }>;
  /** Whoever may not call this is not offered the page. */
  needs?: OperationId;
  nav?: { section: (typeof SECTIONS)[number]; label: string; position: number };
}
