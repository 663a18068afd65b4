import { getMe } from './access/me.ts';
import { createToken, listTokens, revokeToken } from './access/tokens.ts';
import { queryConfigAudit } from './audit/config-changes.ts';
import { createCluster, deleteCluster, getClusterAdmin, listClusters, updateCluster } from './clusters/clusters.ts';
import type { Handlers } from './contract.ts';
import { listRecommendations, recompute } from './rightsizing/recommendations.ts';
import { getSavingsTrend, getSummary } from './rightsizing/savings.ts';
import {
  getWorkload,
  getWorkloadFacets,
  getWorkloadHistory,
  getWorkloadUsage,
  listWorkloads,
} from './rightsizing/workloads.ts';

/** A missing handler, a stray one or a wrong reply is a compile error. */
export const handlers: Handlers = {
  getMe,
  listTokens,
  createToken,
  revokeToken,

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
};
