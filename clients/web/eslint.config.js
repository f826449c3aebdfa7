// `make lint` runs this from the top of the repository, so that it takes in tests/web too.
import js from '@eslint/js';
import typescript from 'typescript-eslint';

export default [
  { ignores: ['**/generated/', '**/dist/', '**/*.js'] },
  js.configs.recommended,
  ...typescript.configs.strictTypeChecked,
  ...typescript.configs.stylisticTypeChecked,
  {
    // One program for the source and the tests, since reading three.js's types is most of the work.
    languageOptions: {
      parserOptions: { project: 'tests/web/tsconfig.json', tsconfigRootDir: process.cwd() },
    },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-floating-promises': [
        'error',
        { allowForKnownSafeCalls: [{ from: 'package', package: 'node:test', name: 'test' }] },
      ],
      // Names come from scenes and players, and must stay text.
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property })),
      ],
    },
  },
];
