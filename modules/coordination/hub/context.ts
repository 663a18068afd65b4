import type { HandlersOf } from '../../../platform/hub/handler.ts';
import type { Platform } from '../../../platform/hub/platform.ts';

export interface CoordinationHub extends Platform {
  options: object;
  /** How many watches each caller has open on this replica. */
  openWatches: Map<string, number>;
}

export type Handlers = HandlersOf<CoordinationHub>;
