import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { ESLint } from 'eslint';
import { OpenAPIBackend } from 'openapi-backend';
import { parse, stringify } from 'yaml';
import { listOperations } from '../../../codegen/contract.ts';
import { copyOfProject } from '../../support/checkout.ts';
import { contract } from '../../support/contract.ts';
import { needs, ROOT, run } from '../../support/programs.ts';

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

    const node = (...args) => run(process.execPath, args, { cwd });
    const generate = (...flags) => node('--import=tsx', 'codegen/main.ts', ...flags);
    const edit = (change) => {
      const edited = parse(readFileSync(join(ROOT, 'openapi.yaml'), 'utf8'));
      change(edited);
      writeFileSync(join(cwd, 'openapi.yaml'), stringify(edited));
    };
    const reword = ({ paths }) => (paths['/v1/me'].get.summary = 'Changed');
    const typeErrorsAfter = async (change) => {
      edit(change);
      expect(await generate()).to.include({ code: 0, stderr: '' });
      return (await node('node_modules/typescript-7/bin/tsc')).stdout;
    };

    it('fails the drift check after an operation or a CRD is edited', async () => {
      edit(reword);
      const file = join(cwd, 'crds/rightsizingrecommendations.yaml');
      const original = readFileSync(file, 'utf8');
      writeFileSync(file, original.replace('scope: Namespaced', 'scope: Cluster'));
      const { code, stderr } = await generate('--check');
      writeFileSync(file, original);
      const [, files] = /^Out of step with openapi.yaml and crds\/: (.*)\. Run `make generate`\.\n/.exec(stderr) ?? [];
      expect(code).to.equal(1);
      expect(stderr).to.include('deploy/helm/allot/generated/crds/rightsizingrecommendations.yaml');
      expect(files?.split(', '), stderr).to.have.members([
        'generated/crds.ts',
        'generated/openapi.json',
        'generated/schema.ts',
      ]);
    });

    it('still compiles after a change of wording', async () => {
      expect(await typeErrorsAfter(reword)).to.equal('');
    });

    it('does not compile after an operationId or a response field is renamed, required or not', async () => {
      const renames = {
        WorkloadList: 'total',
        TokenInfo: 'lastUsedAt',
        WorkloadRecommendation: 'averageReplicas',
        Summary: 'lastRecommenderRunAt',
      };
      const errors = await typeErrorsAfter(({ paths, components: { schemas } }) => {
        paths['/v1/me'].get.operationId = 'whoAmI';
        for (const [name, field] of Object.entries(renames)) {
          const { [field]: renamed, ...others } = schemas[name].properties;
          schemas[name].properties = { ...others, renamed };
          schemas[name].required = schemas[name].required.map((required) =>
            required === field ? 'renamed' : required,
          );
        }
      });
      expect(errors).to.match(/handlers\/access\/index.ts.*'getMe'/);
      for (const field of Object.values(renames)) expect(errors).to.include(`'${field}'`);
    });
  });
});

describe('the direction of imports', () => {
  const eslint = new ESLint({ cwd: ROOT });
  const isRefused = async (filePath, code) => {
    const [{ messages }] = await eslint.lintText(code, { filePath });
    return messages.some(({ ruleId }) => ruleId?.startsWith('no-restricted-'));
  };

  it('is enforced by the linter', async () => {
    expect(await isRefused('db/example.js', `import '../domain/time.ts';`)).to.equal(false);
    expect(await isRefused('db/example.js', `import '../services/hub.ts';`)).to.equal(true);
    expect(
      await isRefused('db/area/example.js', `await import('../../../modules/rightsizing/adapters/sample/fleet.ts');`),
    ).to.equal(true);
    expect(await isRefused('domain/example.js', `import 'node:fs';`)).to.equal(true);
  });
});
