import { expect } from 'chai';
import { detectJvm } from '../../domain/planning/runtime-detection.ts';
import { asJson, Gi, Mi, sized } from './builders.ts';

describe('JVM detection', () => {
  const detect = (template) => detectJvm({ name: 'app', ...template });
  const env = (values) => Object.entries(values).map(([name, value]) => ({ name, value }));

  for (const image of [
    'java',
    'openjdk:21',
    'acme/api:1.4-jdk17',
    'acme/api_jre',
    'eclipse-temurin:21',
    'acme/corretto-api',
    'amazoncorretto:17',
    'azul/zulu17',
    'ghcr.io/graalvm/base',
    'ibm-semeru-runtimes',
    'bellsoft/liberica',
    'adoptopenjdk/base',
    'gcr.io/distroless/java21-debian12',
  ]) {
    it(`recognises the image ${image}`, () => expect(detect({ image }).detectedBy).to.deep.equal(['image']));
  }

  for (const template of [
    {},
    { image: 'nginx:1.27' },
    { image: 'acme/javascript-api' },
    { image: 'acme/myjdk' },
    { command: ['node', 'java.js'] },
    { env: env({ JAVA_HOME: '/opt/java' }) },
  ]) {
    it(`finds none in ${JSON.stringify(template)}`, () => expect(detect(template)).to.equal(undefined));
  }

  for (const [template, detectedBy] of [
    [{ command: ['/usr/bin/java', '-jar', 'app.jar'] }, ['command']],
    [{ command: ['sh', '-c', 'migrate && exec java -jar app.jar'] }, ['command']],
    [{ args: ['-Xmx1g'] }, ['command']],
    [{ env: env({ JAVA_OPTS: '-ea' }) }, ['env']],
    [{ image: 'jre', command: ['java'], env: env({ _JAVA_OPTIONS: '-ea' }) }, ['image', 'command', 'env']],
  ]) {
    it(`finds one by ${detectedBy} in ${JSON.stringify(template)}`, () => {
      expect(detect(template).detectedBy).to.deep.equal(detectedBy);
    });
  }

  for (const [flags, expected] of [
    ['-Xmx2g -Xms512M', { maxHeap: '2Gi', initialHeap: '512Mi' }],
    ['-XX:MaxHeapSize=1t -XX:InitialHeapSize=2048k', { maxHeap: '1Ti', initialHeap: '2Mi' }],
    ['-Xmx1073741824', { maxHeap: '1Gi' }],
    ['-XX:MaxRAMPercentage=62.5 -XX:MaxRAM=4G', { maxRAMPercentage: 62.5, maxRAM: '4Gi' }],
    ['-XX:MaxRAMFraction=2', { maxRAMPercentage: 50 }],
    ['-Xmx1g -XX:MaxHeapSize=3g', { maxHeap: '3Gi' }],
    ['-Xmx$HEAP -Xms1gb -XX:MaxRAMPercentage=150 -XX:MaxRAMFraction=0', {}],
  ]) {
    it(`reads ${flags}`, () => {
      const found = detect({ command: ['sh', '-c', `java ${flags}`] });
      expect(asJson(found)).to.deep.equal({ name: 'app', detectedBy: ['command'], ...expected });
    });
  }

  const SOURCES = ['JAVA_TOOL_OPTIONS', 'JDK_JAVA_OPTIONS', 'JAVA_OPTS', 'command', 'args', '_JAVA_OPTIONS'];
  SOURCES.forEach((source, position) => {
    it(`lets ${source} override the ${position} sources that the JVM reads before it`, () => {
      const flags = SOURCES.slice(0, position + 1).map((name, index) => [name, `-Xmx${index + 1}g`]);
      const { command = '', args = '', ...variables } = Object.fromEntries(flags.toReversed());
      const found = detect({ command: [command], args: [args], env: env(variables) });
      expect(found.maxHeap).to.equal(`${position + 1}Gi`);
    });
  });

  it('names the variables whose values it cannot see', () => {
    const found = detect({
      env: [{ name: 'JAVA_OPTS', valueFrom: { configMapKeyRef: { name: 'jvm', key: 'opts' } } }],
    });
    expect(found).to.deep.equal({ name: 'app', detectedBy: ['env'], unresolved: ['JAVA_OPTS'] });
  });
});

describe('JVM memory', () => {
  /** With the default peak of 400Mi, usage alone would ask for 460Mi. */
  function jvm(heap, { limit, peak = 400 * Mi, settings } = {}) {
    const jvms = [{ name: 'app', detectedBy: ['command'], ...heap }];
    return sized({ limits: { memory: limit }, usage: { memory: peak } }, { jvms, settings });
  }
  const KEEP = { memoryLimitEqualsRequest: false };
  const HALF = { maxRAMPercentage: 50 };

  for (const [title, heap, situation, expected] of [
    ['fits a fixed heap and a tenth more', { maxHeap: '2Gi' }, {}, '2256Mi'], // 2252.8
    ['fits a small fixed heap and 64Mi more', { maxHeap: '512Mi' }, {}, '576Mi'],
    ['fits a fixed heap when the limit is kept', { maxHeap: '512Mi' }, { limit: Gi, settings: KEEP }, '576Mi'],
    ['fits an initial heap above the fixed one', { maxHeap: '512Mi', initialHeap: '1Gi' }, {}, '1088Mi'],
    ['prefers a fixed heap to a percentage', { maxHeap: '512Mi', ...HALF }, {}, '576Mi'],
    ['follows usage above the floor', { maxHeap: '128Mi' }, {}, '460Mi'],
    ['keeps the peak inside a percentage heap', HALF, { limit: 4 * Gi }, '800Mi'],
    ['keeps the peak inside the default quarter', {}, { limit: 4 * Gi }, '1600Mi'],
    ["needs no more heap than today's", {}, { limit: Gi }, '1Gi'], // min(400, 256) / 25 %
    ['takes the whole peak without a limit', {}, {}, '1600Mi'],
    ['caps the heap at MaxRAM', { ...HALF, maxRAM: '600Mi' }, { limit: 4 * Gi }, '600Mi'], // min(400, 300) / 50 %
    ['ignores the percentage when the limit is kept', HALF, { limit: 4 * Gi, settings: KEEP }, '460Mi'],
    ['fits the initial heap', { ...HALF, initialHeap: '1Gi' }, { limit: 4 * Gi }, '1128Mi'], // 1126.4
    ['fits the initial heap when the limit is kept', { initialHeap: '512Mi' }, { settings: KEEP }, '576Mi'],
  ]) {
    it(title, () => expect(jvm(heap, situation).recommended.requests.memory).to.equal(expected));
  }

  it('flags and explains a fixed heap', () => {
    const { riskFlags, explanation } = jvm({ maxHeap: '2Gi' });
    expect(riskFlags).to.deep.equal(['jvm-fixed-heap']);
    expect(explanation.memory.notes).to.deep.equal(['raised: JVM heap']);
    expect(explanation.memory.jvm).to.deep.equal({
      heapSizing: 'fixed',
      detectedBy: ['command'],
      source: 'agent',
      maxHeapBefore: '2Gi',
      maxHeapAfter: '2Gi',
      heapNeed: '400Mi',
      nonHeap: '205Mi',
      floor: '2253Mi',
    });
    expect(explanation.cpu).not.to.have.property('jvm');
  });

  it('explains a percentage heap, without a flag', () => {
    const { riskFlags, explanation } = jvm({ maxRAMPercentage: 75 }, { limit: 4 * Gi });
    expect(riskFlags).to.deep.equal([]);
    expect(explanation.memory.jvm).to.deep.equal({
      heapSizing: 'percentage',
      detectedBy: ['command'],
      source: 'agent',
      maxRAMPercentage: 75,
      maxHeapBefore: '3Gi',
      maxHeapAfter: '402Mi', // 75 % of 536Mi
      heapNeed: '400Mi',
      floor: '534Mi', // 533.3
    });
  });

  it('does not add a byte to a large heap on float noise', () => {
    const { explanation } = jvm({ maxRAMPercentage: 55 }, { limit: 50 * Gi });
    expect(explanation.memory.jvm.maxHeapBefore).to.equal('28160Mi');
  });

  it('assumes the default heap for a JVM image', () => {
    const { explanation } = sized({ image: 'eclipse-temurin:21' });
    expect(explanation.memory.jvm).to.deep.equal({
      heapSizing: 'default',
      detectedBy: ['image'],
      source: 'image',
      maxRAMPercentage: 25,
      maxHeapAfter: '400Mi',
      heapNeed: '400Mi',
      floor: '1600Mi',
    });
  });

  it('does not guess from the image once the template has been read', () => {
    const { recommended, explanation } = sized({ image: 'eclipse-temurin:21' }, { jvms: [] });
    expect(recommended.requests.memory).to.equal('460Mi');
    expect(explanation.memory).not.to.have.property('jvm');
  });
});
