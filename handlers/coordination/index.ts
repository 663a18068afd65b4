import type { Handlers } from '../contract.ts';
import {
  getCoordinationGroup,
  getCoordinationSchema,
  getKubernetesNamespace,
  getKubernetesVersion,
  listCoordinationResources,
  listKubernetesCoreVersions,
  listKubernetesGroups,
  listKubernetesSchemas,
} from './discovery.ts';
import { getCoordinationLease, listAllCoordinationLeases, listCoordinationLeases } from './reads.ts';
import {
  createCoordinationLease,
  deleteCoordinationLease,
  patchCoordinationLease,
  replaceCoordinationLease,
} from './writes.ts';

export const coordination = {
  getKubernetesVersion,
  listKubernetesCoreVersions,
  getKubernetesNamespace,
  listKubernetesGroups,
  getCoordinationGroup,
  listCoordinationResources,
  listKubernetesSchemas,
  getCoordinationSchema,

  getCoordinationLease,
  listCoordinationLeases,
  listAllCoordinationLeases,

  createCoordinationLease,
  replaceCoordinationLease,
  patchCoordinationLease,
  deleteCoordinationLease,
} satisfies Partial<Handlers>;
