import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect } from 'chai';
import { ESLint } from 'eslint';
import { OpenAPIBackend } from 'openapi-backend';
import { parse, stringify } from 'yaml';
import { listOperations } from '../../../codegen/contract.ts';
import { copyOfProject } from '../../support/checkout.ts';
import { scratchFolder } from '../../support/cleanup.ts';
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

    it('does not compile with an operation that no module serves', async () => {
      const errors = await typeErrorsAfter(({ paths }) => {
        paths['/v1/unserved'] = { get: { ...paths['/v1/me'].get, operationId: 'unserved' } };
      });
      expect(errors).to.match(/apps\/hub\/assembly.ts.*"unserved"/);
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
      expect(errors).to.match(/handlers\/identity\/sign-in.ts.*"getMe"/);
      for (const field of Object.values(renames)) expect(errors).to.include(`'${field}'`);
    });
  });
});

describe('the direction of imports', () => {
  /** From, to, and the rule that refuses it. */
  const IMPORTS = [
    ['modules/cost/hub', 'modules/rightsizing/domain'],
    ['modules/leases/hub', 'db/leases'],
    ['handlers/tenants', 'modules/fleet/hub'],
    ['db/fleet', 'db'],
    ['db', 'db/migrations'],
    ['modules/identity/hub', 'db/fleet', 'modules-point-down'],
    ['modules/cost/domain', 'modules/tenants/domain', 'modules-point-down'],
    ['modules/leases/domain', 'modules/rightsizing/domain', 'products-stand-apart'],
    ['modules/new/hub', 'modules/cost/hub', 'products-stand-apart'],
    ['platform/hub', 'modules/identity/hub', 'platform-knows-no-product'],
    ['db', 'db/leases', 'platform-knows-no-product'],
    ['modules/fleet/hub', 'apps/hub', 'apps-are-on-top'],
    ['apps/hub', 'modules/tenants/hub', 'listed-modules-only'],
    ['modules/fleet/domain', 'platform/adapters', 'domain-is-pure'],
    ['db/fleet', 'modules/fleet/hub', 'db-is-sql'],
    ['modules/fleet/adapters', 'db/fleet', 'adapters-know-no-process'],
    ['modules/leases/agent', 'modules/leases/hub', 'agent-is-not-the-hub'],
    ['modules/leases/hub', 'platform/agent', 'hub-is-not-the-agent'],
    ['modules/leases/cli', 'db/leases', 'commands-call-the-api'],
    ['modules/leases/hub', 'handlers/leases', 'handlers-are-bound-once'],
    ['web/pages/leases', 'modules/leases/adapters', 'console-runs-in-a-browser'],
  ];

  it('is enforced between modules and between layers, for types too, and allows no circle', async () => {
    const cwd = scratchFolder();
    const write = (file, target) => {
      mkdirSync(join(cwd, dirname(file)), { recursive: true });
      const imported = target ? `import type { T as U } from './${relative(dirname(file), target)}';` : '';
      writeFileSync(join(cwd, file), `${imported}export type T = 1;`);
    };
    IMPORTS.forEach(([from, to], index) => {
      write(`${from}/from-${index}.ts`, `${to}/to.ts`);
      write(`${to}/to.ts`);
    });
    write('platform/domain/hen.ts', 'platform/domain/egg.ts');
    write('platform/domain/egg.ts', 'platform/domain/hen.ts');

    const flags = ['--config', join(ROOT, '.dependency-cruiser.js'), '--output-type', 'json', '.'];
    const { violations } = JSON.parse(
      (await run(join(ROOT, 'node_modules/.bin/depcruise'), flags, { cwd })).stdout,
    ).summary;
    expect(violations.map(({ from, rule }) => `${from} ${rule.name}`)).to.have.members([
      ...IMPORTS.flatMap(([from, , rule], index) => (rule ? `${from}/from-${index}.ts ${rule}` : [])),
      'platform/domain/egg.ts no-circles',
    ]);
  });

  it('keeps I/O out of the domain', async () => {
    const filePath = 'modules/fleet/domain/example.js';
    const [{ messages }] = await new ESLint({ cwd: ROOT }).lintText(`import 'node:fs';`, { filePath });
    expect(messages.map(({ ruleId }) => ruleId)).to.include('no-restricted-imports');
  });
});
