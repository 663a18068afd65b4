// Savings and needed increases, kept apart so that neither hides the other.
import type { ResourceName, Savings, SavingsSplit } from '../../../../generated/models.ts';
import { addSavings, savingsOf } from './savings.ts';

type Figures = Pick<Savings, ResourceName>;

/** Each part is one workload's, and its CPU and its memory figure each go to a side by their sign. */
export function splitSavings(parts: readonly Figures[]): SavingsSplit {
  const side = (sign: number): Savings =>
    addSavings(parts.map(({ cpu, memory }) => ({ cpu: Math.max(0, sign * cpu), memory: Math.max(0, sign * memory) })));
  return { savings: side(1), increases: side(-1) };
}

/** Of a total, which brings its own, or of one workload. */
export function splitIn({
  monthlySavingsUSD,
  monthlySplitUSD,
}: {
  monthlySavingsUSD?: Savings;
  monthlySplitUSD?: SavingsSplit;
}): SavingsSplit {
  return monthlySplitUSD ?? splitSavings(monthlySavingsUSD ? [monthlySavingsUSD] : []);
}

/** From a signed sum, and the increases that it has netted away. */
export function splitOfSum(net: Figures, increases: Figures): SavingsSplit {
  return {
    savings: savingsOf(net.cpu + increases.cpu, net.memory + increases.memory),
    increases: savingsOf(increases.cpu, increases.memory),
  };
}
