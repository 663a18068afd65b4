import { forgetRevisions } from '../../../db/coordination/leases.ts';
import { handlers } from '../../../handlers/coordination/index.ts';
import { moduleOf } from '../../../platform/hub/module.ts';
import type { CoordinationHub } from './context.ts';
import { kubernetesDialect } from './dialect.ts';

export const coordination = moduleOf<CoordinationHub>()({
  needs: {},
  create: (given) => ({ ...given, openWatches: new Map() }),
  handlers,
  dialect: kubernetesDialect,
  onRestore: forgetRevisions,
});
