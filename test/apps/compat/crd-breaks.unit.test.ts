import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'yaml';
import { ROOT } from '../../support/programs.ts';
import { crdBreaks } from './crd-breaks.ts';

const released = parse(readFileSync(join(ROOT, 'crds/tenants.yaml'), 'utf8'));
const RULES = { 'x-kubernetes-validations': [{ rule: 'self != "a"' }] };

function breaksAfter(change) {
  const crd = structuredClone(released);
  const [version] = crd.spec.versions;
  change({ crd: crd.spec, version, fields: version.schema.openAPIV3Schema.properties.spec.properties });
  return crdBreaks([released], [crd]).map((line) => line.replace(`${released.metadata.name} `, ''));
}

describe('a change to a CRD', () => {
  it('may add a field with rules, or a short name', () => {
    const breaks = breaksAfter(({ crd, fields }) => {
      fields.added = { type: 'string', ...RULES };
      crd.names.shortNames.push('added');
    });
    expect(breaks).to.deep.equal([]);
  });

  it('may not add a rule to a field that exists', () => {
    expect(breaksAfter(({ fields }) => Object.assign(fields.owner, RULES))).to.deep.equal([
      'has a new rule at v1alpha1.spec.owner: self != "a"',
    ]);
  });

  it('may not take away the CRD, its scope or a version', () => {
    expect(crdBreaks([released], [])).to.deep.equal([`${released.metadata.name} is gone`]);
    expect(breaksAfter(({ crd }) => (crd.scope = 'Namespaced'))).to.deep.equal(['has lost the scope Cluster']);
    expect(breaksAfter(({ version }) => (version.served = false))).to.deep.equal([
      'has lost the version v1alpha1',
      'has lost the subresource v1alpha1/status',
    ]);
  });
});
