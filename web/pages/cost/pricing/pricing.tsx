import type { ReactNode } from 'react';
import type {
  ClusterInfo,
  PricingCURStatus,
  PricingRateSource,
  PricingSettingsDoc,
} from '../../../../generated/models.ts';
import { DEFAULT_RATES } from '../../../../modules/rightsizing/domain/sizing/savings.ts';
import { parseTime } from '../../../../platform/domain/time.ts';
import {
  ACTIONS_COLUMN,
  Badge,
  Card,
  DialogButton,
  Empty,
  Facts,
  format,
  Loaded,
  Page,
  Table,
  Time,
  useApi,
  useCan,
} from '../../../kit/index.ts';
import { HistoryLink } from '../../identity/audit/history-link.tsx';
import { ClusterPricesForm, DefaultDiscountForm, type Stored } from './forms.tsx';

const SOURCES: Record<PricingRateSource['source'], string> = {
  cur: 'Cost report',
  list: 'AWS on-demand',
  spot: 'AWS spot',
  static: 'Price file',
};

export default function Pricing(): ReactNode {
  const settings = useApi('getPricingSettings');
  const fleet = useApi('listClusters');
  return (
    <Page
      title="Pricing"
      description="Savings are counted in a rate for a core-hour and one for a GiB-hour."
      actions={<HistoryLink types={['settings']} id="pricing" />}
    >
      <Loaded read={settings}>
        {(doc) => <Loaded read={fleet}>{({ items }) => <Settings doc={doc} clusters={items} />}</Loaded>}
      </Loaded>
    </Page>
  );
}

function Settings({ doc, clusters }: { doc: PricingSettingsDoc; clusters: ClusterInfo[] }): ReactNode {
  const mayEdit = useCan()('putPricingSettings');
  const { value, version, rates } = doc;
  const stored: Stored = { value, version, clusters: clusters.map(({ name }) => name) };
  const rows = clusters.map((cluster) => ({
    ...cluster,
    own: value.clusters.find((entry) => entry.cluster === cluster.name),
    sources: rates?.clusters.find((entry) => entry.cluster === cluster.name)?.sources ?? [],
  }));
  const editDiscount = (
    <DialogButton label="Set the discount" title="Default discount">
      <DefaultDiscountForm stored={stored} />
    </DialogButton>
  );
  return (
    <>
      <div className="columns">
        <Card title="Defaults" actions={mayEdit && editDiscount}>
          <Defaults doc={doc} />
        </Card>
        <Card title="Rate sources">{rates?.cur ? <CostReport status={rates.cur} /> : <Sources />}</Card>
      </div>
      <Card
        title="Clusters"
        description="A rate that is not fixed comes from the prices of the cluster's nodes, or else is the default."
      >
        <Table
          label="Prices by cluster"
          rows={rows}
          rowKey={({ name }) => name}
          empty={<Empty title="No clusters yet">Once a cluster is added, it can have prices of its own.</Empty>}
          columns={[
            { title: 'Cluster', sortBy: ({ name }) => name, cell: ({ name }) => <strong>{name}</strong> },
            { title: 'Environment', cell: ({ environment }) => environment },
            { title: 'Node prices', cell: ({ sources }) => <NodePrices sources={sources} /> },
            { title: 'Core-hour', align: 'right', cell: ({ own, sources }) => rate(own?.cpuCoreHourUSD, sources) },
            { title: 'GiB-hour', align: 'right', cell: ({ own, sources }) => rate(own?.memoryGiBHourUSD, sources) },
            {
              title: 'Discount',
              align: 'right',
              cell: ({ own }) =>
                own ? (
                  discount(own.discountPercent)
                ) : (
                  <span className="muted">{discount(value.defaultDiscountPercent)} (default)</span>
                ),
            },
            mayEdit && {
              ...ACTIONS_COLUMN,
              cell: ({ name }) => (
                <DialogButton small label="Edit" title={`Prices of ${name}`}>
                  <ClusterPricesForm stored={stored} cluster={name} />
                </DialogButton>
              ),
            },
          ]}
        />
      </Card>
    </>
  );
}

function Defaults({ doc: { value, updatedAt, updatedBy, reason } }: { doc: PricingSettingsDoc }): ReactNode {
  return (
    <Facts
      facts={{
        Discount: <strong>{discount(value.defaultDiscountPercent)}</strong>,
        Rates: `$${DEFAULT_RATES.cpuCoreHourUSD} a core-hour, $${DEFAULT_RATES.memoryGiBHourUSD} a GiB-hour`,
        'Prices last changed': updatedAt && (
          <>
            <Time value={updatedAt} /> {updatedBy && `by ${updatedBy.name}`}
            <span className="sub">{reason}</span>
          </>
        ),
      }}
    />
  );
}

function Sources(): ReactNode {
  return (
    <>
      <p>A node takes the first price that exists. The hub's flags switch them on.</p>
      <ol>
        <li>
          What you paid, by an AWS Cost and Usage Report: <code>--cur</code>
        </li>
        <li>
          AWS's on-demand and spot prices: <code>--aws-prices</code>
        </li>
        <li>
          A price file, for any cloud or none: <code>--price-file</code>
        </li>
      </ol>
    </>
  );
}

function CostReport({ status: { lastReadOK, lastSuccess, rates, period } }: { status: PricingCURStatus }): ReactNode {
  const day = (time: string): string => format.utcDate(parseTime(time));
  return (
    <Facts
      facts={{
        'Cost report': lastReadOK ? (
          <Badge tone="good">Read</Badge>
        ) : (
          <>
            <Badge tone="bad">Not read</Badge> The hub's log has the cause. Earlier rates serve for{' '}
            <code>--cur-max-age</code>.
          </>
        ),
        'Last success': <Time value={lastSuccess} />,
        Covers: period && `${day(period.start)} to ${day(period.end)}`,
        'In use': format.count(rates, 'rate'),
      }}
    />
  );
}

function NodePrices({ sources }: { sources: PricingRateSource[] }): ReactNode {
  if (sources.length === 0) return <span className="muted">No priced nodes</span>;
  return (
    <span className="badges">
      {sources.map(({ source, nodes }) => (
        <Badge key={source} tone="info">
          {SOURCES[source]}: {format.count(nodes, 'node')}
        </Badge>
      ))}
    </span>
  );
}

function rate(fixedUSD: number | undefined, sources: PricingRateSource[]): ReactNode {
  if (fixedUSD !== undefined) return `$${fixedUSD}`;
  return <span className="muted">{sources.length > 0 ? 'from nodes' : 'not fixed'}</span>;
}

function discount(percent: number | undefined): string {
  return percent ? `${percent} %` : 'none';
}
