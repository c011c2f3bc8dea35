// Bundles the gateway, the CLI and the stdio pipe, so that the package has no dependencies to install.
import { copyFile, readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { transform } from '@swc/core';
import { build } from 'esbuild';

const outdir = 'dist/gateway';
const entryPoints = {
  gateway: 'apps/gateway/src/main.ts',
  cli: 'apps/gateway/src/cli/main.ts',
  pipe: 'apps/gateway/src/pipe/main.ts',
  demo: 'apps/gateway/src/demo/main.ts',
  'find-chrome': 'apps/gateway/src/managed-browser/find-chrome.ts',
};

// An `import()` of another entry loads that entry's bundle, which keeps Nest out of the CLI.
const separateEntries = {
  name: 'separate-entries',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.?\/.*main$/ }, ({ kind, path, resolveDir }) => {
      const source = resolve(resolveDir, `${path}.ts`);
      const name = Object.keys(entryPoints).find((each) => resolve(entryPoints[each]) === source);
      return kind === 'dynamic-import' && name ? { path: `./${name}.mjs`, external: true } : undefined;
    });
  },
};

// Nest injects by decorator metadata, which esbuild cannot emit.
const decoratorMetadata = {
  name: 'decorator-metadata',
  setup(bundler) {
    bundler.onLoad({ filter: /apps[\\/]gateway[\\/].*\.ts$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path, 'utf8'), {
        filename: path,
        jsc: {
          target: 'es2022',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
        },
      });
      return { contents: code, loader: 'js' };
    });
  },
};

await build({
  entryPoints,
  outdir,
  outExtension: { '.js': '.mjs' },
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  keepNames: true,
  minifyWhitespace: true,
  external: ['@nestjs/microservices', '@nestjs/platform-socket.io'],
  banner: {
    js: [
      "import { createRequire as __createRequire } from 'node:module';",
      'const require = __createRequire(import.meta.url), __dirname = import.meta.dirname;',
    ].join('\n'),
  },
  plugins: [separateEntries, decoratorMetadata],
});
await copyFile('node_modules/node-sqlite3-wasm/dist/node-sqlite3-wasm.wasm', `${outdir}/node-sqlite3-wasm.wasm`);
