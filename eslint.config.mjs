import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import globals from 'globals';
import ts from 'typescript-eslint';

const TESTS = ['**/*.spec.ts', '**/testing/**'];

const boundaries = (...allowed) => ({
  '@nx/enforce-module-boundaries': [
    'error',
    {
      allow: ['^.*/package\\.json$', ...allowed],
      depConstraints: [
        { sourceTag: 'type:app', onlyDependOnLibsWithTags: ['type:base', 'type:lib', 'type:ui'] },
        { sourceTag: 'type:ui', onlyDependOnLibsWithTags: ['type:base'], bannedExternalImports: ['@nestjs/*'] },
        ...['type:base', 'type:lib'].map((sourceTag) => ({
          sourceTag,
          onlyDependOnLibsWithTags: ['type:base'],
          bannedExternalImports: ['@nestjs/*', '@angular/*'],
        })),
      ],
    },
  ],
});

export default ts.config(
  { ignores: ['dist', '.nx', '.angular', '.cache', 'test-results', '**/node_modules'] },
  js.configs.recommended,
  ts.configs.strict,
  {
    languageOptions: { globals: globals.node },
    plugins: { '@nx': nx },
    rules: {
      eqeqeq: 'error',
      // Nest modules are empty classes.
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
      ...boundaries(),
    },
  },
  {
    files: ['apps/**/*.ts', 'libs/**/*.ts'],
    ignores: TESTS,
    languageOptions: { parserOptions: { project: './tsconfig.json', tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
      '@typescript-eslint/no-unsafe-argument': 'error',
      '@typescript-eslint/no-unsafe-member-access': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  // Discovery judges its drafts by the rules that will run them.
  { files: ['libs/discovery/**/*.ts'], rules: boundaries('@sitebridge/site-tools') },
  { files: ['libs/**/*.ts'], rules: { 'no-restricted-globals': ['error', 'chrome'] } },
  {
    files: [...TESTS, 'e2e/**', 'bench/**'],
    rules: {
      '@typescript-eslint/no-explicit-any': 'off',
      '@typescript-eslint/no-non-null-assertion': 'off',
      // Playwright reads a fixture's needs from its first parameter, even when there are none.
      'no-empty-pattern': 'off',
    },
  },
);
