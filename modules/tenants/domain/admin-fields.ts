import type { TenantSpec } from '../../../generated/models.ts';

/** The parts of a spec that can reach beyond the tenant into the host cluster, by their paths. Unset is undefined. */
export function adminFieldsOf({ targetNamespace, vcluster }: Partial<TenantSpec>): Record<string, unknown> {
  const { version, valuesOverrides = {} } = vcluster ?? {};
  return {
    'spec.targetNamespace': targetNamespace === '' ? undefined : targetNamespace,
    'spec.vcluster.version': version === '' ? undefined : version,
    'spec.vcluster.valuesOverrides': Object.keys(valuesOverrides).length > 0 ? valuesOverrides : undefined,
  };
}

/** Chart values may hold passwords. */
export function withoutOverrides(spec: TenantSpec): TenantSpec {
  return { ...spec, vcluster: spec.vcluster && { ...spec.vcluster, valuesOverrides: undefined } };
}
