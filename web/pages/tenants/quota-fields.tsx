import type { ReactNode } from 'react';
import type { TenantResourceName, TenantResources } from '../../../generated/models.ts';
import { CONTROL_PLANE_NEEDS, QUOTA_RESOURCES, tooSmall } from '../../../modules/tenants/domain/quota.ts';
import { format, Notice, TextField, type Draft } from '../../kit/index.ts';
import { RESOURCE_LABELS } from './cells.tsx';

export type QuotaText = Record<TenantResourceName, string>;

export function quotaOf({ cpu = '', memory = '', storage = '' }: TenantResources = {}): QuotaText {
  return { cpu: String(cpu), memory: String(memory), storage: String(storage) };
}

/** A quota that is too small is only warned of, since an admin's chart values can make the control plane smaller. */
export function TenantQuotaFields({ form }: { form: Draft<QuotaText> }): ReactNode {
  const { cpu, memory, storage } = CONTROL_PLANE_NEEDS;
  const needs = `${format.cores(cpu / 1000)}, ${format.bytes(memory)} of memory and ${format.bytes(storage)} of storage`;
  return (
    <>
      <div className="fields quota">
        {QUOTA_RESOURCES.map((resource) => (
          <TextField
            key={resource}
            label={RESOURCE_LABELS[resource]}
            {...form.bind(resource)}
            name={`spec.resources.${resource}`}
          />
        ))}
      </div>
      {tooSmall(form.draft).length > 0 ? (
        <Notice tone="warn">This leaves no room for the control plane, which takes {needs}.</Notice>
      ) : (
        <p className="sub">Such as 8 or 16Gi, or empty for no cap. The control plane takes {needs} of it.</p>
      )}
    </>
  );
}
