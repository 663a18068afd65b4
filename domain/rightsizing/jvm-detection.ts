import type { JVMContainer, JVMEvidence } from '../../generated/models.ts';
import { formatOptionalQuantity } from '../quantity.ts';

const JVM_IMAGE =
  /(?:^|[^a-z0-9])(?:java|openjdk|jdk|jre|temurin|corretto|amazoncorretto|zulu|graalvm|semeru|liberica|adoptopenjdk)\d*(?:$|[^a-z0-9])/i;
const JAVA_WORD = /(?:^|\/)java$/;
const SIZE_FLAG = /^-(Xmx|Xms|XX:MaxHeapSize=|XX:InitialHeapSize=|XX:MaxRAM=)(\d{1,15})([kmgtKMGT]?)$/;
const SHARE_FLAG = /^-XX:MaxRAM(Percentage|Fraction)=(\d+(?:\.\d*)?)$/;
const SIZE_FIELDS: Record<string, 'maxHeap' | 'initialHeap' | 'maxRAM'> = {
  Xmx: 'maxHeap',
  'XX:MaxHeapSize=': 'maxHeap',
  Xms: 'initialHeap',
  'XX:InitialHeapSize=': 'initialHeap',
  'XX:MaxRAM=': 'maxRAM',
};

/** The JVM reads these before its command line, and the last one after it. A later flag wins. */
const EARLY_VARIABLES = ['JAVA_TOOL_OPTIONS', 'JDK_JAVA_OPTIONS', 'JAVA_OPTS'];
const LATE_VARIABLE = '_JAVA_OPTIONS';

export interface ContainerTemplate {
  name: string;
  image?: string;
  command?: string[];
  args?: string[];
  env?: { name: string; value?: string; valueFrom?: unknown }[];
}

/** The heap settings of a container, or undefined when nothing suggests that it runs a JVM. */
export function detectJvm(template: ContainerTemplate): JVMContainer | undefined {
  const variables = (template.env ?? []).filter(({ name }) => [...EARLY_VARIABLES, LATE_VARIABLE].includes(name));
  const wordsOf = (variable: string): string[] => words(variables.findLast(({ name }) => name === variable)?.value);
  const command = [...(template.command ?? []), ...(template.args ?? [])].flatMap(words);

  const detectedBy: JVMEvidence[] = [];
  if (JVM_IMAGE.test(template.image ?? '')) detectedBy.push('image');
  if (command.some((word) => JAVA_WORD.test(word) || SIZE_FLAG.test(word) || SHARE_FLAG.test(word))) {
    detectedBy.push('command');
  }
  if (variables.length > 0) detectedBy.push('env');
  if (detectedBy.length === 0) return undefined;

  const jvm: JVMContainer = { name: template.name, detectedBy };
  for (const word of [...EARLY_VARIABLES.flatMap(wordsOf), ...command, ...wordsOf(LATE_VARIABLE)]) applyFlag(jvm, word);
  const unresolved = variables.filter(({ valueFrom }) => valueFrom !== undefined).map(({ name }) => name);
  if (unresolved.length > 0) jvm.unresolved = unresolved;
  return jvm;
}

/** Also splits a shell script, as in `sh -c "exec java -Xmx1g -jar app.jar"`. */
function words(text: string | undefined): string[] {
  return text?.split(/[\s"';&|]+/) ?? [];
}

function applyFlag(jvm: JVMContainer, word: string): void {
  const [, flag = '', digits, suffix] = SIZE_FLAG.exec(word) ?? [];
  const field = SIZE_FIELDS[flag];
  if (field) {
    const bytes = Number(digits) * 1024 ** (suffix ? 'kmgt'.indexOf(suffix.toLowerCase()) + 1 : 0);
    jvm[field] = formatOptionalQuantity(bytes > 0 && Number.isSafeInteger(bytes) ? bytes : undefined, 'memory');
    return;
  }
  const [, form, number] = SHARE_FLAG.exec(word) ?? [];
  const percentage = form === 'Fraction' ? 100 / Number(number) : Number(number);
  if (percentage > 0 && percentage <= 100) jvm.maxRAMPercentage = percentage;
}
