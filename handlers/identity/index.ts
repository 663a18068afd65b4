import type { Handlers } from '../../modules/identity/hub/context.ts';
import * as configChanges from './config-changes.ts';
import * as signIn from './sign-in.ts';
import * as teams from './teams.ts';
import * as tokens from './tokens.ts';
import * as users from './users.ts';

export const handlers = { ...configChanges, ...signIn, ...teams, ...tokens, ...users } satisfies Partial<Handlers>;
