import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type {
  RecommenderProfileSettings,
  RecommenderSettings,
  RecommenderSettingsDoc,
} from '../../../../generated/models.ts';
import { DEFAULT_STRATEGY } from '../../../../modules/rightsizing/domain/sizing/profiles.ts';
import {
  ACTIONS_COLUMN,
  Card,
  clusterPath,
  DialogButton,
  Diff,
  Empty,
  Facts,
  format,
  Loaded,
  Page,
  Table,
  Tabs,
  useApi,
  useCan,
  usePages,
} from '../../../kit/index.ts';
import { LastRun, RecomputeButton } from '../../shared/runs.tsx';
import { VersionCard, VersionList } from '../../shared/versions.tsx';
import { ProfileForm, ScheduleForm } from './forms.tsx';
import { describeDuration, toPercent } from './units.ts';

export default function Recommender(): ReactNode {
  const settings = (
    <Loaded read={useApi('getRecommenderSettings')}>
      {(doc) => (
        <>
          <Profiles doc={doc} />
          <Schedule doc={doc} />
          <Runs />
        </>
      )}
    </Loaded>
  );
  return (
    <Page title="Recommender" description="How usage becomes a request, and how often." actions={<RecomputeButton />}>
      <Tabs
        label="The recommender"
        tabs={[
          { id: 'settings', label: 'Settings', content: settings },
          { id: 'versions', label: 'Versions', content: <Versions /> },
        ]}
      />
    </Page>
  );
}

function Profiles({ doc }: { doc: RecommenderSettingsDoc }): ReactNode {
  const can = useCan();
  const rule = (percentile: number, margin: number): string => `p${toPercent(percentile)} + ${toPercent(margin)} %`;
  return (
    <Card
      title="Profiles"
      description="A request is a percentile of the usage, plus a margin. A policy picks the profile."
    >
      <Table
        label="Profiles"
        rows={doc.value.profiles}
        rowKey={({ name }) => name}
        columns={[
          { title: 'Profile', cell: ({ name }) => <strong>{name}</strong> },
          { title: 'Strategy', cell: ({ strategy = DEFAULT_STRATEGY }) => strategy },
          { title: 'History', cell: ({ window }) => describeDuration(window) },
          { title: 'CPU', cell: (row) => rule(row.cpuPercentile, row.cpuHeadroom) },
          { title: 'Memory', cell: (row) => rule(row.memoryPercentile, row.memoryBuffer) },
          { title: 'Memory stays above', cell: describePeak },
          can('putRecommenderSettings') && {
            ...ACTIONS_COLUMN,
            cell: (profile) => (
              <DialogButton small label="Edit" title={`Edit the profile ${profile.name}`}>
                <ProfileForm doc={doc} profile={profile} />
              </DialogButton>
            ),
          },
        ]}
      />
    </Card>
  );
}

function describePeak({ window, memoryPeakWindow = '0' }: RecommenderProfileSettings): string {
  return `its peak in the last ${describeDuration(memoryPeakWindow === '0' ? window : memoryPeakWindow)}`;
}

function Schedule({ doc }: { doc: RecommenderSettingsDoc }): ReactNode {
  const edit = useCan()('putRecommenderSettings') && (
    <DialogButton small label="Edit" title="Edit the schedule">
      <ScheduleForm doc={doc} />
    </DialogButton>
  );
  return (
    <Card title="Schedule" actions={edit}>
      <Facts
        facts={{
          'Each cluster is sized': `every ${describeDuration(doc.value.interval)}`,
          'Earlier recommendations are kept': `for ${describeDuration(doc.value.retention)}`,
        }}
      />
    </Card>
  );
}

function Runs(): ReactNode {
  return (
    <Card title="Last runs" description="A run that fails leaves the earlier results in place.">
      <Loaded read={useApi('listClusters', {}, { everySeconds: 5 })}>
        {({ items }) => (
          <Table
            label="Last runs"
            rows={items}
            rowKey={({ name }) => name}
            empty={<Empty title="No clusters yet">A cluster is sized as soon as it is added.</Empty>}
            columns={[
              {
                title: 'Cluster',
                cell: ({ name, lastRun }) => (
                  <>
                    <Link to={clusterPath(name)}>{name}</Link>
                    <span className="sub">{lastRun?.error}</span>
                  </>
                ),
              },
              {
                title: 'Workloads sized',
                align: 'right',
                cell: ({ counts }) =>
                  `${format.number(counts.withRecommendation)} of ${format.number(counts.workloads)}`,
              },
              { title: 'Finished', align: 'right', cell: ({ lastRun }) => <LastRun run={lastRun} /> },
              { ...ACTIONS_COLUMN, cell: ({ name }) => <RecomputeButton small cluster={name} /> },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

function Versions(): ReactNode {
  const pages = usePages('listSettingsVersions', { path: { section: 'recommender' }, query: { limit: 20 } });
  const empty = (
    <Card>
      <Empty title="Never changed">The built-in settings hold. Each edit will be listed here.</Empty>
    </Card>
  );
  return (
    <VersionList pages={pages} empty={empty}>
      {(version, previous) => (
        <VersionCard key={version.version} {...version}>
          <Diff before={byProfile(previous?.value)} after={byProfile(version.value)} />
        </VersionCard>
      )}
    </VersionList>
  );
}

/** So that a change reads `dev.window`, not `profiles[0].window`. */
function byProfile(value: object | undefined): object | undefined {
  if (!value) return undefined;
  const { profiles, ...schedule } = value as RecommenderSettings;
  const byName = profiles.map(({ name, ...profile }) => [name, withShortDurations(profile)] as const);
  return { ...withShortDurations(schedule), ...Object.fromEntries(byName) };
}

function withShortDurations(fields: object): object {
  const entries = Object.entries(fields as Record<string, unknown>);
  return Object.fromEntries(entries.map(([key, one]) => [key, typeof one === 'string' ? describeDuration(one) : one]));
}
