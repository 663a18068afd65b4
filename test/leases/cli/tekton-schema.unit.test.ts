import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect } from 'chai';
import { parse } from 'yaml';
import { dropUnknownFields } from '../../../platform/domain/unknown-fields.ts';
import { once } from '../../support/cleanup.ts';
import { findSchema } from '../../support/schemas.ts';
import { GET_LEASE, PIPELINE, RELEASE_LEASE } from './tekton-steps.ts';

const { taskSpec } = PIPELINE.spec.tasks[1];

describe("the Tekton tasks against Tekton's schema", () => {
  // A schema that accepts any fields would prove nothing here.
  before(function () {
    if (findSchema('tekton-task.yaml') && findSchema('tekton-pipeline.yaml')) return;
    console.warn("Skipped: ALLOT_SCHEMAS names no folder with Tekton's CRDs.");
    this.skip();
  });

  const checkerOf = (kind) =>
    once(() => {
      const { versions } = parse(readFileSync(findSchema(`tekton-${kind}.yaml`), 'utf8')).spec;
      const schema = versions.find(({ name }) => name === 'v1').schema.openAPIV3Schema;
      const fits = new Ajv({ strict: false, validateFormats: false }).compile(schema);
      return (object) => {
        if (!fits(object)) throw new Error(JSON.stringify(fits.errors));
        dropUnknownFields(object, schema, {
          isStrict: true,
          refusal: (path) => new Error(`unknown ${path.join('.')}`),
        });
      };
    });
  const [taskChecker, pipelineChecker] = [checkerOf('task'), checkerOf('pipeline')];

  it('fit it, with no unknown field', () => {
    for (const task of [GET_LEASE, RELEASE_LEASE, { spec: taskSpec }]) taskChecker()(task);
    pipelineChecker()(PIPELINE);
  });

  it('would not with a misspelt or mistyped field', () => {
    expect(() => taskChecker()({ spec: { steps: [{ name: 'a', scrip: '' }] } })).to.throw('unknown spec.steps.0.scrip');
    expect(() => taskChecker()({ spec: { steps: [{ name: 'a', args: 'b' }] } })).to.throw('must be array');
  });
});

describe('the Tekton tasks', () => {
  it('keep the documented parameters, workspace and result', () => {
    const { params, workspaces, results } = GET_LEASE.spec;
    expect(Object.fromEntries(params.map((param) => [param.name, param.default]))).to.include({
      'client-name': 'default',
      'exporter-labels': undefined,
      timeout: '3600',
      'lease-duration': '02:00:00',
      'client-config': '',
    });
    expect(workspaces[0]).to.include({ name: 'jumpstarter-client-secret', optional: true });
    expect(results[0].name).to.equal('jmp-lease-id');
  });

  it('have nothing in a script that Tekton would replace', () => {
    for (const { script } of [GET_LEASE.spec, RELEASE_LEASE.spec, taskSpec].flatMap(({ steps }) => steps)) {
      expect(script).to.not.match(/\$\((?:params|inputs|results|workspaces|context|steps?|tasks|credentials)\b/);
    }
  });

  it('are called by the example with parameters that they have', () => {
    const calls = [PIPELINE.spec.tasks[0], PIPELINE.spec.finally[0]];
    for (const [index, { metadata, spec }] of [GET_LEASE, RELEASE_LEASE].entries()) {
      const namesOf = (params) => params.map(({ name }) => name);
      const { taskRef, params } = calls[index];
      expect(taskRef.name).to.equal(metadata.name);
      expect(namesOf(spec.params)).to.include.members(namesOf(params));
      expect(namesOf(params)).to.include.members(namesOf(spec.params.filter((param) => !('default' in param))));
    }
  });
});
