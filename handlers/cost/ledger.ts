import { ledgerCsv } from '../../modules/cost/domain/ledger.ts';
import type { Handlers } from '../../modules/cost/hub/context.ts';
import { readLedger } from '../../modules/cost/hub/ledger.ts';

export const getLedger: Handlers['getLedger'] = async ({ caller, query }, { db }) => {
  const body = await readLedger(db, caller.scope, query);
  if (query.format === 'json') return { status: 200, body };
  return {
    status: 200,
    contentType: 'text/csv',
    text: ledgerCsv(body),
    filename: `ledger-${body.from.slice(0, 10)}.csv`,
  };
};
