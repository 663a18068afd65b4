import { access } from '../../handlers/identity/index.ts';
import { teams } from '../../handlers/identity/teams-index.ts';
import { datasources } from '../../handlers/fleet/index.ts';
import { settings } from '../../handlers/rightsizing/index.ts';
import { readiness } from '../../handlers/fleet/readiness-index.ts';
import { savings } from '../../handlers/cost/index.ts';
import { notifications } from '../../handlers/notifications/index.ts';
import { maintenance } from '../../handlers/fleet/maintenance-index.ts';
import { leases } from '../../handlers/leases/index.ts';
import { coordination } from '../../handlers/coordination/index.ts';
import { tenants } from '../../handlers/tenants/index.ts';
import { ledger } from '../../handlers/cost/ledger.ts';
import { queryConfigAudit } from '../../handlers/identity/config-changes.ts';
import { queryAudit } from '../../handlers/rightsizing/events.ts';
import { approveRecommendation } from '../../handlers/rightsizing/approvals.ts';
import { getFleetAutomation, setClusterAutomation, setFleetAutomation } from '../../handlers/rightsizing/pauses.ts';
import {
  createCluster,
  deleteCluster,
  getClusterAdmin,
  listClusters,
  updateCluster,
} from '../../handlers/fleet/clusters.ts';
import type { Handlers } from '../../handlers/contract.ts';
import { getEffectivePolicy, getPolicyInventory, previewPolicyChange } from '../../handlers/rightsizing/effects.ts';
import {
  deleteWorkloadOverride,
  getWorkloadOverride,
  putWorkloadOverride,
} from '../../handlers/rightsizing/overrides.ts';
import {
  createPolicy,
  deletePolicy,
  getPolicy,
  listPolicies,
  listPolicyVersions,
  revertPolicy,
  updatePolicy,
} from '../../handlers/rightsizing/policies.ts';
import { listRecommendations, recompute } from '../../handlers/rightsizing/recommendations.ts';
import { getSavingsTrend, getSummary } from '../../handlers/rightsizing/savings.ts';
import {
  getWorkload,
  getWorkloadFacets,
  getWorkloadHistory,
  getWorkloadUsage,
  listWorkloads,
} from '../../handlers/rightsizing/workloads.ts';
import {
  confirmClusterEpoch,
  getClusterConfig,
  listThrottledContainers,
  reportEvents,
  reportWorkloadStatus,
} from '../../handlers/rightsizing/agent.ts';

/** A missing handler, a stray one or a wrong reply is a compile error. */
export const handlers: Handlers = {
  queryAudit,
  queryConfigAudit,

  listClusters,
  createCluster,
  getClusterAdmin,
  updateCluster,
  deleteCluster,

  listWorkloads,
  getWorkloadFacets,
  getWorkload,
  getWorkloadUsage,
  getWorkloadHistory,
  getSummary,
  getSavingsTrend,
  listRecommendations,
  recompute,

  listPolicies,
  createPolicy,
  getPolicy,
  updatePolicy,
  deletePolicy,
  listPolicyVersions,
  revertPolicy,
  getWorkloadOverride,
  putWorkloadOverride,
  deleteWorkloadOverride,
  getEffectivePolicy,
  getPolicyInventory,
  previewPolicyChange,

  approveRecommendation,
  getFleetAutomation,
  setFleetAutomation,
  setClusterAutomation,

  getClusterConfig,
  reportWorkloadStatus,
  reportEvents,
  listThrottledContainers,
  confirmClusterEpoch,

  ...access,
  ...teams,
  ...datasources,
  ...settings,
  ...readiness,
  ...savings,
  ...notifications,
  ...maintenance,
  ...leases,
  ...coordination,
  ...tenants,
  ...ledger,
};
