// Unless a flag fixes it, a JVM's heap is a share of the memory limit: a smaller limit shrinks the heap with it.
import type { JVMExplanation } from '../../generated/models.ts';
import { formatOptionalQuantity, MIB, parseQuantity } from '../quantity.ts';
import { roundUp } from '../rounding.ts';
import { detectJvm } from './jvm-detection.ts';
import type { Container, Workload } from './workload.ts';

const DEFAULT_HEAP_PERCENTAGE = 25;

/** Sizes are in bytes. */
export interface Jvm extends Pick<JVMExplanation, 'detectedBy' | 'source' | 'maxRAMPercentage'> {
  maxHeap?: number;
  initialHeap?: number;
  maxRAM?: number;
}

export interface HeapNeeds {
  /** The least request that the JVM can live with. */
  minRequest: number;
  /** The explanation, once the new limit is known. */
  explain(newLimit: number | undefined): JVMExplanation;
}

export function findJvm(workload: Workload, container: Container): Jvm | undefined {
  const found = workload.jvms ? workload.jvms.find(({ name }) => name === container.name) : detectJvm(container);
  if (!found) return undefined;
  const bytes = (quantity = ''): number | undefined => parseQuantity(quantity, 'memory');
  return {
    detectedBy: found.detectedBy,
    source: workload.jvms ? 'agent' : 'image',
    maxRAMPercentage: found.maxRAMPercentage || undefined,
    maxHeap: bytes(found.maxHeap),
    initialHeap: bytes(found.initialHeap),
    maxRAM: bytes(found.maxRAM),
  };
}

export function heapNeeds(jvm: Jvm, today: { peak: number; limit?: number }, limitFollowsRequest: boolean): HeapNeeds {
  const { detectedBy, source, maxHeap, initialHeap = 0 } = jvm;
  if (maxHeap !== undefined) {
    const floor = roundUp(Math.max(maxHeap, initialHeap) + nonHeap(maxHeap), MIB);
    return {
      minRequest: floor,
      explain: () => ({
        heapSizing: 'fixed',
        detectedBy,
        source,
        maxHeapBefore: print(maxHeap),
        maxHeapAfter: print(maxHeap),
        heapNeed: print(Math.min(today.peak, maxHeap)),
        nonHeap: print(roundUp(nonHeap(maxHeap), MIB)),
        floor: print(floor),
      }),
    };
  }

  const percentage = jvm.maxRAMPercentage ?? DEFAULT_HEAP_PERCENTAGE;
  const maxHeapUnder = (limit = Infinity): number => (percentage * Math.min(limit, jvm.maxRAM ?? Infinity)) / 100;
  const heapNeed = Math.min(today.peak, maxHeapUnder(today.limit));
  const floor = roundUp(heapNeed / (percentage / 100), MIB);
  const startUp = initialHeap > 0 ? roundUp(initialHeap + nonHeap(initialHeap), MIB) : 0;
  return {
    minRequest: Math.max(limitFollowsRequest ? floor : 0, startUp),
    explain: (newLimit) => ({
      heapSizing: jvm.maxRAMPercentage === undefined ? 'default' : 'percentage',
      detectedBy,
      source,
      maxRAMPercentage: percentage,
      maxHeapBefore: print(maxHeapUnder(today.limit)),
      maxHeapAfter: print(maxHeapUnder(newLimit)),
      heapNeed: print(heapNeed),
      floor: print(floor),
    }),
  };
}

/** Metaspace, thread stacks and compiled code. */
function nonHeap(heap: number): number {
  return Math.max(64 * MIB, 0.1 * heap);
}

/** Without a limit the heap depends on the node, which is unknown here. */
function print(bytes: number): string | undefined {
  return formatOptionalQuantity(Number.isFinite(bytes) ? roundUp(bytes, 1) : undefined, 'memory');
}
