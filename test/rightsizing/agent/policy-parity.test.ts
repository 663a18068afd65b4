// CEL in the CRD and TypeScript in the hub state the same rules twice. Here the real servers are asked.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import fc from 'fast-check';
import { parse } from 'yaml';
import { crds } from '../../../generated/crds.ts';
import { checkSpec } from '../../../modules/rightsizing/adapters/policy-schema.ts';
import { hasStatus } from '../../../platform/adapters/kubernetes/client.ts';
import { needsCluster, sharedCluster } from '../../support/cluster.ts';
import { ENGINES, useHub } from '../../support/hub.ts';
import { ROOT } from '../../support/programs.ts';
import { GENERATED, LISTED } from '../policy/specs.ts';

const { apiVersion, kind, plural } = crds.reconcileRightsizingPolicy;
const read = (path) => readFileSync(join(ROOT, path), 'utf8');

describe('the API server, the hub and the agent', () => {
  needsCluster();
  const hub = useHub(ENGINES.embedded);
  let cluster;
  let created = 0;
  before(async () => {
    cluster = await sharedCluster();
    await cluster.installCrds();
  });

  async function apiServerRefusal(spec) {
    const body = { apiVersion, kind, metadata: { name: 'parity' }, spec };
    try {
      await cluster.client.request('POST', `/apis/${apiVersion}/${plural}?dryRun=All&fieldValidation=Strict`, { body });
      return undefined;
    } catch (error) {
      if (!hasStatus(error, 400, 422)) throw error;
      return error.message;
    }
  }

  async function hubRefusal(spec) {
    const body = { type: 'policy', name: `p${created++}`, spec, overrideReadiness: true, reason: 'test' };
    const reply = await hub.api.createPolicy({ body });
    expect(reply.status, reply.body.detail).to.be.oneOf([201, 400, 422]);
    return reply.status === 201 ? undefined : reply.body.detail;
  }

  /** Whether all three accept it. */
  async function agreedVerdict(fields) {
    const spec = { priority: 100, ...fields };
    const refusals = [...(await Promise.all([apiServerRefusal(spec), hubRefusal(spec)])), checkSpec(spec)[0]];
    const verdicts = new Set(refusals.map((refusal) => refusal === undefined));
    expect(verdicts.size, `${JSON.stringify(spec)}\n${refusals.join('\n')}\n`).to.equal(1);
    return verdicts.has(true);
  }

  for (const [family, specs] of Object.entries(GENERATED)) {
    it(`agree on ${family}`, async () => {
      const verdicts = [];
      const property = fc.asyncProperty(specs, async (spec) => void verdicts.push(await agreedVerdict(spec)));
      await fc.assert(property, { seed: 3, numRuns: ['globs', 'schedules', 'label keys'].includes(family) ? 100 : 30 });
      expect(verdicts).to.include.members([true, false]);
    });
  }

  for (const [family, specs] of Object.entries(LISTED)) {
    it(`agree on ${family}`, async () => {
      const verdicts = [];
      for (const spec of specs) verdicts.push(await agreedVerdict(spec));
      expect(verdicts).to.include.members([true, false]);
    });
  }

  it('accept the example in the manual, and add no defaults to it', async () => {
    const [, manifest] = /<<'EOF'\n(.*?)\nEOF/s.exec(read('docs/policies.md'));
    const stored = await cluster.kubectl(['create', '--dry-run=server', '-o', 'json', '-f', '-'], { input: manifest });
    expect(JSON.parse(stored).spec).to.deep.equal(parse(manifest).spec);
    expect(await agreedVerdict(parse(manifest).spec)).to.equal(true);
  });
});

describe('the RightsizingPolicy CRD', () => {
  it('has the same rules in both copies of each repeated schema', () => {
    const { spec } = parse(read('crds/rightsizingpolicies.yaml')).spec.versions[0].schema.openAPIV3Schema.properties;
    const { namespaces, excludeNamespaces } = spec.properties.selector.properties;
    const { maintenanceWindows, freezeWindows } = spec.properties.apply.properties;
    const rulesOf = (schema) => ({ ...schema, description: undefined });
    expect(rulesOf(namespaces)).to.deep.equal(rulesOf(excludeNamespaces));
    expect(rulesOf(maintenanceWindows)).to.deep.equal(rulesOf(freezeWindows));
  });
});
