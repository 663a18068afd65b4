import type { ReactNode } from 'react';
import { format, Loaded, Page, Stat, useApi } from '../../kit/index.ts';

export default function Overview(): ReactNode {
  const summary = useApi('getSummary');
  return (
    <Page title="Overview">
      <Loaded read={summary}>
        {({ fleet }) => (
          <div className="stats">
            <Stat label="Estimated savings" value={format.roundDollars(fleet.monthlySavingsUSD.total)}>
              a month
            </Stat>
            <Stat label="Workloads" value={format.number(fleet.workloads)} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
