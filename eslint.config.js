import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import typescript from 'typescript-eslint';

const SOURCE = ['apps', 'codegen', 'db', 'handlers', 'modules', 'platform', 'web'];

export default defineConfig(
  { ignores: ['build', 'clients', 'coverage', 'dist', 'generated', '.tools', '.allot'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { rules: { eqeqeq: 'error', 'max-depth': ['error', 4], 'max-params': ['error', 4] } },
  {
    files: SOURCE.map((folder) => `${folder}/**/*.{ts,tsx}`),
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
    files: ['{modules/*,platform}/domain/**'],
    rules: {
      // The packages that are allowed only calculate: croner given a time, semver and the PromQL parser.
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: '^(?!(?:croner|semver/.+|@prometheus-io/lezer-promql)$)[^.]',
              message: 'The domain is pure: no I/O.',
            },
          ],
        },
      ],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now', message: 'Take the time as an argument.' },
        { object: 'Math', property: 'random', message: 'Take randomness as an argument.' },
      ],
    },
  },
);
