import type { Db } from '../../../db/database.ts';
import type { Scope } from '../../../platform/domain/caller.ts';
import { Extensions } from '../../../platform/hub/extensions.ts';
import type { HandlersOf } from '../../../platform/hub/handler.ts';
import type { Platform } from '../../../platform/hub/platform.ts';
import type { FleetHub } from '../../fleet/hub/context.ts';
import type { IdentityHub } from '../../identity/hub/context.ts';
import type { Period } from '../domain/digest.ts';
import type { Digest } from '../domain/message.ts';

export interface NotificationsHub extends Platform {
  identity: IdentityHub;
  fleet: FleetHub;
  options: NotificationsOptions;
  extensions: Extensions<NotificationsExtensions>;
}

export interface NotificationsExtensions {
  /** The digest's sections on what could be saved, and on what was changed. */
  digestOfAdvice: (db: Db, scope: Scope, week: Period) => Promise<AdviceSections>;
  digestOfSavings: (db: Db, scope: Scope, week: Period) => Promise<Digest['realizedSavings']>;
}

export type AdviceSections = Pick<Digest, 'estimatedSavings' | 'topOpportunities' | 'changes' | 'teams'>;

export interface NotificationsOptions {
  /** Lets a channel have an `http` URL. */
  allowHttp?: boolean;
  /** Messages a minute for each channel. */
  rateLimit?: number;
  /** Seconds until the first retry. Each further one waits twice as long. */
  firstRetry?: number;
  /** Seconds between two looks at the outbox. */
  pollEvery?: number;
}

export type Handlers = HandlersOf<NotificationsHub>;
