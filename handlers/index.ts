import { access } from './access/index.ts';
import { teams } from './teams/index.ts';
import { datasources } from './datasources/index.ts';
import { settings } from './settings/index.ts';
import { readiness } from './readiness/index.ts';
import { savings } from './savings/index.ts';
import { notifications } from './notifications/index.ts';
import { maintenance } from './maintenance/index.ts';
import { leases } from './leases/index.ts';
import { coordination } from './coordination/index.ts';
import { tenants } from './tenants/index.ts';
import { ledger } from './ledger/index.ts';
import { queryConfigAudit } from './audit/config-changes.ts';
import { queryAudit } from './audit/events.ts';
import { approveRecommendation } from './automation/approvals.ts';
import { getFleetAutomation, setClusterAutomation, setFleetAutomation } from './automation/pauses.ts';
import { createCluster, deleteCluster, getClusterAdmin, listClusters, updateCluster } from './clusters/clusters.ts';
import type { Handlers } from './contract.ts';
import { getEffectivePolicy, getPolicyInventory, previewPolicyChange } from './policy/effects.ts';
import { deleteWorkloadOverride, getWorkloadOverride, putWorkloadOverride } from './policy/overrides.ts';
import {
  createPolicy,
  deletePolicy,
  getPolicy,
  listPolicies,
  listPolicyVersions,
  revertPolicy,
  updatePolicy,
} from './policy/policies.ts';
import { listRecommendations, recompute } from './rightsizing/recommendations.ts';
import { getSavingsTrend, getSummary } from './rightsizing/savings.ts';
import {
  getWorkload,
  getWorkloadFacets,
  getWorkloadHistory,
  getWorkloadUsage,
  listWorkloads,
} from './rightsizing/workloads.ts';
import {
  confirmClusterEpoch,
  getClusterConfig,
  listThrottledContainers,
  reportEvents,
  reportWorkloadStatus,
} from './sync/agent.ts';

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
