// What a container's template says about the memory of its runtime. Only sizes and names leave here, never a value.
import type { JVMContainer, JVMEvidence, MemoryTarget } from '../../../../generated/models.ts';
import { maxBy, unique, unlessEmpty } from '../../../../platform/domain/collections.ts';
import type { ContainerSpec } from '../../../../platform/domain/kubernetes/objects.ts';
import { formatOptionalQuantity, MIB } from '../../../../platform/domain/quantity.ts';

export type ContainerTemplate = Pick<ContainerSpec, 'name' | 'image' | 'command' | 'args' | 'env' | 'envFrom'>;
type Variable = NonNullable<ContainerSpec['env']>[number];

const JVM_IMAGE =
  /(?:^|[^a-z0-9])(?:java|openjdk|jdk|jre|temurin|corretto|amazoncorretto|zulu|graalvm|semeru|liberica|adoptopenjdk)\d*(?:$|[^a-z0-9])/i;
const JAVA_WORD = /(?:^|[\s/"';&|])java(?:$|[\s"';&|])/;
const HEAP_FLAG =
  /-(Xmx|Xms|XX:MaxHeapSize=|XX:InitialHeapSize=|XX:MaxRAM=|XX:MaxRAMPercentage=|XX:MaxRAMFraction=)([^\s"',;&|]*)/g;

/** The JVM reads these before its command line, and the last one after it. A later flag wins. */
const EARLY_VARIABLES = ['JAVA_TOOL_OPTIONS', 'JDK_JAVA_OPTIONS', 'JAVA_OPTS'];
const LATE_VARIABLE = '_JAVA_OPTIONS';
/** Start scripts pass variables of their own to the JVM, such as KAFKA_HEAP_OPTS. */
const OPTIONS_VARIABLE = /(?:JAVA|JVM|HEAP|CATALINA)_?(?:[A-Z]+_)?(?:OPTS|OPTIONS|ARGS|FLAGS)/i;

type HeapFlags = Partial<Record<'maxHeap' | 'initialHeap' | 'maxRAM' | 'maxRAMPercentage', number>>;

const HEAP_FIELDS: Record<string, { field: keyof HeapFlags; read: (text: string) => number | undefined }> = {
  Xmx: { field: 'maxHeap', read: bytesIn },
  'XX:MaxHeapSize=': { field: 'maxHeap', read: bytesIn },
  Xms: { field: 'initialHeap', read: bytesIn },
  'XX:InitialHeapSize=': { field: 'initialHeap', read: bytesIn },
  'XX:MaxRAM=': { field: 'maxRAM', read: bytesIn },
  'XX:MaxRAMPercentage=': { field: 'maxRAMPercentage', read: (text) => percentage(Number(text)) },
  'XX:MaxRAMFraction=': { field: 'maxRAMPercentage', read: (text) => percentage(100 / Number(text)) },
};

/** Variables that hold a size, by name. */
const SIZE_VARIABLES: { name: RegExp; read: (text: string) => number | undefined }[] = [
  { name: /^GOMEMLIMIT$/, read: bytesIn },
  { name: /^(?:DOTNET|COMPlus)_GCHeapHardLimit$/, read: (text) => positive(Number(text.replace(/^(?:0x)?/i, '0x'))) },
  // Without a unit, some scripts mean bytes and others megabytes.
  { name: /HEAP_?(?:MAX_*)?SIZE$|MAX_?HEAP$/i, read: (text) => (/\d$/.test(text) ? undefined : bytesIn(text)) },
];

/** Flags that hold a size, wherever they stand. */
const SIZE_FLAGS = [
  {
    setting: '--max-old-space-size',
    flag: /--max[-_]old[-_]space[-_]size[=\s]+([^\s"',;&|]*)/g,
    read: (text: string) => positive(Number(text) * MIB),
  },
  { setting: '--maxmemory', flag: /--maxmemory[=\s]+["']?(?!0\b)([^\s"',;&|]*)/g, read: bytesIn },
];

/** Whether anything here reads the variable. The others need not be kept. */
export function isRuntimeVariable({ name, value = '' }: Variable): boolean {
  return (
    isOptionsVariable(name) ||
    name === 'NODE_OPTIONS' ||
    SIZE_VARIABLES.some((variable) => variable.name.test(name)) ||
    [HEAP_FLAG, ...SIZE_FLAGS.map(({ flag }) => flag)].some((flag) => value.search(flag) >= 0)
  );
}

/** The heap settings of a container, or undefined when nothing suggests that it runs a JVM. */
export function detectJvm(template: ContainerTemplate): JVMContainer | undefined {
  const variables = variablesOf(template).filter(({ name, value }) => isOptionsVariable(name) || hasHeapFlag(value));
  const command = commandOf(template);

  const detectedBy: JVMEvidence[] = [];
  if (JVM_IMAGE.test(template.image ?? '')) detectedBy.push('image');
  if (JAVA_WORD.test(command) || hasHeapFlag(command)) detectedBy.push('command');
  if (variables.length > 0) detectedBy.push('env');
  if (detectedBy.length === 0) return undefined;

  const valueOf = (name: string): string => variables.find((variable) => variable.name === name)?.value ?? '';
  const own = heapFlagsIn([...EARLY_VARIABLES.map(valueOf), command, valueOf(LATE_VARIABLE)].join(' '));
  // Where a start script puts its variables is unknown, so the largest value counts.
  const passedOn = variables.filter(({ name }) => ![...EARLY_VARIABLES, LATE_VARIABLE].includes(name));
  const all = [own, ...passedOn.map(({ value = '' }) => heapFlagsIn(value))];
  const largest = (field: keyof HeapFlags): number | undefined => maxBy(all, (flags) => flags[field] ?? 0)?.[field];
  return {
    name: template.name,
    detectedBy,
    maxHeap: formatOptionalQuantity(largest('maxHeap'), 'memory'),
    initialHeap: formatOptionalQuantity(largest('initialHeap'), 'memory'),
    maxRAM: formatOptionalQuantity(largest('maxRAM'), 'memory'),
    maxRAMPercentage: largest('maxRAMPercentage'),
    unresolved: unlessEmpty([
      ...variables
        .filter(({ value, valueFrom }) => Boolean(valueFrom) || hasUnreadableFlag(value))
        .map(({ name }) => name),
      ...(hasUnreadableFlag(command) ? ['command'] : []),
      ...(template.envFrom?.length ? ['envFrom'] : []),
    ]),
  };
}

/** The sizes that other runtimes are given, such as GOMEMLIMIT. One that follows the container's limit is none. */
export function detectMemoryTargets(template: ContainerTemplate): MemoryTarget[] {
  const variables = variablesOf(template).filter(({ value, valueFrom }) => value !== 'off' && !followsLimit(valueFrom));
  const texts = [commandOf(template), ...variables.map(({ value = '' }) => value)];
  const found = [
    ...variables.flatMap(({ name, value = '', valueFrom }) => {
      const known = SIZE_VARIABLES.find((variable) => variable.name.test(name));
      const isRead = known ? Boolean(valueFrom ?? value) : name === 'NODE_OPTIONS' && Boolean(valueFrom);
      return isRead ? [{ setting: name, bytes: known?.read(value.trim()) }] : [];
    }),
    ...SIZE_FLAGS.flatMap(({ setting, flag, read }) =>
      texts.flatMap((text) => [...text.matchAll(flag)].map(([, size = '']) => ({ setting, bytes: read(size) }))),
    ),
  ];
  return found.map(({ setting, bytes }) => ({
    name: template.name,
    setting,
    size: formatOptionalQuantity(bytes, 'memory'),
  }));
}

/** Of two variables with one name, Kubernetes sets the later. */
function variablesOf({ env = [] }: ContainerTemplate): Variable[] {
  return unique(env.map(({ name }) => name)).flatMap((name) => env.findLast((one) => one.name === name) ?? []);
}

function commandOf({ command = [], args = [] }: ContainerTemplate): string {
  return [...command, ...args].join(' ');
}

function isOptionsVariable(name: string): boolean {
  return OPTIONS_VARIABLE.test(name);
}

function followsLimit(valueFrom: unknown): boolean {
  return typeof valueFrom === 'object' && valueFrom !== null && 'resourceFieldRef' in valueFrom;
}

function hasHeapFlag(text = ''): boolean {
  return text.search(HEAP_FLAG) >= 0;
}

/** Such as `-Xmx$HEAP`. */
function hasUnreadableFlag(text = ''): boolean {
  return [...text.matchAll(HEAP_FLAG)].some(([, flag = '', value = '']) => !HEAP_FIELDS[flag]?.read(value));
}

function heapFlagsIn(text: string): HeapFlags {
  const flags: HeapFlags = {};
  for (const [, flag = '', value = ''] of text.matchAll(HEAP_FLAG)) {
    const known = HEAP_FIELDS[flag];
    if (known) flags[known.field] = known.read(value) ?? flags[known.field];
  }
  return flags;
}

/** `2g`, `1800MiB` or `512mb`. All are read as binary units, which errs on the large side. */
function bytesIn(text: string): number | undefined {
  const [, digits, unit] = /^(\d{1,15})(?:([kmgt])i?)?b?$/i.exec(text) ?? [];
  return positive(Number(digits) * 1024 ** (unit ? 'kmgt'.indexOf(unit.toLowerCase()) + 1 : 0));
}

function positive(bytes: number): number | undefined {
  return bytes > 0 && Number.isSafeInteger(bytes) ? bytes : undefined;
}

function percentage(value: number): number | undefined {
  return value > 0 && value <= 100 ? value : undefined;
}
