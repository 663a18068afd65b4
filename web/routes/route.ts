import type { ComponentType } from 'react';
import type { OperationId } from '../../generated/operations.ts';

export const SECTIONS = ['Rightsizing', 'Shared capacity', 'Administration'] as const;

export interface PageRoute {
  /** Its first segment must be one that the hub serves: see platform/hub/http/console.ts. */
  path: string;
  /** The page is the module's default export. */
  load: () => Promise<{ default: ComponentType }>;
  /** Whoever may not call this is not offered the page. */
  needs?: OperationId;
  nav?: { section: (typeof SECTIONS)[number]; label: string };
}
