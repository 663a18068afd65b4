import type { ReactNode } from 'react';
import type { ClusterPricingAdjustment, PricingSettings } from '../../../../generated/models.ts';
import { DEFAULT_RATES } from '../../../../modules/rightsizing/domain/sizing/savings.ts';
import { call, FieldError, NumberField, useEdit, WriteForm, type Write } from '../../../kit/index.ts';

/** The settings are one document. Each form changes its own part of the latest one, so a retry keeps the rest. */
export interface Stored {
  value: PricingSettings;
  version: number;
  /** The names of the registered clusters. */
  clusters: string[];
}

const DONE = 'The prices are saved. Savings follow with the run that is now queued.';
const DISCOUNT = { label: 'Discount, in percent', min: 0 };

export function DefaultDiscountForm({ stored }: { stored: Stored }): ReactNode {
  const edit = useEdit({ discountPercent: stored.value.defaultDiscountPercent }, stored.version, {
    shown: stored.value,
  });
  const { draft, bind } = edit;
  const reached = stored.clusters.filter((name) => !stored.value.clusters.some(({ cluster }) => cluster === name));
  const submit = (write: Write): Promise<unknown> => {
    requireBelow100(draft.discountPercent);
    return save(stored, { defaultDiscountPercent: draft.discountPercent }, write);
  };
  return (
    <WriteForm submit="Save" done={DONE} clusters={reached} edit={edit} onSubmit={submit}>
      <NumberField
        {...DISCOUNT}
        hint="For each cluster without prices of its own. Leave Savings Plans out if a cost report is read."
        {...bind('discountPercent')}
      />
    </WriteForm>
  );
}

export function ClusterPricesForm({ stored, cluster }: { stored: Stored; cluster: string }): ReactNode {
  const { clusters: entries, defaultDiscountPercent } = stored.value;
  const entry: ClusterPricingAdjustment = entries.find((one) => one.cluster === cluster) ?? { cluster };
  const edit = useEdit(entry, stored.version, { shown: stored.value });
  const { draft, bind } = edit;
  const isSet = (draft.discountPercent ?? draft.cpuCoreHourUSD ?? draft.memoryGiBHourUSD) !== undefined;
  const submit = (write: Write): Promise<unknown> => {
    requireBelow100(draft.discountPercent);
    // In its place, so that the audit entry shows only this cluster.
    const isListed = entries.some((one) => one.cluster === cluster);
    const all = isListed ? entries.map((one) => (one.cluster === cluster ? draft : one)) : [...entries, draft];
    return save(stored, { clusters: all.filter((one) => isSet || one !== draft) }, write);
  };
  const rate = { min: 0, max: 1000, placeholder: 'Not fixed' };
  return (
    <WriteForm submit="Save" done={DONE} clusters={[cluster]} edit={edit} onSubmit={submit}>
      <p>
        A fixed rate replaces the one from node prices, and the discount comes off either. Empty all three to go back to
        the defaults.
      </p>
      <div className="fields">
        <NumberField
          label="Core-hour, in USD"
          hint={`Such as ${DEFAULT_RATES.cpuCoreHourUSD}.`}
          {...rate}
          {...bind('cpuCoreHourUSD')}
        />
        <NumberField
          label="GiB-hour, in USD"
          hint={`Such as ${DEFAULT_RATES.memoryGiBHourUSD}.`}
          {...rate}
          {...bind('memoryGiBHourUSD')}
        />
      </div>
      <NumberField
        {...DISCOUNT}
        hint={
          defaultDiscountPercent
            ? `With any of the three set, the default discount of ${defaultDiscountPercent} % no longer holds here.`
            : undefined
        }
        {...bind('discountPercent')}
      />
    </WriteForm>
  );
}

/** The hub's own refusal does not say which discount it means. */
function requireBelow100(percent = 0): void {
  if (percent >= 100) throw new FieldError('discountPercent', 'A discount must be below 100 percent.');
}

function save(stored: Stored, change: Partial<PricingSettings>, { version, reason }: Write): Promise<unknown> {
  const value = { ...stored.value, ...change };
  // The hub refuses an entry that has outlived its cluster.
  const clusters = value.clusters.filter(({ cluster }) => stored.clusters.includes(cluster));
  return call('putPricingSettings', { version, body: { value: { ...value, clusters }, reason } });
}
