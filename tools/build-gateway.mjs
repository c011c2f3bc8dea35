// Bundles the gateway, the CLI and the stdio pipe, so that the package has no dependencies to install.
import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { transform } from '@swc/core';
import { build } from 'esbuild';

const outdir = 'dist/gateway';
const entryPoints = {
  gateway: 'apps/gateway/src/main.ts',
  cli: 'apps/gateway/src/cli/main.ts',
  pipe: 'apps/gateway/src/pipe/main.ts',
  'spec-worker': 'apps/gateway/src/site-tools/spec-worker.ts',
  demo: 'apps/gateway/src/demo/main.ts',
  'find-chrome': 'apps/gateway/src/managed-browser/find-chrome.ts',
};

// An `import()` of another entry loads that entry's bundle, which keeps Nest out of the CLI.
const separateEntries = {
  name: 'separate-entries',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.?\/.*(main|find-chrome)$/ }, ({ kind, path, resolveDir }) => {
      const source = resolve(resolveDir, `${path}.ts`);
      const name = Object.keys(entryPoints).find((each) => resolve(entryPoints[each]) === source);
      return kind === 'dynamic-import' && name ? { path: `./${name}.mjs`, external: true } : undefined;
    });
  },
};

// Importing a built-in module runs all its getters, which load more: on Node 22, `node:http` loads the whole of fetch.
const requiredBuiltins = {
  name: 'required-builtins',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ kind, path }) =>
      kind === 'import-statement' ? { path, namespace: 'builtin' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `module.exports = require('${path}');`,
    }));
  },
};

// Only its ES modules let the bundle leave out all but the parser.
const graphqlModules = {
  name: 'graphql-modules',
  setup(bundler) {
    bundler.onResolve({ filter: /^graphql$/ }, ({ kind, resolveDir }) =>
      bundler.resolve('graphql/index.mjs', { kind, resolveDir }),
    );
  },
};

// Its files only define things, so one that an entry does not use is left out with its imports, such as the YAML parser.
const pureDiscovery = {
  name: 'pure-discovery',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.?\// }, ({ path, resolveDir }) =>
      resolveDir.startsWith(resolve('libs/discovery'))
        ? { path: resolve(resolveDir, `${path}.ts`), sideEffects: false }
        : undefined,
    );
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

// V8 keeps a bundle's source, at two bytes a character if it has any wide one. esbuild leaves those in regular expressions.
function asciiOnly(code) {
  return code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

const { outputFiles } = await build({
  entryPoints,
  outdir,
  outExtension: { '.js': '.mjs' },
  write: false,
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  minifyWhitespace: true,
  external: ['@nestjs/microservices', '@nestjs/platform-socket.io'],
  banner: {
    js: [
      "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);",
      'const __dirname = import.meta.dirname;',
    ].join('\n'),
  },
  plugins: [separateEntries, requiredBuiltins, graphqlModules, pureDiscovery, decoratorMetadata],
});
await mkdir(outdir, { recursive: true });
for (const { path, text } of outputFiles) await writeFile(path, asciiOnly(text));
await copyFile('node_modules/node-sqlite3-wasm/dist/node-sqlite3-wasm.wasm', `${outdir}/node-sqlite3-wasm.wasm`);
