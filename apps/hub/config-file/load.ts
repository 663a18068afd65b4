// Makes the hub match the file. What the file does not list stays, so a bad commit deletes no cluster or team.
import { findCluster } from '../../../db/fleet/clusters.ts';
import type { MetricsBinding } from '../../../generated/models.ts';
import { LOCAL_DATASOURCE, resolveBinding } from '../../../modules/fleet/domain/binding.ts';
import { createCluster, updateCluster } from '../../../modules/fleet/hub/clusters/registration.ts';
import { toClusterAdmin } from '../../../modules/fleet/hub/clusters/representation.ts';
import type { FleetHub } from '../../../modules/fleet/hub/context.ts';
import {
  createDatasource,
  findDatasourceByName,
  updateDatasource,
  wouldChangeDatasource,
} from '../../../modules/fleet/hub/datasources/datasources.ts';
import { defineTeam } from '../../../modules/identity/domain/teams.ts';
import type { IdentityHub } from '../../../modules/identity/hub/context.ts';
import { createTeam, findTeam, updateTeam } from '../../../modules/identity/hub/teams.ts';
import { syncConfigChannels } from '../../../modules/notifications/hub/config-channels.ts';
import { formatRecommenderSettings, parseRecommenderSettings } from '../../../modules/rightsizing/domain/settings.ts';
import type { RightsizingHub } from '../../../modules/rightsizing/hub/context.ts';
import { getRecommenderSettings, putRecommenderSettings } from '../../../modules/rightsizing/hub/settings.ts';
import { EVERYTHING, SYSTEM } from '../../../platform/domain/caller.ts';
import { isSameJson } from '../../../platform/domain/kubernetes/json.ts';
import { DEFAULT_CLUSTER_LABEL } from '../../../platform/domain/matchers.ts';
import { Problem, SetupError } from '../../../platform/domain/problem.ts';
import { etagOf } from '../../../platform/domain/versions.ts';
import { readContract } from '../../../platform/hub/http/contract-files.ts';
import type { Hubs } from '../assembly.ts';
import { readConfigFile } from './read.ts';
import type { ClusterEntry, ConfigFile, Schema } from './shape.ts';
import { syncTokens } from './tokens.ts';

const reason = 'Loaded from the configuration file';
const RACES = ['already_exists', 'version_conflict'];
const TRIES = 5;

export async function loadConfigFile(modules: Hubs, path: string): Promise<void> {
  const { components } = JSON.parse(await readContract('openapi.json')) as {
    components: { schemas: Record<string, Schema> };
  };
  const file = readConfigFile(path, { environment: process.env, contract: components.schemas });
  modules.fleet.log.info({ path, changes: await apply(modules, file) }, 'loaded the configuration file');
}

/** Returns how many things it changed. Each is one audited change, so a load that fails can simply be repeated. */
async function apply({ identity, fleet, notifications, rightsizing }: Hubs, file: ConfigFile): Promise<number> {
  const { datasources = [], clusters = [], teams = [], channels = [], coordination = [] } = file;
  if (fleet.sample && clusters.length > 0)
    throw new SetupError('--sample cannot go with a --config that lists clusters.');
  const steps: [string, () => Promise<number | boolean>][] = [
    step('profiles', () => loadProfiles(rightsizing, file.profiles)),
    ...datasources.map((entry) => step(`the datasource ${entry.name}`, () => loadDatasource(fleet, entry))),
    ...clusters.flatMap((entry) => [
      step(`the cluster ${entry.name}`, () => loadCluster(fleet, entry)),
      step(`the cluster ${entry.name}`, () =>
        syncTokens(identity, { role: 'agent', cluster: entry.name }, entry.agentTokens ?? [], reason),
      ),
    ]),
    ...teams.map((entry) => step(`the team ${entry.id}`, () => loadTeam(identity, entry))),
    ...coordination.map(({ namespace, tokens }) =>
      step(`the namespace ${namespace}`, () =>
        syncTokens(identity, { role: 'coordination', namespace }, tokens, reason),
      ),
    ),
    step('channels', () => syncConfigChannels(notifications, channels)),
  ];
  let changes = 0;
  for (const [subject, load] of steps) changes += Number(await despiteRaces(subject, load));
  return changes;
}

function step(subject: string, load: () => Promise<number | boolean>): [string, typeof load] {
  return [subject, load];
}

/** Replicas that start together load the same file. The one that loses a race then finds nothing to do. */
async function despiteRaces<T>(subject: string, load: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await load();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (!RACES.includes(error.code) || tries === TRIES)
        throw new SetupError(`In --config, ${subject}: ${error.message}`);
    }
  }
}

async function loadProfiles(hub: RightsizingHub, entries: ConfigFile['profiles'] = []): Promise<boolean> {
  if (entries.length === 0) return false;
  const { version, value: existing } = await getRecommenderSettings(hub);
  const profiles = existing.profiles.map((one) => ({ ...one, ...entries.find(({ name }) => name === one.name) }));
  // Written as the hub writes it, so that 24h is no change from 24h0m0s.
  const value = formatRecommenderSettings(parseRecommenderSettings({ ...existing, profiles }));
  if (isSameJson(value, existing)) return false;
  await putRecommenderSettings(hub, SYSTEM, { value, reason }, etagOf(version));
  return true;
}

async function loadDatasource(hub: FleetHub, entry: NonNullable<ConfigFile['datasources']>[number]): Promise<boolean> {
  const existing = await findDatasourceByName(hub, entry.name);
  // The file is the whole truth about an entry, so a secret or a certificate that it no longer names goes.
  const auth = { type: 'none' as const, ...entry.auth, tls: { caCert: '', clientCert: '', ...entry.auth?.tls } };
  const input = { ...entry, auth, clearSecrets: true, reason };
  if (!existing) await createDatasource(hub, SYSTEM, { ...entry, reason });
  else if (await wouldChangeDatasource(hub, existing.id, input))
    await updateDatasource(hub, SYSTEM, { id: existing.id, ifMatch: etagOf(existing.version) }, input);
  else return false;
  return true;
}

async function loadCluster(hub: FleetHub, entry: ClusterEntry): Promise<boolean> {
  const { name, environment, provider, region, description = '', owner = '', policySource = 'both' } = entry;
  const wanted = {
    environment,
    provider,
    region,
    description,
    owner,
    policySource,
    metrics: await bindingOf(hub, entry),
  };
  const row = await findCluster(hub.db, EVERYTHING, name);
  if (!row) {
    await createCluster(hub, SYSTEM, { name, ...wanted, createAgentToken: false, reason });
    return true;
  }
  const existing = await toClusterAdmin(hub, hub.db, EVERYTHING, row);
  const update = {
    ...wanted,
    provider: provider ?? (existing.provider && ''),
    region: region ?? (existing.region && ''),
  };
  if (isSameJson({ ...existing, ...update }, existing)) return false;
  await updateCluster(hub, SYSTEM, { name, ifMatch: etagOf(existing.version) }, { ...update, reason });
  return true;
}

async function bindingOf(hub: FleetHub, { name, metrics }: ClusterEntry): Promise<MetricsBinding> {
  const { datasource = LOCAL_DATASOURCE, clusterLabel = DEFAULT_CLUSTER_LABEL, ...rest } = metrics ?? {};
  const datasourceId = datasource === LOCAL_DATASOURCE ? datasource : (await findDatasourceByName(hub, datasource))?.id;
  if (!datasourceId)
    throw new Problem(
      400,
      'unknown_datasource',
      `There is no datasource named ${datasource}. Add it under datasources.`,
    );
  return resolveBinding(name, { ...rest, datasourceId, clusterLabel });
}

async function loadTeam(hub: IdentityHub, entry: NonNullable<ConfigFile['teams']>[number]): Promise<boolean> {
  const existing = await findTeam(hub, EVERYTHING, entry.id);
  const { displayName = entry.id, ...definition } = defineTeam(entry);
  if (!existing) await createTeam(hub, SYSTEM, { ...entry, reason });
  else if (isSameJson({ ...existing, ...definition, displayName }, existing)) return false;
  else await updateTeam(hub, SYSTEM, { id: entry.id, ifMatch: etagOf(existing.version) }, { ...entry, reason });
  return true;
}
