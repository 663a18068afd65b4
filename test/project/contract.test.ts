import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { ESLint } from 'eslint';
import { OpenAPIBackend } from 'openapi-backend';
import { parse, stringify } from 'yaml';
import { listOperations } from '../../codegen/contract.ts';
import { copyOfProject } from '../support/checkout.ts';
import { contract } from '../support/contract.ts';
import { mustRun, needs, ROOT, run } from '../support/programs.ts';

describe('the contract', () => {
  it('is a valid OpenAPI document, of the same version as the package', async () => {
    await new OpenAPIBackend({ definition: structuredClone(contract), strict: true, validate: false }).init();
    expect(contract.info.version).to.equal(JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).version);
  });

  it('cannot have an operation that does not say who may call it', () => {
    expect(() => listOperations({ paths: { '/v1/new': { get: { operationId: 'new' } } } })).to.throw(
      'GET /v1/new needs x-access',
    );
  });

  describe('when it changes', () => {
    needs('git');
    let cwd;
    before(async () => {
      cwd = await copyOfProject();
      symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'));
    });

    const tool = (name) => join(ROOT, 'node_modules/.bin', name);
    const edit = (change) => {
      const edited = parse(readFileSync(join(ROOT, 'openapi.yaml'), 'utf8'));
      change(edited);
      writeFileSync(join(cwd, 'openapi.yaml'), stringify(edited));
    };
    const typeErrorsAfter = async (change) => {
      edit(change);
      await mustRun(tool('tsx'), ['codegen/main.ts'], { cwd });
      return (await run(tool('tsc'), [], { cwd })).stdout;
    };

    it('fails the drift check until the code is generated again', async () => {
      edit(({ paths }) => (paths['/v1/me'].get.summary = 'Changed'));
      const { code, stderr } = await run(tool('tsx'), ['codegen/main.ts', '--check'], { cwd });
      expect([code, stderr]).to.deep.equal([
        1,
        'Out of step with openapi.yaml and crds/: generated/openapi.json, generated/schema.ts. Run `make generate`.\n',
      ]);
    });

    it('fails the drift check after a CRD is edited', async () => {
      edit(() => undefined);
      const file = 'crds/rightsizingrecommendations.yaml';
      const original = readFileSync(join(cwd, file), 'utf8');
      writeFileSync(join(cwd, file), original.replace('scope: Namespaced', 'scope: Cluster'));
      const { stderr } = await run(tool('tsx'), ['codegen/main.ts', '--check'], { cwd });
      writeFileSync(join(cwd, file), original);
      expect(stderr).to.include(': generated/crds.ts. Run');
    });

    it('still compiles after a change of wording', async () => {
      expect(await typeErrorsAfter(({ paths }) => (paths['/v1/me'].get.summary = 'Changed'))).to.equal('');
    });

    it('does not compile after an operationId is renamed', async () => {
      expect(await typeErrorsAfter(({ paths }) => (paths['/v1/me'].get.operationId = 'whoAmI'))).to.match(
        /handlers\/index.ts.*'getMe'/,
      );
    });

    it('does not compile after a response field is renamed, required or not', async () => {
      const renames = {
        WorkloadList: 'total',
        TokenInfo: 'lastUsedAt',
        WorkloadRecommendation: 'averageReplicas',
        Summary: 'lastRecommenderRunAt',
      };
      const errors = await typeErrorsAfter(({ components: { schemas } }) => {
        for (const [name, field] of Object.entries(renames)) {
          const { [field]: renamed, ...others } = schemas[name].properties;
          schemas[name].properties = { ...others, renamed };
          schemas[name].required = schemas[name].required.map((required) =>
            required === field ? 'renamed' : required,
          );
        }
      });
      for (const field of Object.values(renames)) expect(errors).to.include(`'${field}'`);
    });
  });
});

describe('the direction of imports', () => {
  const isRefused = async (filePath, code) => {
    const [{ messages }] = await new ESLint({ cwd: ROOT }).lintText(code, { filePath });
    return messages.some(({ ruleId }) => ruleId?.startsWith('no-restricted-'));
  };

  it('is enforced by the linter', async () => {
    expect(await isRefused('db/example.js', `import '../domain/time.ts';`)).to.equal(false);
    expect(await isRefused('db/example.js', `import '../services/hub.ts';`)).to.equal(true);
    expect(await isRefused('db/area/example.js', `await import('../../adapters/sample/fleet.ts');`)).to.equal(true);
    expect(await isRefused('domain/example.js', `import 'node:fs';`)).to.equal(true);
  });
});
