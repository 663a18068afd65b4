// An amount is a whole number of millicores or of bytes, the smallest units that Kubernetes grants.
import type { Quantity, ResourceName } from '../../generated/models.ts';

export const CORE = 1000;
export const MIB = 2 ** 20;
export const GIB = 2 ** 30;

/** Amounts in one unit of the metrics, which count cores and bytes. */
export const AMOUNT_PER_UNIT: Record<ResourceName, number> = { cpu: CORE, memory: 1 };

const QUANTITY = /^\+?(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d{1,2})|([numkMGTPE])|([KMGTPE])i)?$/;
const DECIMAL_EXPONENTS: Record<string, number> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };
const MAX_LENGTH = 64;

/** Reads any Kubernetes quantity that is not negative. Exact, and rounded up as the API server rounds. */
export function parseQuantity(text: string, resource: ResourceName): number | undefined {
  const match = text.length <= MAX_LENGTH ? QUANTITY.exec(text) : null;
  if (!match) return undefined;
  const [, whole = '', fraction = '', exponent, decimalSuffix = '', binarySuffix] = match;

  const powerOfTen = Number(exponent ?? DECIMAL_EXPONENTS[decimalSuffix] ?? 0) - fraction.length;
  const powerOf1024 = binarySuffix ? 'KMGTPE'.indexOf(binarySuffix) + 1 : 0;
  const digits = BigInt(whole + fraction) * BigInt(AMOUNT_PER_UNIT[resource]) * 1024n ** BigInt(powerOf1024);
  const scale = 10n ** BigInt(Math.abs(powerOfTen));
  const amount = Number(powerOfTen >= 0 ? digits * scale : (digits + scale - 1n) / scale);
  return Number.isSafeInteger(amount) ? amount : undefined;
}

/** Whole cores or millicores; memory in the largest binary unit that divides it. */
export function formatQuantity(amount: number, resource: ResourceName): Quantity {
  if (resource === 'cpu') return amount % 1000 === 0 ? `${amount / 1000}` : `${amount}m`;
  let value = amount;
  let suffix = '';
  for (const larger of ['Ki', 'Mi', 'Gi', 'Ti']) {
    if (value === 0 || value % 1024 !== 0) break;
    value /= 1024;
    suffix = larger;
  }
  return `${value}${suffix}`;
}

export function formatOptionalQuantity(amount: number | undefined, resource: ResourceName): Quantity | undefined {
  return amount === undefined ? undefined : formatQuantity(amount, resource);
}
