import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import typescript from 'typescript-eslint';

/** From the top down. A folder imports only from itself and from the rows below its own. */
const LAYERS = [
  ['cli'],
  ['server'],
  ['handlers', 'controllers'],
  ['services'],
  ['db', 'adapters'],
  ['domain'],
  ['generated'],
];

function importDirection(folder, row) {
  const forbidden = [...LAYERS.slice(0, row + 1).flat(), 'web', 'codegen', 'test', 'bench'].filter(
    (name) => name !== folder,
  );
  // A selector covers `import()` too, which no-restricted-imports does not.
  const source = `/^(\\.\\.\\u002F)+(${forbidden.join('|')})\\u002F/`;
  return {
    files: [`${folder}/**`],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: `:matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration)[source.value=${source}]`,
          message: `Imports point one way: ${folder} may not import from ${forbidden.join(', ')}.`,
        },
      ],
    },
  };
}

export default defineConfig(
  { ignores: ['clients', 'dist', 'generated', '.tools', '.allot'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { rules: { eqeqeq: 'error', 'max-depth': ['error', 4], 'max-params': ['error', 4] } },
  {
    files: [...LAYERS.flat(), 'web', 'codegen'].map((folder) => `${folder}/**/*.{ts,tsx}`),
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      complexity: ['error', { max: 15, variant: 'modified' }],
      'no-console': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': 'error',
    },
  },
  LAYERS.flatMap((folders, row) => folders.map((folder) => importDirection(folder, row))),
  // The console runs in a browser, so of the layers it may use only the two that are pure.
  importDirection('web', LAYERS.length - 3),
  {
    files: ['web/**/*.{ts,tsx}'],
    plugins: { 'react-hooks': reactHooks },
    rules: {
      'react-hooks/rules-of-hooks': 'error',
      'react-hooks/exhaustive-deps': 'error',
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      'no-restricted-globals': ['error', { name: 'fetch', message: 'Call the hub through web/api.' }],
    },
  },
  {
    files: ['domain/**'],
    rules: {
      // croner is the one package allowed: given a time, it only calculates.
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '^(?!croner$)[^.]', message: 'The domain is pure: no I/O.' }] },
      ],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now', message: 'Take the time as an argument.' },
        { object: 'Math', property: 'random', message: 'Take randomness as an argument.' },
      ],
    },
  },
);
