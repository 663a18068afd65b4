import { expect } from 'chai';
import fc from 'fast-check';
import { parse, stringify } from 'yaml';
import { checkedRewrite } from '../../../../modules/rightsizing/adapters/manifests/checked-rewrite.ts';
import { parseManifests } from '../../../../modules/rightsizing/adapters/manifests/parse.ts';
import { containerAdvice, deployment, patched, recommendation, requests, yaml } from './builders.ts';

const HEAD = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  template:
    spec:
      containers:
`;
const ADVICE = recommendation(
  containerAdvice({ ...requests('250m', '256Mi'), limits: { memory: '256Mi' } }, { removeLimits: ['cpu'] }),
  { settings: { cpuLimits: 'remove', memoryLimitEqualsRequest: true } },
);
const BLOCK = `  resources:
    requests:
      cpu: 250m
      memory: 256Mi
    limits:
      memory: 256Mi`;

function manifest(containers) {
  return `${HEAD}${containers.replace(/^(?=.)/gm, '      ')}\n`;
}

const LAYOUTS = {
  'comments, order and quotes': [
    `- resources: # sized in 2019
    limits:
      # never more
      memory:   '1Gi'   # a guess
      cpu: "2" # goes with its line
      nvidia.com/gpu: 1

    requests: {memory: "1Gi",  cpu: 1}
  name: app`,
    `- resources: # sized in 2019
    limits:
      # never more
      memory:   '256Mi'   # a guess
      nvidia.com/gpu: 1

    requests: {memory: "256Mi",  cpu: 250m}
  name: app`,
  ],
  'no resources': ['- name: app # main\n# the end', `- name: app # main\n${BLOCK}\n# the end`],
  'no resources, after a script': [
    '- name: app\n  args:\n  - |\n    run\n\n- name: other',
    `- name: app\n  args:\n  - |\n    run\n${BLOCK}\n\n- name: other`,
  ],
  'resources: {}': ['- name: app\n  resources: {}\n  image: web', `- name: app\n${BLOCK}\n  image: web`],
  'empty resources': ['- name: app\n  resources:\n  image: web', `- name: app\n${BLOCK}\n  image: web`],
  'resources: null': [
    '- name: app\n  resources: null # later',
    `- name: app\n${BLOCK.replace('resources:', 'resources: # later')}`,
  ],
  'wide indentation': [
    '-   name: app\n    resources:\n        requests:\n            cpu: "1"',
    `-   name: app
    resources:
        requests:
            cpu: "250m"
            memory: "256Mi"
        limits:
            memory: 256Mi`,
  ],
  'flow style': [
    '- { name: app, resources: { limits: { cpu: 2 }, requests: {} } }',
    '- { name: app, resources: { limits: { memory: 256Mi }, requests: {cpu: 250m, memory: 256Mi} } }',
  ],
  'flow style over several lines': [
    `- name: app
  resources: {
    requests: {
      cpu: 1, # one
    },
    limits: {
      memory: 1Gi, # kept
      cpu: 2
    }
  }`,
    `- name: app
  resources: {
    requests: {
      cpu: 250m, # one
      memory: 256Mi,
    },
    limits: {
      memory: 256Mi # kept
    }
  }`,
  ],
};

const SAVINGS = {
  'as it is': (text) => text,
  'with CRLF and a BOM': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  'without a final newline': (text) => text.trimEnd(),
  'among other documents': (text) => `---\n# none\n---\nkind: Service\n--- # web\n${text}...\n---\nnote: é 😀\n`,
};

describe('patching keeps the layout', () => {
  for (const [title, [before, after]] of Object.entries(LAYOUTS)) {
    it(`of ${title}`, async () => {
      for (const [how, save] of Object.entries(SAVINGS)) {
        const { texts, skips } = await patched({ 'web.yaml': save(manifest(before)) }, ADVICE);
        expect(texts['web.yaml'], `${how} ${skips}`).to.equal(save(manifest(after)));
      }
    });
  }

  it('of JSON and of a List', async () => {
    const wanted = { ...requests('250m', '256Mi'), limits: { memory: '256Mi' } };
    const list = (resources) => ({ kind: 'List', items: [{ kind: 'Service' }, deployment(resources)] });
    for (const indent of [0, 2, 4, '\t']) {
      for (const resources of [undefined, {}, { requests: { cpu: 1 }, limits: { cpu: '2', memory: 1e9 } }]) {
        const { texts } = await patched({ 'web.json': JSON.stringify(list(resources), null, indent) }, ADVICE);
        expect(texts['web.json']).to.equal(JSON.stringify(list(wanted), null, indent));
      }
    }
  });

  it('when the last limit goes', async () => {
    const before = '- name: app\n  resources:\n    limits:\n      # why\n      cpu: 2\n    requests: {cpu: 1}';
    const advice = recommendation(containerAdvice(requests('1'), { removeLimits: ['cpu'] }), {
      settings: { cpuLimits: 'remove' },
    });
    const { texts } = await patched({ 'web.yaml': manifest(before) }, advice);
    expect(texts['web.yaml']).to.equal(manifest('- name: app\n  resources:\n      # why\n    requests: {cpu: 1}'));
  });

  it('of a script that ends the file without a newline', async () => {
    const { texts } = await patched({ 'web.yaml': manifest('- name: app\n  args:\n  - |\n    run').trimEnd() }, ADVICE);
    expect(texts['web.yaml']).to.equal(manifest(`- name: app\n${BLOCK}\n  args:\n  - |\n    run`).trimEnd());
  });

  it('whatever the style and the values', () => {
    const quantity = fc.constantFrom('1', '250m', '3Gi');
    const some = (value) => fc.record({ cpu: value, memory: value }, { requiredKeys: [], noNullPrototype: true });
    const both = (value) => fc.record({ requests: value, limits: value }, { requiredKeys: [], noNullPrototype: true });
    const style = fc.record({
      indent: fc.integer({ min: 2, max: 6 }),
      indentSeq: fc.boolean(),
      collectionStyle: fc.constantFrom('any', 'flow'),
      flowCollectionPadding: fc.boolean(),
      defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE'),
      defaultKeyType: fc.constantFrom('PLAIN', 'QUOTE_DOUBLE'),
      lineWidth: fc.constantFrom(0, 40),
    });
    const property = fc.property(
      both(some(quantity)),
      both(some(fc.option(quantity))),
      style,
      (old, asked, options) => {
        const fields = ['requests', 'limits'].flatMap((section) => ['cpu', 'memory'].map((name) => [section, name]));
        const assignments = fields
          .filter(
            ([section, name]) => asked[section]?.[name] || (asked[section]?.[name] === null && old[section]?.[name]),
          )
          .map(([section, name]) => ({
            path: [0, 0, 'resources', section, name],
            value: asked[section][name] ?? undefined,
          }));
        const before = stringify([{ name: 'app', resources: old, image: 'web' }], options);
        const file = { path: 'web.yaml', ...parseManifests('web.yaml', before) };
        const { text, obstacles } = checkedRewrite(file, before, assignments);

        expect([...obstacles.values()], text).to.deep.equal([]);
        const [{ resources, ...rest }] = parse(text, { schema: 'failsafe' });
        expect(rest).to.deep.equal({ name: 'app', image: 'web' });
        for (const [section, name] of fields) {
          const wanted = asked[section]?.[name];
          expect(resources[section]?.[name]).to.equal(
            wanted === undefined ? old[section]?.[name] : (wanted ?? undefined),
          );
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('patching YAML anchors', () => {
  const adviceFor = (cpus) =>
    recommendation(Object.entries(cpus).map(([name, cpu]) => containerAdvice(requests(cpu), { name })));
  const OWNER = '- &whole\n  name: app\n  resources: &sized\n    requests: {cpu: 1}\n';

  for (const user of ['- name: worker\n  resources: *sized', '- <<: *whole\n  name: worker']) {
    it(`never reaches another container through ${JSON.stringify(user)}`, async () => {
      const before = manifest(`${OWNER}${user}\n- name: own\n  resources: {requests: {cpu: 1}}`);
      for (const cpus of [{ app: '200m' }, { app: '200m', worker: '1' }]) {
        const { changes, skips } = await patched({ 'web.yaml': before }, adviceFor({ ...cpus, own: '3' }));
        expect(changes).to.deep.equal(['web.yaml own requests.cpu=3']);
        expect(skips).to.include('shop/Deployment/web app: web.yaml shares these values through a YAML anchor');
      }
    });
  }

  it('changes an anchor only when all its users agree', async () => {
    const before = manifest(`${OWNER}- name: worker\n  resources: *sized`);
    const after = async (cpus) => (await patched({ 'web.yaml': before }, adviceFor(cpus))).texts['web.yaml'];
    expect(await after({ app: '200m', worker: '200m' })).to.equal(before.replace('cpu: 1', 'cpu: 200m'));
    expect(await after({ app: '200m', worker: '300m' })).to.equal(before);
    expect(await after({ worker: '300m' })).to.equal(before);
  });
});

describe('the manifest parser', () => {
  it('reads any damaged manifest, or says why not', () => {
    const whole = yaml(deployment(requests('1', '1Gi')));
    const damage = fc.array(fc.tuple(fc.nat(whole.length), fc.constantFrom(...'{}[]&*:-#|"\'\t\n', '{{', '<<: ')));
    const property = fc.property(damage, (insertions) => {
      const text = insertions.reduce((rest, [at, piece]) => rest.slice(0, at) + piece + rest.slice(at), whole);
      const { documents, unreadable } = parseManifests('web.yaml', text);
      expect(documents.length === 0).to.equal(unreadable !== undefined);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
