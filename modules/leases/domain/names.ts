// The names that manifests and `jmp` rely on.

export const LEASE_GROUP = 'jumpstarter.dev';
export const LEASE_API_VERSION = `${LEASE_GROUP}/v1alpha1` as const;
export const ENDED_LABEL = `${LEASE_GROUP}/lease-ended`;
/** A lease has a label for each of its tags. */
export const TAG_PREFIX = `metadata.${LEASE_GROUP}/`;
