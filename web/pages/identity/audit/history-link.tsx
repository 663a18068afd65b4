import type { ReactNode } from 'react';
import type { ConfigTargetType } from '../../../../generated/models.ts';
import { LinkButton } from '../../../kit/index.ts';

/** Opens the audit log at the changes to what a page shows. */
export function HistoryLink({ types, id }: { types: ConfigTargetType[]; id?: string }): ReactNode {
  const query = new URLSearchParams(types.map((type) => ['targetType', type]));
  if (id) query.set('targetId', id);
  return <LinkButton to={`/admin/audit?${query.toString()}`}>History</LinkButton>;
}
