import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useApi } from '../api/queries.ts';
import { Notice } from '../kit/states.tsx';

/** What holds for every page. */
export function Banners(): ReactNode {
  const fleet = useApi('getFleetAutomation', {}, { everySeconds: 60 }).data?.fleet;
  const hasSample = useApi('listClusters').data?.items.some(({ sample }) => sample);
  return (
    <>
      {hasSample && (
        <p className="sample-note">
          <strong>Sample data.</strong> The clusters and the lab named sample-*, their history, teams and tenants are
          generated.
        </p>
      )}
      {fleet?.paused && (
        <Notice tone="warn">
          <Link to="/admin">Automation is paused</Link> in every cluster: {fleet.reason}
        </Notice>
      )}
    </>
  );
}
