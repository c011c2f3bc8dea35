// Bundles the gateway, the CLI and the stdio pipe, so that the package has no dependencies to install.
import { copyFile, readFile } from 'node:fs/promises';
import { transform } from '@swc/core';
import { build } from 'esbuild';

const outdir = 'dist/gateway';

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
  entryPoints: {
    gateway: 'apps/gateway/src/main.ts',
    cli: 'apps/gateway/src/cli/main.ts',
    pipe: 'apps/gateway/src/pipe/main.ts',
  },
  outdir,
  outExtension: { '.js': '.mjs' },
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  keepNames: true,
  minifyWhitespace: true,
  external: ['@nestjs/microservices', '@nestjs/platform-socket.io', './gateway.mjs', './pipe.mjs'],
  banner: {
    js: [
      "import { createRequire as __createRequire } from 'node:module';",
      'const require = __createRequire(import.meta.url), __dirname = import.meta.dirname;',
    ].join('\n'),
  },
  plugins: [decoratorMetadata],
});
await copyFile('node_modules/node-sqlite3-wasm/dist/node-sqlite3-wasm.wasm', `${outdir}/node-sqlite3-wasm.wasm`);
