// A runtime takes the memory that it was told it has, however little it has needed so far. Amounts are bytes.
import type { JVMContainer, JVMExplanation, MemoryTarget } from '../../../../generated/models.ts';
import { formatOptionalQuantity, formatQuantity, MIB, parseQuantity } from '../../../../platform/domain/quantity.ts';
import { roundUp } from '../../../../platform/domain/rounding.ts';
import type { Demand, Floor } from './draft.ts';
import type { Facts } from './facts.ts';

const DEFAULT_HEAP_PERCENTAGE = 25;

export interface HeapNeeds {
  /** What the heap takes whatever the limit is. */
  leastRequest: number;
  /** The least limit that leaves the runtime its heap. */
  leastLimit: number;
  /** How far usage alone may raise the limit. */
  mostLimit: number;
  /** For the limit. None is above the current one. */
  floors: Floor[];
  explain?: (newLimit: number | undefined) => JVMExplanation;
}

interface Today {
  container: string;
  limit: number;
  demand: Demand;
}

export const NO_HEAP: HeapNeeds = { leastRequest: 0, leastLimit: 0, mostLimit: Infinity, floors: [] };

export function heapNeeds({ jvms, memoryTargets, templateRead }: Facts, today: Today): HeapNeeds {
  const jvm = jvms.find(({ name }) => name === today.container);
  const needs = jvm ? jvmNeeds(jvm, templateRead, today) : NO_HEAP;
  const targets = memoryTargets.filter(({ name }) => name === today.container).map((one) => targetFloor(one, today));
  const floors = [...needs.floors, ...targets].map((one) => ({ ...one, amount: Math.min(one.amount, today.limit) }));
  const known = floors.map(({ amount }) => amount).filter((amount) => amount < today.limit);
  return { ...needs, floors, leastLimit: Math.max(needs.leastLimit, ...known) };
}

function targetFloor({ setting, size }: MemoryTarget, { container, demand }: Today): Floor {
  const bytes = bytesOf(size);
  const [amount, why] = bytes
    ? [roomFor(bytes, demand), `stays above the ${formatQuantity(bytes, 'memory')} of ${setting}`]
    : [Infinity, `is not lowered, since the value of ${setting} cannot be read`];
  return { amount, reason: 'RuntimeHeap', message: `The memory limit of ${container} ${why}.` };
}

function jvmNeeds(jvm: JVMContainer, templateRead: boolean, today: Today): HeapNeeds {
  const maxHeap = bytesOf(jvm.maxHeap);
  const needs = maxHeap ? fixedHeapNeeds(jvm, maxHeap, today) : relativeHeapNeeds(jvm, templateRead, today);
  if (templateRead && !jvm.unresolved?.length) return needs;

  const unread = jvm.unresolved?.length
    ? `${jvm.unresolved.join(', ')} cannot be read`
    : 'metrics do not show its flags';
  const message = `${today.container} runs a JVM and ${unread}, so its memory limit stays.`;
  const floors = [{ amount: Infinity, reason: 'RuntimeHeap', message }];
  return { ...needs, leastLimit: 0, mostLimit: maxHeap ? Infinity : today.limit, floors };
}

function fixedHeapNeeds(jvm: JVMContainer, maxHeap: number, { container, demand }: Today): HeapNeeds {
  const heap = Math.max(maxHeap, bytesOf(jvm.initialHeap) ?? 0);
  const leastRequest = roundUp(heap + nonHeap(maxHeap), MIB);
  const message = `The memory limit of ${container} stays above its fixed heap of ${formatQuantity(heap, 'memory')}.`;
  return {
    ...NO_HEAP,
    leastRequest,
    floors: [{ amount: roomFor(heap, demand), reason: 'JVMFixedHeap', message }],
    explain: () => ({
      heapSizing: 'fixed',
      detectedBy: jvm.detectedBy,
      source: 'agent',
      maxHeapBefore: print(maxHeap),
      maxHeapAfter: print(maxHeap),
      heapNeed: print(Math.min(demand.peak ?? maxHeap, maxHeap)),
      nonHeap: print(roundUp(nonHeap(maxHeap), MIB)),
      floor: print(leastRequest),
    }),
  };
}

/** The heap is a share of the limit, and moves with it. */
function relativeHeapNeeds(jvm: JVMContainer, templateRead: boolean, { container, limit, demand }: Today): HeapNeeds {
  const percentage = jvm.maxRAMPercentage || DEFAULT_HEAP_PERCENTAGE;
  const share = percentage / 100;
  const heapUnder = (memory = Infinity): number =>
    (percentage * Math.min(memory, bytesOf(jvm.maxRAM) ?? Infinity)) / 100;
  const heapNeed = Math.min(demand.request ?? Infinity, heapUnder(limit));
  const floor = roundUp(heapNeed / share, MIB);
  const initialHeap = bytesOf(jvm.initialHeap);

  // A larger limit would only make a larger heap, which the JVM would fill. So only what lies outside the heap counts.
  const { peak = 0, limit: wide = 0 } = demand;
  const outside = peak > heapUnder(limit) ? (peak - heapUnder(limit)) * (wide / peak) : 0;
  const message = `The heap of ${container} is ${percentage} % of its memory limit, which stays large enough to keep it.`;
  return {
    leastRequest: initialHeap ? roundUp(initialHeap + nonHeap(initialHeap), MIB) : 0,
    leastLimit: 0,
    mostLimit: Math.max(limit, outside && roundUp(outside / (1 - share), 4 * MIB)),
    floors: [{ amount: roundUp(floor, 4 * MIB), reason: 'RuntimeHeap', message }],
    explain: (newLimit) => ({
      heapSizing: jvm.maxRAMPercentage ? 'percentage' : 'default',
      detectedBy: jvm.detectedBy,
      source: templateRead ? 'agent' : 'image',
      maxRAMPercentage: percentage,
      maxHeapBefore: print(heapUnder(limit)),
      maxHeapAfter: print(heapUnder(newLimit)),
      heapNeed: print(heapNeed),
      floor: templateRead ? print(floor) : undefined,
    }),
  };
}

/** Metrics do not say how much of the peak was heap. At worst none was, and the heap has yet to fill. */
function roomFor(heap: number, { peak, request = 0 }: Demand): number {
  return roundUp(heap + Math.max(nonHeap(heap), peak ?? request), 4 * MIB);
}

/** Metaspace, thread stacks and compiled code. */
function nonHeap(heap: number): number {
  return Math.max(64 * MIB, 0.1 * heap);
}

function bytesOf(quantity = ''): number | undefined {
  return parseQuantity(quantity, 'memory') || undefined;
}

/** Without a limit the heap depends on the node. */
function print(bytes: number): string | undefined {
  return formatOptionalQuantity(Number.isFinite(bytes) ? roundUp(bytes, 1) : undefined, 'memory');
}
