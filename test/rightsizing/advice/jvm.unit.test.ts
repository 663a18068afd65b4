import { expect } from 'chai';
import fc from 'fast-check';
import {
  detectJvm,
  detectMemoryTargets,
  isRuntimeVariable,
} from '../../../modules/rightsizing/domain/planning/runtime-detection.ts';
import { asJson, Gi, Mi, OOM_KILLED, sized } from './builders.ts';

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
    ['-J-Xmx2g --opts=-Xms1g,-ea', { maxHeap: '2Gi', initialHeap: '1Gi' }],
    ['-Xmx$HEAP -XX:MaxRAMPercentage=150 -XX:MaxRAMFraction=0', { unresolved: ['command'] }],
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
    expect(asJson(found)).to.deep.equal({ name: 'app', detectedBy: ['env'], unresolved: ['JAVA_OPTS'] });
    expect(detect({ image: 'jre', envFrom: [{}] }).unresolved).to.deep.equal(['envFrom']);
  });

  it("takes the largest heap from a start script's variables, whatever they are called", () => {
    const found = detect({ env: env({ KAFKA_HEAP_OPTS: '-Xmx2g', EXTRA: '-Xmx3g', JAVA_OPTS: '-Xmx1g' }) });
    expect(found.maxHeap).to.equal('3Gi');
  });

  it('gives nothing of a value away but sizes', () => {
    const secret = fc.stringMatching(/^[A-Z]{12}$/);
    const around = fc.constantFrom('-Xmx', '-Xmx1g -Dpassword=', '--max-old-space-size=', '--maxmemory ', '');
    const name = fc.constantFrom('JAVA_OPTS', 'GOMEMLIMIT', 'NODE_OPTIONS', 'MAX_HEAP_SIZE', 'OTHER');
    const property = fc.property(secret, around, name, (text, flag, variable) => {
      const template = { name: 'app', args: [flag + text], env: env({ [variable]: flag + text }) };
      expect(JSON.stringify([detectJvm(template), detectMemoryTargets(template)])).not.to.include(text);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("another runtime's memory setting", () => {
  const variable = (name, value) => ({
    env: [typeof value === 'string' ? { name, value } : { name, valueFrom: value }],
  });
  const CONFIG_MAP = { configMapKeyRef: { name: 'app', key: 'memory' } };

  for (const [template, expected] of [
    [variable('GOMEMLIMIT', '1800MiB'), [['GOMEMLIMIT', '1800Mi']]],
    [variable('GOMEMLIMIT', '1073741824'), [['GOMEMLIMIT', '1Gi']]],
    [variable('GOMEMLIMIT', 'off'), []],
    [variable('GOMEMLIMIT', { resourceFieldRef: { resource: 'limits.memory' } }), []],
    [variable('GOMEMLIMIT', CONFIG_MAP), [['GOMEMLIMIT', undefined]]],
    [variable('NODE_OPTIONS', '--enable-source-maps --max-old-space-size=1536'), [['--max-old-space-size', '1536Mi']]],
    [variable('NODE_OPTIONS', '--enable-source-maps'), []],
    [variable('NODE_OPTIONS', CONFIG_MAP), [['NODE_OPTIONS', undefined]]],
    [{ args: ['--max_old_space_size', '512', 'app.js'] }, [['--max-old-space-size', '512Mi']]],
    [{ args: ['redis-server', '--maxmemory', '2gb', '--maxmemory-policy', 'lru'] }, [['--maxmemory', '2Gi']]],
    [{ args: ['redis-server', '--maxmemory', '0'] }, []],
    [variable('DOTNET_GCHeapHardLimit', 'C800000'), [['DOTNET_GCHeapHardLimit', '200Mi']]],
    [variable('MAX_HEAP_SIZE', '4G'), [['MAX_HEAP_SIZE', '4Gi']]],
    [variable('ZOO_HEAP_SIZE', '1024'), [['ZOO_HEAP_SIZE', undefined]]],
    [variable('HEAP_DUMP_PATH', '/tmp'), []],
  ]) {
    it(`in ${JSON.stringify(template)} is ${JSON.stringify(expected)}`, () => {
      const found = detectMemoryTargets({ name: 'app', ...template });
      expect(found.map(({ setting, size }) => [setting, size])).to.deep.equal(expected);
      if (expected.length > 0 && template.env) expect(isRuntimeVariable(template.env[0])).to.equal(true);
    });
  }
});

describe('the memory of a JVM', () => {
  /** With the default peak of 400Mi, usage alone would ask for 460Mi under a limit of 612Mi. */
  function jvm(heap, { limit, request = limit ?? Gi, peak = 400 * Mi, settings, usage } = {}) {
    const jvms = [{ name: 'app', detectedBy: ['command'], ...heap }];
    const given = { requests: { memory: request }, limits: { memory: limit }, usage: { memory: peak, ...usage } };
    return sized(given, { jvms, settings });
  }
  const HALF = { maxRAMPercentage: 50 };
  const EQUAL = { memoryLimitEqualsRequest: true };

  for (const [title, heap, situation, request, limit] of [
    ['fits a fixed heap and a tenth more', { maxHeap: '2Gi' }, {}, '2256Mi'], // 2252.8
    ['fits a small fixed heap and 64Mi more', { maxHeap: '512Mi' }, {}, '576Mi'],
    ['fits an initial heap above the fixed one', { maxHeap: '512Mi', initialHeap: '1Gi' }, { request: Mi }, '1088Mi'],
    ['prefers a fixed heap to a percentage', { maxHeap: '512Mi', ...HALF }, {}, '576Mi'],
    ['follows usage above a fixed heap', { maxHeap: '128Mi' }, {}, '460Mi'],
    ['leaves a limit room for a full heap beside the peak', { maxHeap: '1Gi' }, { limit: 4 * Gi }, '1424Mi', '1424Mi'],
    ['keeps what it needs inside a percentage heap', HALF, { limit: 4 * Gi }, '920Mi', '920Mi'],
    ['keeps what it needs inside the default quarter', {}, { limit: 4 * Gi }, '1840Mi', '1840Mi'],
    ["needs no more heap than today's", {}, { limit: Gi }, '1Gi', '1Gi'],
    ['caps the heap at MaxRAM', { ...HALF, maxRAM: '800Mi' }, { limit: 4 * Gi }, '800Mi', '800Mi'],
    ['follows usage under a limit that stays', HALF, { request: Gi, limit: 4 * Gi }, '460Mi', '4Gi'],
    ['follows usage without a limit', {}, {}, '460Mi'],
    ['gets room for its heap with a first limit', HALF, { settings: EQUAL }, '920Mi', '920Mi'],
    ['fits the initial heap', { ...HALF, initialHeap: '1Gi' }, {}, '1128Mi'], // 1126.4
    ['does not grow because the heap is full', { maxRAMPercentage: 75 }, { limit: Gi, peak: 900 * Mi }, '1Gi', '1Gi'],
    // (1000 - 256) x 1.525 / 75 %
    ['grows for what lies outside the heap', {}, { limit: Gi, peak: 1000 * Mi }, '1516Mi', '1516Mi'],
    ['grows after a kill', HALF, { limit: Gi, usage: OOM_KILLED }, '1232Mi', '1232Mi'],
    ['keeps its limit when a flag cannot be read', { unresolved: ['JAVA_OPTS'] }, { limit: 4 * Gi }, '4Gi', '4Gi'],
    ['gets no first limit when a flag cannot be read', { unresolved: ['envFrom'] }, { settings: EQUAL }, '612Mi'],
  ]) {
    it(title, () => {
      const { requests, limits } = jvm(heap, situation).recommended;
      expect([requests.memory, limits.memory]).to.deep.equal([request, limit]);
    });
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
    const { riskFlags, explanation } = jvm(HALF, { limit: 4 * Gi });
    expect(riskFlags).to.deep.equal([]);
    expect(explanation.memory.jvm).to.deep.equal({
      heapSizing: 'percentage',
      detectedBy: ['command'],
      source: 'agent',
      maxRAMPercentage: 50,
      maxHeapBefore: '2Gi',
      maxHeapAfter: '460Mi',
      heapNeed: '460Mi',
      floor: '920Mi',
    });
  });

  it('does not add a byte to a large heap on float noise', () => {
    const { explanation } = jvm({ maxRAMPercentage: 55 }, { limit: 50 * Gi });
    expect(explanation.memory.jvm.maxHeapBefore).to.equal('28160Mi');
  });

  it('keeps its limit when only the image is known, and says why', () => {
    const pair = { requests: { memory: 4 * Gi }, limits: { memory: 4 * Gi } };
    const { recommended, heldBack, explanation } = sized({ image: 'eclipse-temurin:21', ...pair });
    expect(recommended.limits.memory).to.equal('4Gi');
    expect(heldBack).to.have.length(1);
    expect(heldBack[0].message).to.equal(
      'app runs a JVM and metrics do not show its flags, so its memory limit stays.',
    );
    expect(explanation.memory.jvm).to.include({ heapSizing: 'default', source: 'image' });
  });

  it('does not guess from the image once the template has been read', () => {
    const { recommended, explanation } = sized({ image: 'eclipse-temurin:21' }, { jvms: [] });
    expect(recommended.requests.memory).to.equal('460Mi');
    expect(explanation.memory).not.to.have.property('jvm');
  });
});
