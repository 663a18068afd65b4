// The names that manifests, GitOps settings and other programs rely on.

export const GROUP = 'kerf.getkerf.dev';
export const FIELD_MANAGER = 'kerf';

export const ANNOTATIONS = {
  mode: `${GROUP}/mode`,
  cpuMode: `${GROUP}/cpu-mode`,
  memoryMode: `${GROUP}/memory-mode`,
  strategy: `${GROUP}/strategy`,
  profile: `${GROUP}/profile`,
  allowDisruption: `${GROUP}/allow-disruption`,
  managed: `${GROUP}/managed`,
  previousResources: `${GROUP}/previous-resources`,
  recommendationId: `${GROUP}/recommendation-id`,
  injectedResources: `${GROUP}/injected-resources`,
  startupBoost: `${GROUP}/startup-boost`,
  hubPolicyId: `${GROUP}/hub-policy-id`,
  hubVersion: `${GROUP}/hub-version`,
  hubPolicyType: `${GROUP}/hub-policy-type`,
} as const;

export const LABELS = {
  skipWebhook: `${GROUP}/skip-webhook`,
  managedBy: `${GROUP}/managed-by`,
} as const;

/** The value of `LABELS.managedBy` on objects that the hub owns. */
export const MANAGED_BY_HUB = 'hub';
