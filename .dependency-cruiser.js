// The direction of imports, as docs/architecture.md describes it. Type imports count.

/** The modules that each one may import. Any other, such as a new one, may import those below the products. */
const BELOW_PRODUCTS = ['identity', 'fleet', 'notifications'];
const MAY_IMPORT = {
  identity: [],
  fleet: ['identity'],
  notifications: ['identity', 'fleet'],
  cost: [...BELOW_PRODUCTS, 'rightsizing'],
};

const anyOf = (names) => `(?:${names.join('|')})`;
const MODULE = '^(?:modules|handlers|db)/(?!(?:migrations|engines|backup)/)';
const layer = (...names) => `^(?:modules/[^/]+|platform)/${anyOf(names)}/`;

const rule = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });

const betweenModules = [
  ...Object.entries(MAY_IMPORT).map(([name, lower]) =>
    rule(
      'modules-point-down',
      'Declare an extension point, and let the higher module fill it.',
      { path: `${MODULE}${name}/` },
      { path: `${MODULE}(?!${anyOf([name, ...lower])}/)[^/]+/` },
    ),
  ),
  rule(
    'products-stand-apart',
    'What two products share belongs in a module below them, or in platform.',
    { path: `${MODULE}(?!${anyOf(Object.keys(MAY_IMPORT))}/)([^/]+)/` },
    { path: `${MODULE}(?!${anyOf(['$1', ...BELOW_PRODUCTS])}/)[^/]+/` },
  ),
  rule(
    'platform-knows-no-product',
    '',
    { path: '^(?:platform|db)/', pathNot: `${MODULE}[^/]+/` },
    { path: `${MODULE}[^/]+/` },
  ),
  rule('apps-are-on-top', '', { path: '^(?:modules|platform|handlers|db|web)/' }, { path: '^apps/' }),
  rule('generated-is-at-the-bottom', '', { path: '^generated/' }, { pathNot: '^generated/' }),
  rule('product-code-stands-alone', '', { pathNot: '^web/' }, { path: '^(?:web|codegen|test|bench)/' }),
  rule(
    'listed-modules-only',
    'A module that can be deleted is named once in each app, in its modules.ts.',
    { path: '^(?:apps|web)/', pathNot: '/modules\\.ts$|^web/pages/tenants/' },
    { path: '^(?:modules|handlers|db|web/pages)/(?:tenants|coordination)/' },
  ),
];

const HUB = `${layer('hub')}|^(?:db|handlers|apps/hub)/`;
/** Every process reads its flags with these. */
const FLAGS = '^platform/cli/';

const betweenLayers = [
  rule('domain-is-pure', '', { path: layer('domain') }, { pathNot: `${layer('domain')}|^generated/` }),
  rule('db-is-sql', '', { path: '^db/' }, { pathNot: `${layer('domain')}|^(?:db|generated)/` }),
  rule(
    'adapters-know-no-process',
    '',
    { path: layer('adapters') },
    { pathNot: `${layer('domain', 'adapters')}|^generated/` },
  ),
  rule('shared-knows-no-process', '', { path: layer('shared') }, { path: `${HUB}|${layer('agent', 'cli')}` }),
  rule(
    'agent-is-not-the-hub',
    '',
    { path: `${layer('agent')}|^apps/agent/` },
    { path: `${HUB}|${layer('cli')}`, pathNot: FLAGS },
  ),
  rule('hub-is-not-the-agent', '', { path: HUB }, { path: `${layer('agent', 'cli')}|^apps/agent/`, pathNot: FLAGS }),
  rule('commands-call-the-api', '', { path: layer('cli') }, { path: `${HUB}|${layer('agent')}` }),
  rule('handlers-are-bound-once', '', { pathNot: '^handlers/|/hub/module\\.ts$' }, { path: '^handlers/' }),
  rule('console-runs-in-a-browser', '', { path: '^web/' }, { pathNot: `${layer('domain')}|^(?:web|generated)/` }),
];

export default {
  forbidden: [rule('no-circles', '', {}, { circular: true }), ...betweenModules, ...betweenLayers],
  options: {
    tsPreCompilationDeps: true,
    // ESLint says which packages the domain may use.
    includeOnly: '^(?:apps|bench|codegen|db|generated|handlers|modules|platform|test|web)/',
  },
};
