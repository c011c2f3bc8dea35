// Joins the worker, the content script and the built side panel into the two folders that Chrome can load.
import { cp, readFile, rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';

const readJson = async (path) => JSON.parse(await readFile(path, 'utf8'));
const full = 'dist/extension';
const minimal = 'dist/extension-minimal';

await Promise.all([full, minimal].map((folder) => rm(folder, { recursive: true, force: true })));
await cp('dist/panel', full, { recursive: true });
await cp('apps/extension/icons', `${full}/icons`, { recursive: true });
const { metafile } = await build({
  entryPoints: {
    worker: 'apps/extension/src/worker/main.ts',
    content: 'apps/extension/src/content/main.ts',
    'page-world': 'apps/extension/src/content/page-world.ts',
    vitals: 'apps/extension/src/content/vitals.ts',
    hints: 'apps/extension/src/content/hints.ts',
  },
  outdir: full,
  bundle: true,
  format: 'iife',
  target: 'chrome140',
  minify: true,
  metafile: true,
});
// One import from a file of schemas brings all of zod along, and every page load would then pay for it.
for (const script of ['content.js', 'vitals.js', 'hints.js'])
  if (Object.keys(metafile.outputs[`${full}/${script}`].inputs).some((path) => path.includes('node_modules/zod/')))
    throw new Error(`${script} must not contain zod.`);
await cp(full, minimal, { recursive: true });

const { version } = await readJson('package.json');
const manifest = { ...(await readJson('apps/extension/manifest.json')), version };
// Without the debugger permission, Chrome itself keeps the extension to the allowed origins.
const withoutDebugger = { ...manifest, permissions: manifest.permissions.filter((name) => name !== 'debugger') };
await writeFile(`${full}/manifest.json`, JSON.stringify(manifest, null, 2));
await writeFile(`${minimal}/manifest.json`, JSON.stringify(withoutDebugger, null, 2));
