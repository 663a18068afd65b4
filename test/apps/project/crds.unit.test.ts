import { expect } from 'chai';
import { bundle } from '../../../codegen/bundle.ts';
import { listReconcilers } from '../../../codegen/crds.ts';

const size = { type: 'object', properties: { description: { type: 'string' } } };
const spec = {
  type: 'object',
  'x-kubernetes-validations': [{ rule: 'true' }],
  properties: {
    small: { ...size, description: 'One.' },
    large: { type: 'array', items: { ...size, description: 'Another.' } },
    port: { 'x-kubernetes-int-or-string': true },
    byName: { type: 'object', additionalProperties: size },
  },
};
const crd = {
  file: 'crds/things.yaml',
  version: 'v1',
  schema: { properties: { spec } },
  manifest: {
    metadata: { name: 'things.example.test', annotations: { operationId: 'reconcileThing' } },
    spec: { group: 'example.test', scope: 'Cluster', names: { kind: 'Thing', plural: 'things' }, schema: spec },
  },
};
const bundled = (schemas) => bundle({ components: { schemas } }, [crd]).components.schemas;

describe('generating from a CRD', () => {
  it('gives repeated shapes their name, and leaves no Kubernetes keyword', () => {
    const $ref = 'crds/things.yaml#/spec/schema';
    const named = { $ref: '#/components/schemas/Size' };
    expect(bundled({ Thing: { $ref }, Size: { $ref: `${$ref}/properties/small` } })).to.deep.equal({
      Size: spec.properties.small,
      Thing: {
        type: 'object',
        properties: {
          small: named,
          large: { type: 'array', items: named },
          port: { anyOf: [{ type: 'integer' }, { type: 'string' }] },
          byName: { type: 'object', additionalProperties: named },
        },
      },
    });
  });

  it('refuses a reference to nothing, and two CRDs with one reconciler', () => {
    expect(() => bundled({ Thing: { $ref: 'crds/things.yaml#/spec/typo/x' } })).to.throw('No such schema');
    expect(() => listReconcilers([crd, crd])).to.throw('needs an operationId of its own');
  });

  it('lists the path of every field, through lists but not maps', () => {
    expect(listReconcilers([crd]).reconcileThing).to.deep.include({
      apiVersion: 'example.test/v1',
      namespaced: false,
      fields: [
        'spec',
        'spec.small',
        'spec.small.description',
        'spec.large[]',
        'spec.large[].description',
        'spec.port',
        'spec.byName',
      ],
    });
  });
});
