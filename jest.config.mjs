export default {
  roots: ['apps', 'libs'],
  testMatch: ['**/*.spec.ts'],
  testTimeout: 30_000,
  moduleNameMapper: {
    '^@sitebridge/discovery-specs$': '<rootDir>/libs/discovery/src/openapi/index.ts',
    '^@sitebridge/([\\w-]+)$': '<rootDir>/libs/$1/src/index.ts',
  },
  transform: {
    '\\.(ts|m?js)$': [
      '@swc/jest',
      {
        module: { type: 'commonjs' },
        jsc: {
          target: 'es2022',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
        },
      },
    ],
  },
  // These ship as ES modules only.
  transformIgnorePatterns: [
    'node_modules/(?!(@nestjs|kysely|chrome-launcher|lighthouse-logger|htmlparser2|entities|dom[\\w-]+)/)',
  ],
};
